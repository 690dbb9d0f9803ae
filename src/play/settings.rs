//! How a game is played, apart from its rules.

use plyboard::{Level, Side};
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
    /// The same settings with the seed of the next game.
    pub fn reseeded(self) -> Self {
        Settings { seed: Xoshiro256PlusPlus::seed_from_u64(self.seed).random(), ..self }
    }

    /// Whether a person plays `side`.
    pub fn is_human(self, side: Side) -> bool {
        self.seating == Seating::TwoPlayer || self.seating == Seating::Versus(side)
    }

    /// The side of the one person at the board.
    pub fn you(self) -> Option<Side> {
        if let Seating::Versus(side) = self.seating { Some(side) } else { None }
    }

    /// What a record calls the player of `side`.
    pub fn player_name(self, side: Side) -> String {
        if self.is_human(side) { "Player".into() } else { format!("plyboard {}", self.level) }
    }
}
