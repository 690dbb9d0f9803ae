//! The new-game dialog.

mod rows;

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Tab, Up};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::board::Board;
use super::canvas::{Canvas, centred, first_shown, labelled, wrapped};
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::style::{ACCENT, BAD, MUTED, PLAIN, SELECTED, STRONG};
use super::task::Awaited;
use crate::control::event::{Placement, Show};
use crate::game::origin::Origin;
use crate::game::results::Results;
use crate::game::session::Session;
use crate::game::settings::Pairing;
use crate::preferences::choices::{Choices, Mode, Start};
use crate::puzzle::series::Wanted;
use crate::rules::any::{AnyPosition, each_game};
use crate::rules::options::Rules;
use crate::rules::{Playable, ballots};
use crate::text::sentence;
use rows::{ChoiceRow, MORE, further_rows, main_rows, more_row};

/// A click on an option is numbered `row * ROW_STRIDE + option`. No row has this many options.
const ROW_STRIDE: usize = 16;
/// The columns for a row's pointer and name.
const LABEL_WIDTH: u16 = 11;
/// The size of the dialog in a window that is tall enough.
const FULL_SIZE: Size = Size::new(72, 22);
/// The size of the dialog in a shorter window.
const SHORT_SIZE: Size = Size::new(72, 14);
/// The most rows that a dialog of full size shows with blank lines between them.
const MOST_SPACED_ROWS: usize = 8;
/// The lines that are kept for the footnote, so that the rows stay still as it changes.
const LEAST_FOOTNOTE_LINES: usize = 3;

/// The choices for a new game, as they are being made.
pub struct NewGame {
    choices: Choices,
    /// The choices that the dialog opened on.
    opened: Choices,
    /// Whether the player has asked for the clock and the rules.
    is_unfolded: bool,
    /// The position of the game behind the dialog, which a set-up under the same rules starts from.
    current: AnyPosition,
    /// The index of the row that the pointer is at.
    row: usize,
    seed: u64,
    /// The player's finished games, to say how they have fared against a level.
    results: Awaited<Results>,
    error: Option<String>,
}

/// What a key does in the dialog.
#[derive(Clone, Copy)]
enum Action {
    RowAbove,
    RowBelow,
    PreviousOption,
    NextOption,
    Start,
    Cancel,
}

/// The keys of the dialog, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .key(Enter, Action::Start, "start").bar("start")
        .keys(&[(Up, Action::RowAbove), (Down, Action::RowBelow)], "choose a row").or(Tab).bar("row")
        .keys(&[(Left, Action::PreviousOption), (Right, Action::NextOption)], "change its choice").or(Char(' ')).bar("change")
        .key(Esc, Action::Cancel, "cancel").or(Char('q')).bar("cancel")
}

/// The choices that the dialog opens on. They are those of the `current` game, unless that is just the
/// game that the program starts with by itself. Then they are the `last` choices that were made.
fn opening_choices<G: Board>(current: &Session<G>, last: Choices) -> Choices {
    if current.facts().origin == Origin::Exercise {
        return Choices { mode: Mode::Puzzle, ..last.with_rules(current.position().game_rules()) };
    }
    let usual = Choices { level: last.opening_level, ..Choices::default() };
    let is_usual_game = usual.like(current) == usual;
    if !is_usual_game {
        last.like(current)
    } else if last.game == usual.game && last.mode == usual.mode {
        // Until a level has been chosen, this is the only one that the player has met.
        Choices { level: last.opening_level, ..last }
    } else {
        last
    }
}

impl NewGame {
    /// Opens the dialog from the `current` game.
    pub fn new<G: Board>(current: &Session<G>, shared: &Shared) -> NewGame {
        let choices = opening_choices(current, shared.app.choices());
        NewGame {
            choices,
            opened: choices,
            is_unfolded: false,
            current: current.position().restarted().any(),
            row: 0,
            seed: current.settings().reseeded().seed,
            results: Awaited::spawn(&shared.waker, shared.app.results()),
            error: None,
        }
    }

    /// The rows of the dialog. The clock and the rules are folded into one row, unless they are unusual.
    fn rows(&self) -> Vec<ChoiceRow> {
        let now = &self.choices;
        let has_clock = now.clock.is_some() && now.mode != Mode::Puzzle;
        let has_unusual_rules = now.rules() != Rules::usual(now.game);
        let mut rows = main_rows(now, &self.opened);
        if self.is_unfolded || has_clock || has_unusual_rules {
            rows.extend(further_rows(now, &self.opened));
        } else {
            rows.push(more_row(now));
        }
        rows
    }

