//! Kalah moves and positions as text.

use std::fmt;
use std::str::FromStr;

use super::position::{Hole, Kalah, wrong_total};
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, number, read_turn};

impl Notation for Kalah {
    /// South moves first.
    fn side_name(&self, side: Side) -> &'static str {
        ["South", "North"][side as usize]
    }

    /// A move is its hole's number.
    fn write_move(&self, hole: Hole) -> String {
        hole.number().to_string()
    }

    /// Reads a hole's number, and checks that the hole exists and has beans.
    fn matching_moves(&self, text: &str) -> Result<Vec<Hole>, MoveError> {
        let holes = self.layout.holes;
        let Some(wanted) = number(text.trim()) else {
            let why =
                format!("{} is not a move: give a hole's number, 1 to {holes}", excerpt(text));
            return Err(MoveError::Malformed(why));
        };
        let cause = match self.holes().find(|hole| u32::from(hole.number()) == wanted) {
            _ if self.outcome().is_some() => "the game is over".into(),
            None => format!("there is no hole {wanted}: the holes are 1 to {holes}"),
            Some(hole) if self.beans(self.turn(), hole) == 0 => format!("hole {wanted} is empty"),
            Some(hole) => return Ok(vec![hole]),
        };
        Err(MoveError::Illegal(cause))
    }
}

impl FromStr for Kalah {
    type Err = SetupError;

    /// Reads the side to move, South's holes and pot, then North's: `S:4,4,4,0:4,4,4,0`.
    fn from_str(text: &str) -> Result<Self, SetupError> {
        let fields: Vec<_> = text.splitn(4, ':').map(str::trim).collect();
        let [turn, south, north] = fields[..] else {
            return Err(SetupError(format!(
                "{} should be the side to move, South's holes and pot, then North's, as in {}",
                excerpt(text),
                Kalah::default()
            )));
        };
        Kalah::from_beans(
            read_turn(turn, ["S", "N"])?,
            [&read_counts(south)?, &read_counts(north)?],
        )
    }
}

/// Reads numbers of beans with commas between them; there is always at least one.
fn read_counts(list: &str) -> Result<Vec<u8>, SetupError> {
    let count = |item: &str| match number(item.trim()) {
        Some(beans) => u8::try_from(beans).map_err(|_| wrong_total(beans)),
        None => Err(SetupError(format!("{} is not a number of beans", excerpt(item)))),
    };
    list.split(',').map(count).collect()
}

impl fmt::Display for Kalah {
    /// Writes the text that `from_str` reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["S", "N"][self.turn() as usize])?;
        for side in Side::BOTH {
            f.write_str(":")?;
            for hole in self.holes() {
                write!(f, "{},", self.beans(side, hole))?;
            }
            write!(f, "{}", self.pot(side))?;
        }
        Ok(())
    }
}
