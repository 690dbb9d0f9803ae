//! Who plays a game, and how well.

use plyboard::{Level, Side, Weights};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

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

/// Who plays, and how well the computer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub seating: Seating,
    pub seed: u64,
}

impl Default for Settings {
    /// The first side against `medium`.
    fn default() -> Self {
        Settings { level: Level::default(), seating: Seating::Versus(Side::First), seed: 0 }
    }
}

impl Settings {
    /// The named level above this one, if the computer plays and there is one.
    pub fn next_level(self) -> Option<Level> {
        let pair = Level::NAMED.windows(2).find(|pair| pair[0] == self.level)?;
        (self.seating != Seating::TwoPlayer).then_some(pair[1])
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
