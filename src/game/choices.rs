//! What can be chosen for a new game.

use plyboard::{BoardSize, Captures, Checkers, CheckersRules, Kalah, Level, Side};
use serde::{Deserialize, Serialize};

use super::any::{AnySession, Offered};
use super::session::Session;
use super::settings::{Seating, Settings};
use crate::rules::GameKind;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Computer,
    TwoPlayers,
    Watch,
    Puzzle,
}

/// Where a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Usual,
    /// On 8x8, a three-move opening drawn by lot.
    Ballot,
    SetUp,
}

/// Every choice, those that do not apply to the chosen game included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    #[serde(with = "as_text")]
    pub game: GameKind,
    pub mode: Mode,
    #[serde(with = "as_text")]
    pub level: Level,
    pub plays_first: bool,
    /// On 4x4, 6x6 and 8x8.
    pub forced_captures: [bool; 3],
    /// A limit given by flag, which lasts while its board is the one chosen.
    #[serde(skip)]
    pub move_limit: Option<(BoardSize, u8)>,
    pub start: Start,
    pub holes: u8,
    pub beans: u8,
    pub empty_capture: bool,
}

/// Stores a value as the text that it displays and is read from.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    /// Writes the text.
    pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    /// Reads the text.
    pub fn deserialize<'a, T: FromStr<Err: Display>, D: Deserializer<'a>>(
        input: D,
    ) -> Result<T, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

impl Default for Choices {
    /// The game that no flags give.
    fn default() -> Self {
        Choices {
            game: GameKind::ALL[0],
            mode: Mode::Computer,
            level: Level::default(),
            plays_first: true,
            forced_captures: [false, true, true],
            move_limit: None,
            start: Start::Usual,
            holes: 6,
            beans: 4,
            empty_capture: false,
        }
    }
}

impl Choices {
    /// These choices, changed to those of the game in `session`.
    pub fn like<G: Offered>(mut self, session: &Session<G>) -> Choices {
        let settings = session.settings();
        self.game = session.position().kind();
        self.start = if session.is_ballot { Start::Ballot } else { Start::Usual };
        self.mode = match settings.seating {
            _ if session.puzzle.is_some() => Mode::Puzzle,
            Seating::Versus(_) => Mode::Computer,
            Seating::TwoPlayer => Mode::TwoPlayers,
            Seating::Watch => Mode::Watch,
        };
        if self.mode != Mode::Puzzle {
            (self.level, self.plays_first) = (settings.level, settings.you() != Some(Side::Second));
        }
        match G::wrap(Session::new(session.position().fresh(), settings)) {
            AnySession::Checkers(fresh) => {
                let rules = fresh.position().rules();
                self.forced_captures[rules.size() as usize] = rules.captures() == Captures::Forced;
                self.move_limit = rules
                    .move_limit()
                    .filter(|&moves| Some(moves) != CheckersRules::new(rules.size()).move_limit())
                    .map(|moves| (rules.size(), moves));
            }
            AnySession::Kalah(fresh) => {
                let start = fresh.position();
                (self.holes, self.empty_capture) =
                    (start.holes().len() as u8, start.empty_capture());
                self.beans =
                    start.holes().next().map_or(self.beans, |hole| start.beans(Side::First, hole));
            }
        }
        self
    }

    /// The chosen game at its usual start.
    pub fn session(&self, seed: u64) -> anyhow::Result<AnySession> {
        let seating = match self.mode {
            Mode::TwoPlayers => Seating::TwoPlayer,
            Mode::Watch => Seating::Watch,
            Mode::Computer | Mode::Puzzle => {
                Seating::Versus(if self.plays_first { Side::First } else { Side::Second })
            }
        };
        let settings = Settings { level: self.level, seating, seed };
        let GameKind::Checkers(size) = self.game else {
            let start = Kalah::new(self.holes, self.beans)?.with_empty_capture(self.empty_capture);
            return Ok(Kalah::wrap(Session::new(start, settings)));
        };
        let captures =
            if self.forced_captures[size as usize] { Captures::Forced } else { Captures::Optional };
        let mut rules = CheckersRules::new(size).with_captures(captures);
        if let Some((_, moves)) = self.move_limit.filter(|&(board, _)| board == size) {
            rules = rules.with_move_limit(moves)?;
        }
        let mut session = Session::new(Checkers::new(rules), settings);
        if self.start == Start::Ballot && size == BoardSize::Eight && self.mode != Mode::Puzzle {
            session.draw_ballot()?;
        }
        Ok(Checkers::wrap(session))
    }

    /// What the chosen way of playing is like, in a sentence or two.
    pub fn description(&self) -> &'static str {
        match (self.mode, self.level, self.game == GameKind::Checkers(BoardSize::Four)) {
            (mode, ..) if self.start == Start::SetUp && mode != Mode::Puzzle => {
                "Enter opens a board to set up, and then to play, study or solve."
            }
            (Mode::TwoPlayers, ..) => "Two people take turns at this keyboard.",
            (Mode::Puzzle, ..) => "Find the one winning move. Puzzles follow your form.",
            (_, Level::Random, _) => "Plays any legal move. Good for learning the rules.",
            (_, Level::Easy, _) => "Grabs what it sees, and walks into simple traps.",
            (_, Level::Medium, _) => "Sees short traps, but careful play beats it.",
            (_, Level::Hard, true) => "Makes no mistakes: a draw is the best result there is.",
            (_, Level::Expert(_), true) => {
                "Perfect, and sets traps: a draw is the best result there is."
            }
            (_, Level::Hard, _) => "Looks well ahead, and punishes a careless move.",
            (_, Level::Expert(_), _) => "The strongest: it thinks for as long as it may.",
            _ => "The tree search, at a depth of your choice.",
        }
    }
}
