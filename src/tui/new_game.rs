//! The new-game dialog.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Tab, Up};
use plyboard::{BoardSize, Checkers, CheckersRules, Kalah, Notation, Side};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred};
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::theme::{ACCENT, BAD, MUTED, PLAIN, SELECTED, STRONG};
use crate::play::any::{AnySession, Offered, each_game};
use crate::play::games::{GameKind, Playable};
use crate::play::session::Session;
use crate::play::settings::{Seating, Settings};
use crate::text::sentence;
use plyboard::Level;

/// The rows of the dialog, by index.
const ROWS: [&str; 4] = ["Game", "Play", "Level", "Side"];
const GAME: usize = 0;
const MODE: usize = 1;
const LEVEL: usize = 2;
const SIDE: usize = 3;

/// The ways to play, by index.
const MODES: [&str; 4] = ["computer", "two players", "watch", "puzzle"];
const VERSUS: usize = 0;
const TWO_PLAYER: usize = 1;
const WATCH: usize = 2;
const PUZZLE: usize = 3;

/// More than any row has options, so that a row and an option make one click target.
const ROW_STRIDE: usize = 8;

/// The choices for a new game.
pub struct NewGame {
    /// The start of each game on offer. The current game keeps its rule options.
    games: Vec<AnySession>,
    levels: Vec<Level>,
    /// The option chosen in each row.
    chosen: [usize; 4],
    row: usize,
    seed: u64,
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

/// The keys.
#[rustfmt::skip]
fn keys() -> Keys<Action> {
    Keys::new()
        .keys(&[(Up, Action::RowAbove), (Down, Action::RowBelow)], "choose a row").or(Tab).bar("row")
        .keys(&[(Left, Action::Previous), (Right, Action::Next)], "change its choice").or(Char(' ')).bar("change")
        .key(Enter, Action::Start, "start").bar("start")
        .key(Esc, Action::Cancel, "cancel").or(Char('q')).or(Char('n')).bar("cancel")
}

/// Which game a session plays.
fn kind(any: &AnySession) -> GameKind {
    each_game!(any, session => session.position().kind())
}

impl NewGame {
    /// Offers a game like `current` first.
    pub fn new<G: Offered>(current: &Session<G>) -> NewGame {
        let settings = current.settings().reseeded();
        let checkers =
            |size| Checkers::wrap(Session::new(Checkers::new(CheckersRules::new(size)), settings));
        let mut games =
            Vec::from([BoardSize::Four, BoardSize::Six, BoardSize::Eight].map(checkers));
        games.push(Kalah::wrap(Session::new(Kalah::default(), settings)));
        let game = games.iter().position(|any| kind(any) == current.position().kind()).unwrap_or(0);
        games[game] = G::wrap(Session::new(current.position().fresh(), settings));

        let level = if current.puzzle.is_some() { Level::default() } else { settings.level };
        let mut levels = Vec::from(Level::NAMED);
        levels.extend(Some(level).filter(|level| !Level::NAMED.contains(level)));
        let (mode, side) = match settings.seating {
            _ if current.puzzle.is_some() => (PUZZLE, Side::First),
            Seating::Versus(side) => (VERSUS, side),
            Seating::TwoPlayer => (TWO_PLAYER, Side::First),
            Seating::Watch => (WATCH, Side::First),
        };
        let chosen = [
            game,
            mode,
            levels.iter().position(|&other| other == level).unwrap_or(0),
            side as usize,
        ];
        NewGame { games, levels, chosen, row: GAME, seed: settings.seed, error: None }
    }

    /// The options of `row`; none if it does not apply to the chosen way of playing.
    fn options(&self, row: usize) -> Vec<String> {
        match (row, self.chosen[MODE]) {
            (GAME, _) => self.games.iter().map(|any| kind(any).to_string()).collect(),
            (MODE, _) => MODES.map(String::from).into(),
            (LEVEL, VERSUS | WATCH) => self.levels.iter().map(Level::to_string).collect(),
            (SIDE, VERSUS) => {
                let name = |side| each_game!(&self.games[self.chosen[GAME]], session => session.position().side_name(side));
                vec![
                    format!("{} (first)", name(Side::First)),
                    format!("{} (second)", name(Side::Second)),
                ]
            }
            _ => Vec::new(),
        }
    }