    /// Moves the pointer to `row`. Going past the main rows unfolds the others.
    fn go_to_row(&mut self, row: usize) {
        self.row = row;
        if row >= main_rows(&self.choices, &self.opened).len() {
            self.is_unfolded = true;
        }
    }

    /// Moves the pointer to `row`, and chooses its option of this `index` if it has one.
    fn choose(&mut self, row: usize, index: usize) {
        let rows = self.rows();
        let row = row % rows.len();
        self.go_to_row(row);
        if let Some(&(_, choices)) = rows[row].options.get(index) {
            self.choices = choices;
        }
    }

    /// Asks for what has been chosen: a game, a puzzle, or the editor to set a game up in.
    fn start(&self, shared: &mut Shared) -> anyhow::Result<Flow> {
        each_game!(self.choices.session(self.seed)?, session => self.start_session(session, shared))
    }

    /// Asks for `session`, which is the chosen game, or for a puzzle or a set-up under its rules.
    fn start_session<G: Board>(
        &self,
        session: Session<G>,
        shared: &mut Shared,
    ) -> anyhow::Result<Flow> {
        let game = if self.choices.mode == Mode::Puzzle {
            shared.app.puzzles(*session.record().start(), self.seed, Wanted::Mixed)?
        } else if self.choices.start == Start::SetUp {
            return Ok(self.set_up(&session));
        } else {
            shared.app.start(session)
        };
        shared.app.remember(self.choices);
        Ok(Flow::Open(Box::new(game), Placement::Alone))
    }

    /// Asks for the editor, to set up the start of `session`. Under the rules of the game behind the
    /// dialog, it opens on that game's position.
    fn set_up<G: Board>(&self, session: &Session<G>) -> Flow {
        let has_same_rules =
            each_game!(&self.current, position => position.game_rules() == self.choices.rules());
        let start = if has_same_rules { self.current } else { session.position().any() };
        let settings = session.settings();
        each_game!(start, start => {
            Flow::Open(Box::new(Show::Editor(start, settings)), Placement::OnTop)
        })
    }

    /// Draws the `rows` around the pointer in `area`, each `spacing` lines below the last. If more rows
    /// follow, the line below `area` says so.
    fn draw_rows(&self, rows: &[ChoiceRow], area: Rect, spacing: u16, canvas: &mut Canvas) {
        let shown = area.height.div_ceil(spacing);
        let first = first_shown(self.row, rows.len(), shown);
        let end = rows.len().min(first + usize::from(shown));
        // Any blank line stands above its row.
        let mut place = Rect { y: area.y + spacing - 1, height: 1, ..area };
        for (number, row) in rows.iter().enumerate().take(end).skip(first) {
            self.draw_row(number, row, place, canvas);
            place.y += spacing;
        }
        if end < rows.len() {
            canvas.put(area.x + 2, area.bottom(), "↓ more", MUTED);
        }
    }

    /// Draws the `row` that has this `number`: its name, and then its options, each clickable.
    fn draw_row(&self, number: usize, row: &ChoiceRow, area: Rect, canvas: &mut Canvas) {
        let is_current = number == self.row;
        if is_current {
            canvas.line(area, Span::styled(format!("▸ {}", row.name), ACCENT));
        } else {
            canvas.line(area, Span::styled(format!("  {}", row.name), STRONG));
        }
        let room = area.width.saturating_sub(LABEL_WIDTH);
        let mut x = area.x + LABEL_WIDTH;
        for (text, option) in self.option_texts(row, is_current, room) {
            let place = Rect::new(x, area.y, text.width() as u16, 1).intersection(area);
            canvas.line(place, text);
            canvas.target(place, Input::Item(number * ROW_STRIDE + option));
            x = place.right();
        }
    }

