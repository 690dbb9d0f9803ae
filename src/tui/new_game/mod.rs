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
use rows::{ChoiceRow, further_rows, main_rows};

/// More than any row has options, so that a row and an option make one click target.
const ROW_STRIDE: usize = 16;
/// The columns for a row's pointer and name.
const LABEL_WIDTH: u16 = 11;

/// The row that unfolds into the others once it is reached.
const MORE: &str = "More";

/// The choices for a new game, as they are being made.
pub struct NewGame {
    choices: Choices,
    /// The choices that the dialog opened on.
    opened: Choices,
    /// Whether the player has asked for the clock and the rules.
    is_unfolded: bool,
    /// The position of the game behind the dialog, which a set-up under the same rules starts from.
    current: AnyPosition,
    row: usize,
    seed: u64,
    results: Awaited<Results>,
    error: Option<String>,
}

/// What a key does in the dialog.
#[derive(Clone, Copy)]
enum Action {
    RowAbove,
    RowBelow,
    Previous,
    Next,
    Start,
    Cancel,
}

/// The keys of this view, and what each does.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .key(Enter, Action::Start, "start").bar("start")
        .keys(&[(Up, Action::RowAbove), (Down, Action::RowBelow)], "choose a row").or(Tab).bar("row")
        .keys(&[(Left, Action::Previous), (Right, Action::Next)], "change its choice").or(Char(' ')).bar("change")
        .key(Esc, Action::Cancel, "cancel").or(Char('q')).bar("cancel")
}

impl NewGame {
    /// Opens on the last choices, or on the `current` game unless that is the one that no flags give.
    pub fn new<G: Board>(current: &Session<G>, shared: &Shared) -> NewGame {
        let last = shared.app.choices();
        let usual = Choices { level: last.opening_level, ..Choices::default() };
        let position = current.position().restarted();
        let choices = if current.facts().origin == Origin::Puzzle {
            Choices { mode: Mode::Puzzle, ..last.with_rules(position.game_rules()) }
        } else if usual.like(current) == usual {
            last
        } else {
            last.like(current)
        };
        NewGame {
            opened: choices,
            is_unfolded: false,
            choices,
            current: position.any(),
            row: 0,
            seed: current.settings().reseeded().seed,
            results: Awaited::spawn(&shared.waker, shared.app.results()),
            error: None,
        }
    }

    /// The rows that apply. The clock and the rules are behind one row, unless they are unusual.
    fn rows(&self) -> Vec<ChoiceRow> {
        let (now, mut rows) = (&self.choices, main_rows(&self.choices, &self.opened));
        let is_usual = now.rules() == Rules::usual(now.game)
            && (now.clock.is_none() || now.mode == Mode::Puzzle);
        if self.is_unfolded || !is_usual {
            rows.extend(further_rows(now, &self.opened));
        } else {
            let what = if now.mode == Mode::Puzzle { "rules" } else { "clock and rules" };
            rows.push(ChoiceRow { name: MORE, options: vec![(what.into(), *now)] });
        }
        rows
    }

