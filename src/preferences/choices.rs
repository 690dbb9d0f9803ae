//! What can be chosen for a new game.

use plyboard::{History, Level, Side};
use serde::{Deserialize, Serialize};

use crate::game::clock::TimeControl;
use crate::game::session::{AnySession, Session};
use crate::game::settings::{Pairing, Seating, Settings};
use crate::preferences::theme::Theme;
use crate::rules::Playable;
use crate::rules::any::map_game;
use crate::rules::catalog::BOARD_COUNT;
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

/// One value for each board of each game, in the order of [`GameKind::ALL`].
// As a bare field of `Choices`, this array makes Rust 1.95 crash on `..choices` inside a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerBoard<T>([T; BOARD_COUNT]);

impl<T> PerBoard<T> {
    /// Applies `change` to the value of each board.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> PerBoard<U> {
        PerBoard(self.0.map(change))
    }
}

impl<T> IntoIterator for PerBoard<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, BOARD_COUNT>;

    /// Goes through the value of each board.
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// Every choice for a new game, including those that do not apply to the chosen game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub game: GameKind,
    pub mode: Mode,
    pub level: Pairing,
    /// The level that was last chosen for 4x4, which the program opens at. At first it is `auto`.
    pub opening_level: Pairing,
    pub side: Side,
    pub start: Start,
    pub clock: Option<TimeControl>,
    /// The rules that are chosen for each game.
    pub all_rules: PerBoard<Rules>,
    pub theme: &'static Theme,
    /// Whether a board's square numbers are left out.
    pub hides_numbers: bool,
}

impl Default for Choices {
    /// The choices of a first run with no flags.
    fn default() -> Self {
        Choices {
            game: GameKind::DEFAULT,
            mode: Mode::Computer,
            level: Pairing::At(Level::default()),
            opening_level: Pairing::Auto,
            side: Side::First,
            start: Start::Usual,
            clock: None,
            all_rules: PerBoard(GameKind::ALL.map(Rules::usual)),
            theme: Theme::ALL[0],
            hides_numbers: false,
        }
    }
}

impl Choices {
    /// The rules that are chosen for the chosen game.
    pub fn rules(&self) -> Rules {
        let chosen = self.all_rules.into_iter().find(|rules| rules.kind() == self.game);
        chosen.unwrap_or_else(|| Rules::usual(self.game))
    }

    /// These choices, changed to the game of `rules` and to those rules.
    pub fn with_rules(mut self, rules: Rules) -> Choices {
        self.game = rules.kind();
        for chosen in &mut self.all_rules.0 {
            if chosen.kind() == rules.kind() {
                *chosen = rules;
            }
        }
        self
    }

    /// These choices, changed to those of the game in `session`.
    pub fn like<G: Playable>(self, session: &Session<G>) -> Choices {
        let settings = session.settings();
        let mode = match settings.seating {
            Seating::Versus(_) => Mode::Computer,
            Seating::TwoPlayer => Mode::TwoPlayers,
            Seating::Watch => Mode::Watch,
        };
        Choices {
            mode,
            start: if session.facts().is_ballot { Start::Ballot } else { Start::Usual },
            level: settings.pairing(),
            side: settings.you().unwrap_or(Side::First),
            clock: settings.clock,
            ..self.with_rules(session.position().game_rules())
        }
    }

    /// These choices once their game has been started. If it is the game that the program opens with,
    /// its level becomes the level that the program opens at.
    pub fn confirmed(mut self) -> Choices {
        if self.game == GameKind::DEFAULT && self.mode == Mode::Computer {
            self.opening_level = self.level;
        }
        self
    }

    /// The settings of the chosen game, with this `seed`.
    fn settings(&self, seed: u64) -> Settings {
        let seating = match self.mode {
            Mode::TwoPlayers => Seating::TwoPlayer,
            Mode::Watch => Seating::Watch,
            Mode::Computer | Mode::Puzzle => Seating::Versus(self.side),
        };
        let settings = Settings { seating, seed, clock: self.clock, ..Settings::default() };
        if self.mode == Mode::TwoPlayers { settings } else { settings.paired(self.level) }
    }

    /// A new session of the chosen game, with this `seed`. It fails if a ballot is wanted and the rules
    /// have none.
    pub fn session(&self, seed: u64) -> anyhow::Result<AnySession> {
        let settings = self.settings(seed);
        let start = self.rules().start();
        if self.start == Start::Ballot && self.mode != Mode::Puzzle {
            Ok(map_game!(start, start => Session::from_ballot(&start, settings)?))
        } else {
            Ok(map_game!(start, start => Session::new(&History::new(start), settings)))
        }
    }

    /// What the chosen way of playing is like, in a sentence or two.
    pub fn description(&self) -> &'static str {
        if self.mode == Mode::Puzzle {
            return "Find the one winning move. Puzzles follow your rating.";
        }
        if self.start == Start::SetUp {
            return "Enter opens a board to set up, and then to play, study or solve.";
        }
        if self.mode == Mode::TwoPlayers {
            return "Two people take turns at this keyboard.";
        }
        match self.level {
            Pairing::Auto => "An opponent your own size, chosen by your rating.",
            Pairing::At(level) => self.level_description(level),
        }
    }

    /// What the computer is like at `level` in the chosen game, in a sentence or two.
    fn level_description(&self, level: Level) -> &'static str {
        let is_perfect = self.game.board().is_played_perfectly;
        // Under house rules the start need not be a draw, and `hard` may look too few plies ahead.
        let is_known_draw = is_perfect && !self.rules().has_house_rules();
        match level {
            Level::Random => "Plays any legal move. Good for learning the rules.",
            Level::Easy => "Grabs what it sees, and walks into simple traps.",
            Level::Medium => "Sees short traps, but careful play beats it.",
            Level::Hard if is_known_draw && self.start == Start::Usual => {
                "Makes no mistakes: a draw is the best result there is."
            }
            Level::Expert(_) | Level::Strength(Level::STRENGTHS) if is_known_draw => {
                "Perfect, and sets traps: a draw is the best result there is."
            }
            Level::Expert(_) | Level::Strength(Level::STRENGTHS) if is_perfect => {
                "Perfect, and sets traps."
            }
            Level::Hard => "Looks well ahead, and punishes a careless move.",
            Level::Expert(_) => "The strongest: it thinks for as long as it may.",
            Level::Strength(_) if is_perfect => "Each rung of the ladder misses fewer traps.",
            Level::Strength(_) => "Each rung of the ladder looks a little further ahead.",
            Level::MonteCarlo(_) => "Monte Carlo tree search: it goes by random games.",
            _ => "The tree search, at a depth of your choice.",
        }
    }
}
