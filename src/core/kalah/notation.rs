//! Kalah moves and positions as text.

use std::fmt;
use std::str::FromStr;

use super::position::{Hole, Kalah, wrong_total};
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, read_number, read_turn};

impl Notation for Kalah {
    /// The side's name: South, who moves first, or North.
    fn side_name(&self, side: Side) -> &'static str {
        match side {
            Side::First => "South",
            Side::Second => "North",
        }
    }

    /// Writes a move as the number of the hole that it sows.
    fn write_move(&self, hole: Hole) -> String {
        hole.number().to_string()
    }

    /// Reads `text` as a hole's number, and checks that the hole exists and has beans.
    fn matching_moves(&self, text: &str) -> Result<Vec<Hole>, MoveError> {
        let holes = self.layout.holes;
        let Some(number) = read_number(text.trim()) else {
            let text = excerpt(text);
            let message = format!("{text} is not a move: give a hole's number, 1 to {holes}");
            return Err(MoveError::Malformed(message));
        };
        if self.outcome().is_some() {
            return Err(MoveError::Illegal("the game is over".into()));
        }
        let Some(hole) = self.holes().find(|hole| u32::from(hole.number()) == number) else {
            let message = format!("there is no hole {number}: the holes are 1 to {holes}");
            return Err(MoveError::Illegal(message));
        };
        if self.beans(self.turn(), hole) == 0 {
            return Err(MoveError::Illegal(format!("hole {number} is empty")));
        }
        Ok(vec![hole])
    }
}

impl FromStr for Kalah {
    type Err = SetupError;

    /// Reads a position as the side to move, South's holes and pot, and then North's:
    /// `S:4,4,4,0:4,4,4,0`.
    fn from_str(text: &str) -> Result<Self, SetupError> {
        let fields: Vec<&str> = text.splitn(4, ':').map(str::trim).collect();
        let [turn, south, north] = fields[..] else {
            return Err(SetupError(format!(
                "{} should be the side to move, South's holes and pot, then North's, as in {}",
                excerpt(text),
                Kalah::default()
            )));
        };
        let turn = read_turn(turn, ["S", "N"])?;
        let south = read_bean_counts(south)?;
        let north = read_bean_counts(north)?;
        Kalah::from_beans(turn, [&south, &north])
    }
}

/// Reads one or more numbers of beans, with commas between them.
fn read_bean_counts(list: &str) -> Result<Vec<u8>, SetupError> {
    let mut counts = Vec::new();
    for item in list.split(',') {
        let Some(beans) = read_number(item.trim()) else {
            return Err(SetupError(format!("{} is not a number of beans", excerpt(item))));
        };
        counts.push(u8::try_from(beans).map_err(|_| wrong_total(beans))?);
    }
    Ok(counts)
}

impl fmt::Display for Kalah {
    /// Writes the position as the side to move, South's holes and pot, and then North's:
    /// `S:4,4,4,0:4,4,4,0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.turn() == Side::First { "S" } else { "N" })?;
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
