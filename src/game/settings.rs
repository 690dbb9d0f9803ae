//! Who plays a game, and how well.

use std::fmt;
use std::str::FromStr;

use plyboard::{Level, SetupError, Side, Weights};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::clock::TimeControl;
use super::rating::rungs;
use super::talk::Carrier;

/// Who plays which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// A person plays this side against the computer.
    Versus(Side),
    /// People play both sides.
    TwoPlayer,
    /// The computer plays both sides.
    Watch,
}

/// Who makes the moves that no person at this keyboard does.
#[derive(Clone, Debug, PartialEq)]
pub enum Opponent<G> {
    /// The computer at the game's level.
    Level,
    /// The computer at the game's level, with other weights in its evaluation.
    Weighted(Weights<G>),
    /// Another program. A saved game never says which.
    Bot,
    /// A friend on another machine, who is reached like this.
    Friend(Carrier),
}

/// How the computer's level is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    /// Always this level.
    At(Level),
    /// For each game, the strength from 1 to 10 that suits the player's rating.
    Auto,
}

impl fmt::Display for Pairing {
    /// Writes the level's name, or `auto`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pairing::At(level) => level.fmt(f),
            Pairing::Auto => f.write_str("auto"),
        }
    }
}

impl FromStr for Pairing {
    type Err = SetupError;

    /// Reads a pairing from a level's name, or from `auto`.
    fn from_str(text: &str) -> Result<Pairing, SetupError> {
        if text.eq_ignore_ascii_case("auto") {
            Ok(Pairing::Auto)
        } else {
            text.parse().map(Pairing::At)
        }
    }
}

impl Pairing {
    /// Reads a pairing from a strength, which is a number from 1 to 10 or `auto`.
    pub fn strength(text: &str) -> anyhow::Result<Pairing> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Pairing::Auto);
        }
        match format!("strength{text}").parse() {
            Ok(level) => Ok(Pairing::At(level)),
            Err(_) => anyhow::bail!("a strength is from 1 to 10, or auto"),
        }
    }
}

/// Who plays, and how well the computer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    /// Whether the level follows the player's rating.
    pub is_auto: bool,
    pub seating: Seating,
    /// Decides the computer's random choices, so that a game can be repeated.
    pub seed: u64,
    pub clock: Option<TimeControl>,
}

impl Default for Settings {
    /// The settings in which a person plays the first side against `medium`, with no clock.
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
    /// The settings with this `seed` in which a person plays the rung that suits their rating.
    pub fn auto(seed: u64) -> Self {
        Settings { seed, is_auto: true, ..Settings::default() }
    }

    /// How these settings choose the computer's level.
    pub fn pairing(self) -> Pairing {
        if self.is_auto { Pairing::Auto } else { Pairing::At(self.level) }
    }

    /// These settings with the level chosen by `pairing`. Under `auto` the old level stays for now,
    /// until the one that suits the player has been found.
    pub fn paired(self, pairing: Pairing) -> Self {
        match pairing {
            Pairing::At(level) => Settings { level, is_auto: false, ..self },
            Pairing::Auto => Settings { is_auto: true, ..self },
        }
    }

    /// The next harder level of the same kind: `hard` after `medium`, or strength 5 after strength 4.
    /// There is none after the hardest, or in a game of two players.
    pub fn harder_level(self) -> Option<Level> {
        self.level_away(1)
    }

    /// The next easier level of the same kind. There is none below the easiest, or in a game of two
    /// players.
    pub fn easier_level(self) -> Option<Level> {
        self.level_away(-1)
    }

    /// The level that is this many `steps` above the present one, among the named levels or the rungs.
    fn level_away(self, steps: isize) -> Option<Level> {
        if self.seating == Seating::TwoPlayer {
            return None;
        }
        let is_named = Level::NAMED.contains(&self.level);
        let levels: Vec<Level> = if is_named { Level::NAMED.into() } else { rungs().collect() };
        let index = levels.iter().position(|&level| level == self.level)?;
        levels.get(index.checked_add_signed(steps)?).copied()
    }

    /// These settings with the seed of the next game.
    pub fn reseeded(self) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        Settings { seed: rng.random(), ..self }
    }

    /// These settings with the person playing `side`. Only a game against the computer is changed.
    pub fn playing(self, side: Side) -> Self {
        match self.seating {
            Seating::Versus(_) => Settings { seating: Seating::Versus(side), ..self },
            Seating::TwoPlayer | Seating::Watch => self,
        }
    }

    /// Whether a person plays `side`.
    pub fn is_human(self, side: Side) -> bool {
        self.seating == Seating::TwoPlayer || self.seating == Seating::Versus(side)
    }

    /// The side that the person plays, in a game against the computer.
    pub fn you(self) -> Option<Side> {
        if let Seating::Versus(side) = self.seating { Some(side) } else { None }
    }
}
