//! Setting up a position, to play, study or solve.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up,
};
use plyboard::{History, Limit, Side};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::board::{Board, Scene};
use super::canvas::Canvas;
use super::input::{Input, Spot};
use super::keys::{HelpPage, Keys};
use super::layout::Areas;
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, BAD, GOOD, MUTED, PLAIN, SELECTED};
use super::task::Awaited;
use crate::analysis::endings::Endings;
use crate::analysis::value::exact_label;
use crate::app::advice::Advice;
use crate::control::event::Placement;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::game::source::Source;
use crate::rules::setup::{Brush, Setup};
use crate::text::sentence;

/// The columns that the brushes need, when they stand one under another.
const BRUSH_COLUMN_WIDTH: u16 = 13;
/// The columns that the brushes need, when they stand side by side.
const BRUSH_ROW_WIDTH: u16 = 38;
/// The rows of the board that a long message may cover.
const MESSAGE_OVERFLOW: u16 = 2;

/// A position in the making. The player changes it with brushes: each puts one kind of thing on the
/// board, or takes it off.
pub struct Editor<G: Board> {
    /// The position that the editor opened on. Only its rules matter.
    rules: G,
    /// The settings of a game that is played from the set-up.
    settings: Settings,
    /// What stands on the board. It need not be a legal position.
    setup: Setup,
    turn: Side,
    cursor: Spot,
    /// The chosen brush, as an index into the game's brushes.
    brush: usize,
    error: Option<String>,
    /// What the solver says of the set-up as it is.
    solution: Option<Awaited<String>>,
}

/// What a key or a click does in the editor.
#[derive(Clone, Copy)]
enum Action {
    Cursor(KeyCode),
    Paint,
    Erase,
    ChooseBrush(usize),
    NextBrush,
    OtherSide,
    Clear,
    Reset,
    Play,
    Study,
    Solve,
    Close,
}

/// The keys of the editor, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .key(Char('p'), Action::Play, "play it, as the side to move").bar("play")
        .key(Char('v'), Action::Study, "study it").bar("study")
        .key(Char('s'), Action::Solve, "solve it").bar("solve")
        .key(Enter, Action::Paint, "use the brush (or click)").or(Char(' ')).bar("place")
        .key(Tab, Action::NextBrush, "next brush (or its number)").bar("brush")
        .key(Char('w'), Action::OtherSide, "change who is to move").bar("side")
        .key(Char('c'), Action::Clear, "clear the board").bar("clear")
        .keys(&[Left, Up, Down, Right].map(|arrow| (arrow, Action::Cursor(arrow))), "move the cursor")
        .key(Char('x'), Action::Erase, "empty this place").or(Backspace).or(Delete)
        .key(Char('r'), Action::Reset, "reset to the usual start")
        .note("paste", "a position as text")
        .key(Esc, Action::Close, "go back").or(Char('q')).bar("back")
}

/// Solves `position`, and returns a sentence with its exact result and a best move, or with why there
/// is none.
fn solve<G: Board>(position: &G, endings: &Endings, limit: &Limit) -> String {
    let mut solver = endings.solver(position);
    if let Ok(value) = solver.value(position, limit)
        && let Ok(Some(best)) = solver.best_move(position, limit)
    {
        let best = position.name_move(best);
        format!("Solved for {}: {}. Best is {best}.", position.mover(), exact_label(value))
    } else {
        "This position is too large to solve. Press v to study it with the engine.".into()
    }
}

impl<G: Board> Editor<G> {
    /// An editor that opens on `position`. A game from the set-up is played with `settings`.
    pub fn new(position: G, settings: Settings) -> Self {
        let setup = position.setup();
        let (column, row) = setup.keys().next().copied().unwrap_or_default();
        let cursor = Spot { column, row };
        Editor {
            rules: position,
            settings,
            setup,
            turn: position.turn(),
            cursor,
            brush: 0,
            error: None,
            solution: None,
        }
    }

    /// Uses `brush` under the cursor, or says why nothing can stand there.
    fn paint(&mut self, brush: Brush) -> anyhow::Result<()> {
        let place = (self.cursor.column, self.cursor.row);
        self.rules.check_place(place)?;
        brush.apply(&mut self.setup, place);
        Ok(())
    }

    /// The position that has been set up, or why it is not a legal one.
    fn position(&self) -> anyhow::Result<G> {
        self.rules.built(&self.setup, self.turn)
    }

    /// A game from the set-up, in which the player has the side to move.
    fn session(&self) -> anyhow::Result<Session<G>> {
        let game = History::new(self.position()?);
        Ok(Session::new(&game, self.settings.playing(self.turn)))
    }

    /// Starts solving the set-up on another thread. That counts as advice about its position.
    fn start_solving(&mut self, shared: &mut Shared) -> anyhow::Result<()> {
        let position = self.position()?;
        shared.app.advice = Some(Advice::about(&[position]));
        let endings = shared.app.endings.clone();
        let work = move |limit: &Limit| solve(&position, &endings, limit);
        self.solution = Some(Awaited::spawn(&shared.waker, work));
        Ok(())
    }

