//! How a game is played, apart from its rules.

use anyhow::Context;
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

/// How the next game differs from the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    Same,
    Swapped,
    Harder,
}

impl Settings {
    /// The named level above this one, if the computer plays and there is one.
    pub fn next_level(self) -> Option<Level> {
        let above = Level::NAMED.windows(2).find(|pair| pair[0] == self.level);
        above.map(|pair| pair[1]).filter(|_| self.seating != Seating::TwoPlayer)
    }

    /// The settings of a rematch.
    pub fn for_rematch(self, how: Rematch) -> anyhow::Result<Self> {
        let next = self.reseeded();
        Ok(match (how, self.you()) {
            (Rematch::Swapped, Some(side)) => {
                Settings { seating: Seating::Versus(side.other()), ..next }
            }
            (Rematch::Harder, _) => Settings {
                level: self.next_level().context("there is no level above this one")?,
                ..next
            },
            _ => next,
        })
    }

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
