//! Who plays a game, and how well.

use std::fmt;
use std::str::FromStr;

use plyboard::{Level, SetupError, Side, Weights};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::clock::TimeControl;
use super::rating::rungs;

/// Who plays which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// A person plays this side against the computer.
    Versus(Side),
    TwoPlayer,
    Watch,
}

/// Who makes the moves that no person does.
#[derive(Clone, Debug, PartialEq)]
pub enum Opponent<G> {
    /// The computer at the game's level.
    Level,
    /// That level, with other weights.
    Weighted(Weights<G>),
    /// Another program. A saved game never says which.
    Bot,
}

/// How the computer's level is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    At(Level),
    /// For each game, the rung that suits the player's rating.
    Auto,
}

impl fmt::Display for Pairing {
    /// Writes what `from_str` reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Pairing::At(level) = self { level.fmt(f) } else { f.write_str("auto") }
    }
}

impl FromStr for Pairing {
    type Err = SetupError;

    /// Reads a level, or `auto`.
    fn from_str(text: &str) -> Result<Pairing, SetupError> {
        if text.eq_ignore_ascii_case("auto") {
            Ok(Pairing::Auto)
        } else {
            text.parse().map(Pairing::At)
        }
    }
}

impl Pairing {
    /// Reads the number of a rung, or `auto`.
    pub fn strength(text: &str) -> anyhow::Result<Pairing> {
        let rung = format!("strength{text}").parse().ok();
        let auto = text.parse().ok().filter(|&it| it == Pairing::Auto);
        rung.or(auto).ok_or(anyhow::anyhow!("a strength is from 1 to 10, or auto"))
    }
}

/// Who plays, and how well the computer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    /// Whether the level follows the player's rating.
    pub is_auto: bool,
    pub seating: Seating,
    pub seed: u64,
    pub clock: Option<TimeControl>,
}

impl Default for Settings {
    /// The first side against `medium`.
    fn default() -> Self {
        Settings {
            level: Level::default(),
            is_auto: false,
            seating: Seating::Versus(Side::First),
            seed: 0,
            clock: None,
        }
    }
}

impl Settings {
    /// How the level is chosen.
    pub fn pairing(self) -> Pairing {
        if self.is_auto { Pairing::Auto } else { Pairing::At(self.level) }
    }

    /// These settings with the level chosen by `pairing`. Under `auto` it stays until a rung is found.
    pub fn paired(self, pairing: Pairing) -> Self {
        match pairing {
            Pairing::At(level) => Settings { level, is_auto: false, ..self },
            Pairing::Auto => Settings { is_auto: true, ..self },
        }
    }

    /// The named level or the rung above this one, if the computer plays and there is one.
    pub fn next_level(self) -> Option<Level> {
        let above = |all: Vec<Level>| all.into_iter().skip_while(|&it| it != self.level).nth(1);
        let next = above(Level::NAMED.into()).or(above(rungs().collect()));
        if self.seating == Seating::TwoPlayer { None } else { next }
    }

    /// These settings with the seed of the next game.
    pub fn reseeded(self) -> Self {
        Settings { seed: Xoshiro256PlusPlus::seed_from_u64(self.seed).random(), ..self }
    }

    /// These settings with the one person at the board, if there is one, playing `side`.
    pub fn playing(self, side: Side) -> Self {
        Settings { seating: self.you().map_or(self.seating, |_| Seating::Versus(side)), ..self }
    }

    /// Whether a person plays `side`.
    pub fn is_human(self, side: Side) -> bool {
        self.seating == Seating::TwoPlayer || self.seating == Seating::Versus(side)
    }

    /// The side of the one person at the board.
    pub fn you(self) -> Option<Side> {
        if let Seating::Versus(side) = self.seating { Some(side) } else { None }
    }
}