    /// The texts that show the options of `row`, each with the option that a click on it chooses. If
    /// they need more than `room` columns, only the chosen one is shown, and a click moves on to the next.
    fn option_texts(
        &self,
        row: &ChoiceRow,
        is_current: bool,
        room: u16,
    ) -> Vec<(Span<'static>, usize)> {
        let chosen = row.chosen(&self.choices);
        let (chosen_label, _) = &row.options[chosen];
        if row.name == MORE {
            return vec![(Span::styled(format!(" {chosen_label}…"), MUTED), chosen)];
        }
        // Each label has a bracket or a space on either side.
        let needed: usize = row.options.iter().map(|(label, _)| label.len() + 2).sum();
        if needed > usize::from(room) {
            let next = (chosen + 1) % row.options.len();
            return vec![(Span::styled(format!("‹ {chosen_label} ›"), STRONG), next)];
        }
        let chosen_style = if is_current { SELECTED } else { STRONG };
        let mut texts = Vec::new();
        for (index, (label, _)) in row.options.iter().enumerate() {
            if index == chosen {
                texts.push((Span::styled(format!("[{label}]"), chosen_style), index));
            } else {
                texts.push((Span::styled(format!(" {label} "), PLAIN), index));
            }
        }
        texts
    }

    /// The lines below the rows: why the game could not start, or else what the choice is like and how
    /// the player has fared against it.
    fn footnote(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(error) = &self.error {
            return wrapped(error, width, BAD);
        }
        let mut lines = wrapped(self.description(), width, PLAIN);
        for text in self.record() {
            lines.extend(labelled(&text, width, MUTED));
        }
        lines
    }

    /// What the dialog says about the choice in the row that the pointer is at.
    fn description(&self) -> &str {
        let name = self.rows()[self.row].name;
        let mut options = self.choices.game.game().options.iter();
        if let Some(option) = options.find(|option| option.label == name) {
            return option.about;
        }
        match name {
            "Start" if self.choices.start == Start::Ballot => {
                each_game!(self.choices.rules().start(), start => ballots::description(&start))
            }
            "Clock" => "Minutes for each side, and seconds added after each turn.",
            _ => self.choices.description(),
        }
    }

    /// Sentences on how the player has fared against the chosen level, or on the level that `auto` gives.
    /// There are none until the saved games have been read.
    fn record(&self) -> Vec<String> {
        let Some(results) = self.results.get() else { return Vec::new() };
        if self.choices.mode != Mode::Computer {
            return Vec::new();
        }
        match self.choices.level {
            Pairing::At(level) => results.against(self.choices.rules(), level),
            Pairing::Auto => {
                let (_, reason) = results.pairing(self.choices.rules());
                vec![reason]
            }
        }
    }
}

impl Screen for NewGame {
    /// Moves between the dialog's rows and their options, starts the game or closes the dialog.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        self.error = None;
        if let Input::Item(item) = input {
            self.choose(item / ROW_STRIDE, item % ROW_STRIDE);
            return Flow::Stay;
        }
        let Some(action) = keys().action(input) else { return Flow::Stay };
        let rows = self.rows();
        let chosen = rows[self.row].chosen(&self.choices);
        let options = rows[self.row].options.len();
        // Both the rows and the options wrap round at their ends.
        match action {
            Action::RowAbove => self.go_to_row((self.row + rows.len() - 1) % rows.len()),
            Action::RowBelow => self.go_to_row((self.row + 1) % rows.len()),
            Action::PreviousOption => self.choose(self.row, (chosen + options - 1) % options),
            Action::NextOption => self.choose(self.row, (chosen + 1) % options),
            Action::Cancel => return Flow::Close,
            Action::Start => match self.start(shared) {
                Ok(flow) => return flow,
                Err(why) => self.error = Some(sentence(&why.to_string())),
            },
        }
        Flow::Stay
    }

    /// Draws the dialog: its rows, and the footnote below them. In a short window the rows scroll.
    fn draw(&self, canvas: &mut Canvas) {
        let is_tall = canvas.area().height >= FULL_SIZE.height;
        let area = centred(canvas.area(), if is_tall { FULL_SIZE } else { SHORT_SIZE });
        let inside = canvas.panel(area, "New game");

        // One line is kept between the rows and the footnote.
        let footnote = self.footnote(inside.width);
        let below_rows = 1 + footnote.len().max(LEAST_FOOTNOTE_LINES) as u16;
        let rows_area = Rect { height: inside.height.saturating_sub(below_rows), ..inside };
        let footnote_y = rows_area.bottom() + 1;
        let footnote_area = Rect { y: footnote_y, height: inside.bottom() - footnote_y, ..inside };

        let rows = self.rows();
        let spacing = if is_tall && rows.len() <= MOST_SPACED_ROWS { 2 } else { 1 };
        self.draw_rows(&rows, rows_area, spacing, canvas);
        canvas.lines(footnote_area, footnote);
        canvas.edge_keys(area, &keys().hints());
    }

    /// The page of help with the keys of the new-game dialog.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("new game"))
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.results.get().is_none()
    }
}