    /// The chosen game.
    fn start(&self) -> anyhow::Result<AnySession> {
        let seating = match self.chosen[MODE] {
            TWO_PLAYER => Seating::TwoPlayer,
            WATCH => Seating::Watch,
            _ => Seating::Versus(Side::BOTH[self.chosen[SIDE]]),
        };
        let settings =
            Settings { level: self.levels[self.chosen[LEVEL]], seating, seed: self.seed };
        each_game!(&self.games[self.chosen[GAME]], session => {
            let start = *session.position();
            let session = if self.chosen[MODE] == PUZZLE { Session::of_puzzle(start, 0, self.seed)? } else { Session::new(start, settings) };
            Ok(Offered::wrap(session))
        })
    }

    /// Draws a row's options side by side, or in a narrow window only the chosen one.
    fn draw_row(&self, row: usize, area: Rect, canvas: &mut Canvas) {
        let (options, is_current) = (self.options(row), row == self.row);
        let label = format!("{} {:<6}", if is_current { "▸" } else { " " }, ROWS[row]);
        canvas.line(
            area,
            Span::styled(
                label,
                if options.is_empty() {
                    MUTED
                } else if is_current {
                    ACCENT
                } else {
                    STRONG
                },
            ),
        );
        let is_narrow =
            options.iter().map(|option| option.len() + 2).sum::<usize>() + 8 > area.width.into();
        let mut x = area.x + 8;
        for (index, option) in options.iter().enumerate() {
            let (text, style, click) = match (index == self.chosen[row], is_narrow) {
                (true, true) => (format!("‹ {option} ›"), STRONG, (index + 1) % options.len()),
                (true, false) => {
                    (format!("[{option}]"), if is_current { SELECTED } else { STRONG }, index)
                }
                (false, false) => (format!(" {option} "), PLAIN, index),
                (false, true) => continue,
            };
            let place = Rect::new(x, area.y, text.chars().count() as u16, 1).intersection(area);
            canvas.line(place, Line::styled(text, style));
            canvas.target(place, Input::Item(row * ROW_STRIDE + click));
            x = place.right();
        }
    }
}

impl Screen for NewGame {
    /// Moves between the rows and their options, starts the game or closes.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        self.error = None;
        // The rows that do not apply are always the last ones.
        let rows = (0..ROWS.len()).filter(|&row| !self.options(row).is_empty()).count();
        let count = self.options(self.row).len().max(1);
        match (input, keys().action(input)) {
            (Input::Item(item), _) => {
                self.row = item / ROW_STRIDE;
                self.chosen[self.row] = item % ROW_STRIDE;
            }
            (_, Some(Action::RowAbove)) => self.row = (self.row + rows - 1) % rows,
            (_, Some(Action::RowBelow)) => self.row = (self.row + 1) % rows,
            (_, Some(Action::Previous)) => {
                self.chosen[self.row] = (self.chosen[self.row] + count - 1) % count
            }
            (_, Some(Action::Next)) => self.chosen[self.row] = (self.chosen[self.row] + 1) % count,
            (_, Some(Action::Cancel)) => return Flow::Close,
            (_, Some(Action::Start)) => match self.start() {
                Ok(session) => return Flow::Start(Box::new(session)),
                Err(why) => self.error = Some(sentence(&why.to_string())),
            },
            _ => {}
        }
        Flow::Stay
    }

    /// Draws the rows, and below them any refusal.
    fn draw(&self, canvas: &mut Canvas) {
        let pitch = if canvas.area().height >= 16 { 2 } else { 1 };
        let area = centred(canvas.area(), Size::new(66, 4 * pitch + 7 - pitch));
        let inside = canvas.panel(area, "New game");
        for row in 0..ROWS.len() {
            self.draw_row(
                row,
                Rect { y: inside.y + 1 + pitch * row as u16, height: 1, ..inside },
                canvas,
            );
        }
        let foot =
            Rect { y: inside.bottom().saturating_sub(4 - pitch), height: 4 - pitch, ..inside };
        canvas.paragraph(foot, self.error.as_deref().unwrap_or(""), BAD);
        canvas.edge_keys(area, &keys().hints());
    }

    /// The keys.
    fn help(&self) -> Option<HelpPage> {
        Some(keys().help("new game"))
    }

    /// The game shows behind it.
    fn is_dialog(&self) -> bool {
        true
    }
}