    /// Carries out an `action` of the editor, or says why it cannot be done.
    fn act(&mut self, action: Action, shared: &mut Shared) -> anyhow::Result<Flow> {
        let brushes = self.rules.brushes();
        match action {
            Action::Cursor(arrow) => self.cursor = self.rules.moved_anywhere(self.cursor, arrow),
            Action::Paint => {
                let (_, brush) = brushes[self.brush];
                self.paint(brush)?;
            }
            Action::Erase => self.paint(Brush::Empty)?,
            Action::ChooseBrush(index) => self.brush = index.min(brushes.len() - 1),
            Action::NextBrush => self.brush = (self.brush + 1) % brushes.len(),
            Action::OtherSide => self.turn = self.turn.other(),
            Action::Clear => self.setup.clear(),
            Action::Reset => {
                self.setup = self.rules.fresh().setup();
                self.turn = Side::First;
            }
            Action::Play => {
                let game = shared.app.start(self.session()?);
                return Ok(Flow::Open(Box::new(game), Placement::Alone));
            }
            Action::Study => {
                let study = shared.app.study(self.session()?, Source::named("Your set-up"));
                return Ok(Flow::Open(Box::new(study), Placement::OnTop));
            }
            Action::Solve => self.start_solving(shared)?,
            Action::Close => return Ok(Flow::Close),
        }
        Ok(Flow::Stay)
    }

    /// Draws the brushes, each clickable: down the `area` if it is tall enough, and else across it.
    /// Returns whether they fit.
    fn draw_brushes(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let brushes = self.rules.brushes();
        let is_tall = usize::from(area.height) >= brushes.len();
        let needed_width = if is_tall { BRUSH_COLUMN_WIDTH } else { BRUSH_ROW_WIDTH };
        if area.width < needed_width || area.height == 0 {
            return false;
        }
        let mut place = Rect { height: 1, ..area };
        for (index, (name, _)) in brushes.iter().enumerate() {
            let number = format!("{} ", index + 1);
            let style = if index == self.brush { SELECTED } else { PLAIN };
            place.width = (number.len() + name.len()) as u16;
            canvas.line(place, vec![Span::styled(number, ACCENT), Span::styled(name, style)]);
            canvas.target(place, Input::Item(index));
            if is_tall {
                place.y += 1;
            } else {
                place.x = place.right() + 2;
            }
        }
        true
    }

    /// The text below the board, and its style. It is any error or solution, or else the position as
    /// text. In a window that has no room to show the brushes, it names the chosen one instead.
    fn message(&self, shows_brushes: bool) -> (String, Style) {
        if let Some(error) = &self.error {
            return (error.clone(), BAD);
        }
        if let Some(solution) = &self.solution {
            let text = solution.get().cloned().unwrap_or("Solving… Any key stops it.".into());
            return (text, GOOD);
        }
        if !shows_brushes {
            let (name, _) = &self.rules.brushes()[self.brush];
            return (format!("Brush: {name}. Tab changes it."), PLAIN);
        }
        match self.position() {
            Ok(position) => (position.to_string(), MUTED),
            Err(why) => (format!("Not playable yet: {why}."), MUTED),
        }
    }
}

impl<G: Board> Screen for Editor<G> {
    /// Changes the set-up as `input` says, or leaves the editor to play or study it.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        self.error = None;
        self.solution = None;
        let action = match input {
            Input::Spot(spot) => {
                self.cursor = spot;
                Some(Action::Paint)
            }
            Input::Item(index) => Some(Action::ChooseBrush(index)),
            Input::Key(Char(digit @ '1'..='9')) => {
                Some(Action::ChooseBrush(digit as usize - '1' as usize))
            }
            _ => keys().action(input),
        };
        let Some(action) = action else { return Flow::Stay };
        match self.act(action, shared) {
            Ok(flow) => flow,
            Err(why) => {
                self.error = Some(sentence(&why.to_string()));
                Flow::Stay
            }
        }
    }

    /// Replaces the set-up with the position in the pasted `text`.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        match self.rules.read(text) {
            Ok(position) => *self = Editor::new(position, self.settings),
            Err(why) => self.error = Some(sentence(&why.to_string())),
        }
        Flow::Stay
    }

    /// Draws the editor: the board, the brushes, and the position as text or what is wrong with it.
    fn draw(&self, canvas: &mut Canvas) {
        let areas = Areas::new(&self.rules, canvas.page());
        let subject = format!("Set up {}", self.rules.game_name());
        let to_move = format!("{} to move", self.rules.side_name(self.turn));
        canvas.title(areas.title, &subject, &to_move);

        let scene =
            Scene { setup: Some(&self.setup), cursor: Some(self.cursor), ..Scene::of(self.rules) };
        G::draw(&scene, areas.board, canvas);
        let shows_brushes = self.draw_brushes(areas.panels, canvas);

        let message_rows = Rect { height: areas.status.height - 1, ..areas.status };
        let bar = Rect { y: message_rows.bottom(), height: 1, ..areas.status };
        let (text, style) = self.message(shows_brushes);
        let lines = canvas.wrapped(&text, message_rows.width, style);
        canvas.lines_growing_up(message_rows, MESSAGE_OVERFLOW, lines);
        canvas.key_bar(bar, &keys().hints());
    }

    /// The page of help that says how the editor's brushes work, and lists its keys.
    fn help(&self) -> Option<HelpPage> {
        let about = "Choose a brush, and then click a place or press Enter on it. \
            A piece that is placed twice comes off again.";
        Some(HelpPage { about: vec![about.into()], ..keys().help("setting up") })
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.solution.as_ref().is_some_and(|solution| solution.get().is_none())
    }
}
