//! Setting up a position, to play, study or solve.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up,
};
use plyboard::{History, Limit, Side};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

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

/// A position in the making.
pub struct Editor<G: Board> {
    /// A position with the rules.
    rules: G,
    settings: Settings,
    setup: Setup,
    turn: Side,
    cursor: Spot,
    /// An index into the game's brushes.
    brush: usize,
    error: Option<String>,
    /// What the solver says of the set-up as it is.
    solution: Option<Awaited<String>>,
}

/// What a key does in the editor.
#[derive(Clone, Copy)]
enum Action {
    Cursor(KeyCode),
    Paint,
    Erase,
    NextBrush,
    OtherSide,
    Clear,
    Reset,
    Play,
    Study,
    Solve,
    Close,
}

/// The keys of this view, and what each does.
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
        .key(Char('r'), Action::Reset, "the usual start")
        .note("paste", "a position as text")
        .key(Esc, Action::Close, "back").or(Char('q')).bar("back")
}

/// The exact result of `position` and a best move, or why there is none.
fn solve<G: Board>(position: &G, endings: &Endings, limit: &Limit) -> String {
    let mut solver = endings.solver(position);
    match (solver.value(position, limit), solver.best_move(position, limit)) {
        (Ok(value), Ok(Some(best))) => {
            let (mover, best) = (position.mover(), position.name_move(best));
            format!("Solved for {mover}: {}. Best is {best}.", exact_label(value))
        }
        _ => "This position is too large to solve. v studies it with the engine.".into(),
    }
}

impl<G: Board> Editor<G> {
    /// Starts from `position`. A game from here is played with `settings`.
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

    /// Uses `brush` under the cursor.
    fn paint(&mut self, brush: Brush) -> anyhow::Result<()> {
        let place = (self.cursor.column, self.cursor.row);
        self.rules.check_place(place).map(|()| brush.apply(&mut self.setup, place))
    }

    /// A game from the set-up, in which the player has the side to move.
    fn session(&self) -> anyhow::Result<Session<G>> {
        let start = self.rules.built(&self.setup, self.turn)?;
        Ok(Session::new(&History::new(start), self.settings.playing(self.turn)))
    }

    /// Carries out the action of a key.
    fn act(&mut self, action: Action, shared: &mut Shared) -> anyhow::Result<Flow> {
        let brushes = self.rules.brushes();
        match action {
            Action::Cursor(arrow) => self.cursor = self.rules.moved_anywhere(self.cursor, arrow),
            Action::Paint => self.paint(brushes[self.brush].1)?,
            Action::Erase => self.paint(Brush::Empty)?,
            Action::NextBrush => self.brush = (self.brush + 1) % brushes.len(),
            Action::OtherSide => self.turn = self.turn.other(),
            Action::Clear => self.setup.clear(),
            Action::Reset => (self.setup, self.turn) = (self.rules.fresh().setup(), Side::First),
            Action::Play => {
                let game = shared.app.start(self.session()?);
                return Ok(Flow::Open(Box::new(game), Placement::Alone));
            }
            Action::Study => {
                let study = shared.app.study(self.session()?, Source::named("Your set-up"));
                return Ok(Flow::Open(Box::new(study), Placement::OnTop));
            }
            Action::Solve => {
                let position = self.rules.built(&self.setup, self.turn)?;
                shared.app.advice = Some(Advice::about(&[position]));
                let endings = shared.app.endings.clone();
                self.solution = Some(Awaited::spawn(&shared.waker, move |limit| {
                    solve(&position, &endings, limit)
                }));
            }
            Action::Close => return Ok(Flow::Close),
        }
        Ok(Flow::Stay)
    }

    /// Draws the brushes, each clickable: down the `area` if it is tall enough, and else across it.
    /// Returns whether they fit.
    fn draw_brushes(&self, area: Rect, canvas: &mut Canvas) -> bool {
        let brushes = self.rules.brushes();
        let (is_tall, mut place) =
            (usize::from(area.height) >= brushes.len(), Rect { height: 1, ..area });
        if area.width < if is_tall { 13 } else { 38 } || area.height == 0 {
            return false;
        }
        for (index, (name, _)) in brushes.iter().enumerate() {
            place.width = name.len() as u16 + 2;
            let name = Span::styled(name, if index == self.brush { SELECTED } else { PLAIN });
            canvas.line(place, vec![Span::styled(format!("{} ", index + 1), ACCENT), name]);
            canvas.target(place, Input::Item(index));
            if is_tall { place.y += 1 } else { place.x = place.right() + 2 }
        }
        true
    }
}

impl<G: Board> Screen for Editor<G> {
    /// Changes the set-up, or leaves with it.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        (self.error, self.solution) = (None, None);
        let action = match input {
            Input::Spot(at) => {
                self.cursor = at;
                Some(Action::Paint)
            }
            Input::Item(index) => {
                self.brush = index;
                None
            }
            Input::Key(Char(digit @ '1'..='9')) => {
                self.brush = (digit as usize - '1' as usize).min(self.rules.brushes().len() - 1);
                None
            }
            _ => keys().action(input),
        };
        let done = action.map_or(Ok(Flow::Stay), |action| self.act(action, shared));
        done.map_err(|why| self.error = Some(sentence(&why.to_string()))).unwrap_or(Flow::Stay)
    }

    /// Takes the text as a position.
    fn paste(&mut self, text: &str, _: &mut Shared) -> Flow {
        match self.rules.read(text) {
            Ok(position) => *self = Editor::new(position, self.settings),
            Err(why) => self.error = Some(sentence(&why.to_string())),
        }
        Flow::Stay
    }

    /// Draws the board, the brushes, and the position as text or what is wrong with it.
    fn draw(&self, canvas: &mut Canvas) {
        let areas = Areas::new(&self.rules, canvas.page());
        canvas.title(
            areas.title,
            &format!("Set up {}", self.rules.kind()),
            &format!("{} to move", self.rules.side_name(self.turn)),
        );
        let scene =
            Scene { setup: Some(&self.setup), cursor: Some(self.cursor), ..Scene::of(self.rules) };
        G::draw(&scene, areas.board, canvas);
        let has_brushes = self.draw_brushes(areas.panels, canvas);
        let (text, style) =
            match (&self.error, &self.solution, self.rules.built(&self.setup, self.turn)) {
                (Some(error), ..) => (error.clone(), BAD),
                (_, Some(solution), _) => {
                    (solution.get().cloned().unwrap_or("Solving… Any key stops it.".into()), GOOD)
                }
                _ if !has_brushes => (
                    format!("Enter: {}. Tab changes that.", self.rules.brushes()[self.brush].0),
                    PLAIN,
                ),
                (.., Ok(position)) => (position.to_string(), MUTED),
                (.., Err(why)) => (format!("Not playable yet: {why}."), MUTED),
            };
        let (status, floor) = (areas.status, areas.status.bottom() - 1);
        let lines: Vec<Line> = canvas.wrapped(&text, status.width, style);
        canvas.lines_growing_up(Rect { height: floor - status.y, ..status }, 2, lines);
        canvas.keys(Rect { y: floor, height: 1, ..status }, &keys().hints());
    }

    /// How the brushes work, and the keys.
    fn help(&self) -> Option<HelpPage> {
        let about = "Choose a brush, and then click a place or press Enter on it. A piece that is placed twice comes off again.";
        Some(HelpPage { about: vec![about.into()], ..keys().help("setting up") })
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.solution.as_ref().is_some_and(|solution| solution.get().is_none())
    }
}