    /// Which of the options of `row` is chosen.
    fn chosen(&self, row: &ChoiceRow) -> usize {
        row.options.iter().position(|(_, choices)| *choices == self.choices).unwrap_or(0)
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

    /// Draws a row's options side by side, or in a narrow window only the chosen one.
    fn draw_row(&self, number: usize, row: &ChoiceRow, area: Rect, canvas: &mut Canvas) {
        let (ChoiceRow { name, options }, is_current, chosen) =
            (row, number == self.row, self.chosen(row));
        let label = format!("{} {name}", if is_current { "▸" } else { " " });
        canvas.line(area, Span::styled(label, if is_current { ACCENT } else { STRONG }));
        let needed: usize = options.iter().map(|(option, _)| option.len() + 2).sum();
        let is_narrow = needed > area.width.saturating_sub(LABEL_WIDTH).into();
        let mut x = area.x + LABEL_WIDTH;
        for (index, (option, _)) in options.iter().enumerate() {
            let (text, style, click) = match (index == chosen, is_narrow) {
                _ if *name == MORE => (format!(" {option}…"), MUTED, 0),
                (true, true) => (format!("‹ {option} ›"), STRONG, (index + 1) % options.len()),
                (true, false) => {
                    (format!("[{option}]"), if is_current { SELECTED } else { STRONG }, index)
                }
                (false, false) => (format!(" {option} "), PLAIN, index),
                (false, true) => continue,
            };
            let place = Rect::new(x, area.y, text.chars().count() as u16, 1).intersection(area);
            canvas.line(place, Line::styled(text, style));
            canvas.target(place, Input::Item(number * ROW_STRIDE + click));
            x = place.right();
        }
    }

    /// A refusal, or else what the choice is like and how the player has fared against it.
    fn footnote(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(error) = &self.error {
            return wrapped(error, width, BAD);
        }
        let Choices { mode, level, start, game, .. } = self.choices;
        let record = match (self.results.get(), mode, level) {
            (Some(results), Mode::Computer, Pairing::At(level)) => {
                results.against(self.choices.rules(), level)
            }
            (Some(results), Mode::Computer, _) => vec![results.pairing(self.choices.rules()).1],
            _ => Vec::new(),
        };
        let about = match (self.rows()[self.row].name, start) {
            ("Start", Start::Ballot) => ballots::description(game),
            ("Clock", _) => "Minutes for each side, and seconds added after each turn.",
            _ => self.choices.description(),
        };
        let record = record.iter().flat_map(|text| labelled(text, width, MUTED));
        wrapped(about, width, PLAIN).into_iter().chain(record).collect()
    }
}

impl Screen for NewGame {
    /// Moves between the rows and their options, starts the game or closes.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        self.error = None;
        let rows = self.rows();
        let (chosen, count) = (self.chosen(&rows[self.row]), rows[self.row].options.len());
        let (row, option) = match (input, keys().action(input)) {
            (Input::Item(item), _) => (item / ROW_STRIDE, Some(item % ROW_STRIDE)),
            (_, Some(Action::RowAbove)) => (self.row + rows.len() - 1, None),
            (_, Some(Action::RowBelow)) => (self.row + 1, None),
            (_, Some(Action::Previous)) => (self.row, Some((chosen + count - 1) % count)),
            (_, Some(Action::Next)) => (self.row, Some((chosen + 1) % count)),
            (_, Some(Action::Cancel)) => return Flow::Close,
            (_, Some(Action::Start)) => {
                let started =
                    self.start(shared).map_err(|why| self.error = Some(sentence(&why.to_string())));
                return started.unwrap_or(Flow::Stay);
            }
            _ => return Flow::Stay,
        };
        self.row = row % rows.len();
        self.is_unfolded |= self.row >= main_rows(&self.choices, &self.opened).len();
        if let Some((_, choices)) = option.and_then(|option| rows[self.row].options.get(option)) {
            self.choices = *choices;
        }
        Flow::Stay
    }

    /// Draws the rows, and the footnote below them. In a short window the rows scroll.
    fn draw(&self, canvas: &mut Canvas) {
        let (rows, window) = (self.rows(), canvas.area());
        let pitch = if window.height >= 22 && rows.len() <= 8 { 2 } else { 1 };
        let area = centred(window, Size::new(72, if window.height >= 22 { 22 } else { 14 }));
        let inside = canvas.panel(area, "New game");
        let footnote = self.footnote(inside.width);
        let room = inside.height.saturating_sub(footnote.len().max(3) as u16 + 1);
        let first = first_shown(self.row, rows.len(), room.div_ceil(pitch));
        let places =
            Rect { y: inside.y + pitch - 1, height: room, ..inside }.rows().step_by(pitch.into());
        for (place, (number, row)) in places.zip(rows.iter().enumerate().skip(first)) {
            self.draw_row(number, row, place, canvas);
        }
        canvas.lines(
            Rect { y: inside.y + room + 1, height: inside.height - room - 1, ..inside },
            footnote,
        );
        if first + usize::from(room.div_ceil(pitch)) < rows.len() {
            canvas.put(inside.x + 2, inside.y + room, "↓ more", MUTED);
        }
        canvas.edge_keys(area, &keys().hints());
    }

    /// The page that lists the keys.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("new game"))
    }

    /// The game shows behind it.
    fn is_dialog(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.results.get().is_none()
    }
}
