//! What can be chosen for a new game.

use plyboard::{BoardSize, History, Level, Side};
use serde::{Deserialize, Serialize};

use crate::game::clock::TimeControl;
use crate::game::session::{AnySession, Session};
use crate::game::settings::{Pairing, Seating, Settings};
use crate::preferences::theme::Theme;
use crate::rules::Playable;
use crate::rules::any::map_game;
use crate::rules::options::{GameKind, Rules};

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
    /// A fair start, drawn by lot.
    Ballot,
    SetUp,
}

/// Every choice, those that do not apply to the chosen game included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub game: GameKind,
    pub mode: Mode,
    pub level: Pairing,
    /// The level that was last chosen for 4x4, which the program opens at.
    pub opening_level: Pairing,
    pub side: Side,
    pub start: Start,
    pub clock: Option<TimeControl>,
    /// Those of each game.
    pub all_rules: [Rules; 4],
    pub theme: &'static Theme,
}

impl Default for Choices {
    /// The game that no flags give.
    fn default() -> Self {
        Choices {
            game: GameKind::ALL[0],
            mode: Mode::Computer,
            level: Pairing::At(Level::default()),
            opening_level: Pairing::At(Level::default()),
            side: Side::First,
            start: Start::Usual,
            clock: None,
            all_rules: GameKind::ALL.map(Rules::usual),
            theme: Theme::ALL[0],
        }
    }
}

impl Choices {
    /// The rules of the chosen game.
    pub fn rules(&self) -> Rules {
        self.all_rules
            .into_iter()
            .find(|rules| rules.kind() == self.game)
            .unwrap_or(Rules::usual(self.game))
    }

    /// These choices with the game of `rules`, under those.
    pub fn with_rules(self, rules: Rules) -> Choices {
        let all_rules =
            self.all_rules.map(|old| if old.kind() == rules.kind() { rules } else { old });
        Choices { game: rules.kind(), all_rules, ..self }
    }

    /// These choices, changed to those of the game in `session`.
    pub fn like<G: Playable>(self, session: &Session<G>) -> Choices {
        let settings = session.settings();
        let mode = match settings.seating {
            Seating::Versus(_) => Mode::Computer,
            Seating::TwoPlayer => Mode::TwoPlayers,
            Seating::Watch => Mode::Watch,
        };
        let start = if session.facts().is_ballot { Start::Ballot } else { Start::Usual };
        let (level, side) = (settings.pairing(), settings.you().unwrap_or(Side::First));
        Choices {
            mode,
            start,
            level,
            side,
            clock: settings.clock,
            ..self.with_rules(session.position().game_rules())
        }
    }

    /// These choices once their game has been started.
    pub fn confirmed(self) -> Choices {
        let is_main_job = (self.game, self.mode) == (GameKind::ALL[0], Mode::Computer);
        Choices { opening_level: if is_main_job { self.level } else { self.opening_level }, ..self }
    }

    /// The chosen game, with this `seed`.
    pub fn session(&self, seed: u64) -> anyhow::Result<AnySession> {
        let seating = match self.mode {
            Mode::TwoPlayers => Seating::TwoPlayer,
            Mode::Watch => Seating::Watch,
            Mode::Computer | Mode::Puzzle => Seating::Versus(self.side),
        };
        let settings = Settings { seating, seed, clock: self.clock, ..Settings::default() };
        let settings =
            if self.mode == Mode::TwoPlayers { settings } else { settings.paired(self.level) };
        Ok(map_game!(self.rules().start(), start => match (self.start, self.mode) {
            (Start::Usual | Start::SetUp, _) | (_, Mode::Puzzle) => Session::new(&History::new(start), settings),
            (Start::Ballot, _) => Session::from_ballot(&start, settings)?,
        }))
    }

    /// What the chosen way of playing is like, in a sentence or two.
    pub fn description(&self) -> &'static str {
        let is_small = self.game == GameKind::Checkers(BoardSize::Four);
        let level = match (self.mode, self.level) {
            (Mode::Puzzle, _) => return "Find the one winning move. Puzzles follow your rating.",
            _ if self.start == Start::SetUp => {
                return "Enter opens a board to set up, and then to play, study or solve.";
            }
            (Mode::TwoPlayers, _) => return "Two people take turns at this keyboard.",
            (_, Pairing::Auto) => return "An opponent your own size, chosen by your rating.",
            (_, Pairing::At(level)) => level,
        };
        match level {
            Level::Random => "Plays any legal move. Good for learning the rules.",
            Level::Easy => "Grabs what it sees, and walks into simple traps.",
            Level::Medium => "Sees short traps, but careful play beats it.",
            Level::Hard if is_small && self.start == Start::Usual => {
                "Makes no mistakes: a draw is the best result there is."
            }
            Level::Expert(_) | Level::Strength(Level::STRENGTHS) if is_small => {
                "Perfect, and sets traps: a draw is the best result there is."
            }
            Level::Hard => "Looks well ahead, and punishes a careless move.",
            Level::Expert(_) => "The strongest: it thinks for as long as it may.",
            Level::Strength(_) => "Each rung of the ladder looks a little further ahead.",
            Level::MonteCarlo(_) => "Monte Carlo tree search: it goes by random games.",
            _ => "The tree search, at a depth of your choice.",
        }
    }
}
