//! Kalah moves and positions as text.

use std::fmt;
use std::str::FromStr;

use super::position::{Hole, Kalah};
use super::rows::Row;
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation, SetupError, excerpt, number};

/// The most beans in a position, so that any pit's count fits a byte.
const MOST_BEANS: u64 = 255;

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
            let text = excerpt(text);
            return Err(MoveError::Malformed(format!(
                "{text} is not a move: give a hole's number, 1 to {holes}"
            )));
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
        read_position(text)
    }
}

/// Reads a position, or says what is wrong with it.
fn read_position(text: &str) -> Result<Kalah, SetupError> {
    let fields: Vec<_> = text.splitn(4, ':').map(str::trim).collect();
    let [turn, south, north] = fields[..] else {
        return Err(SetupError(format!(
            "{} should be the side to move, South's holes and pot, then North's, as in {}",
            excerpt(text),
            Kalah::default()
        )));
    };
    let turn = match turn {
        "S" | "s" => Side::First,
        "N" | "n" => Side::Second,
        _ => {
            return Err(SetupError(format!(
                "the side to move must be S or N, not {}",
                excerpt(turn)
            )));
        }
    };
    let sides = [read_counts(south)?, read_counts(north)?];
    let [holes, north_holes] = [sides[0].len() - 1, sides[1].len() - 1];
    if holes != north_holes {
        return Err(SetupError(format!(
            "South has {holes} holes and North {north_holes}: they must be equal"
        )));
    }
    if !(1..=8).contains(&holes) {
        return Err(SetupError(format!("a side has 1 to 8 holes before its pot, not {holes}")));
    }
    let total: u64 = sides.iter().flatten().sum();
    if !(1..=MOST_BEANS).contains(&total) {
        return Err(SetupError(format!("a position has 1 to {MOST_BEANS} beans, not {total}")));
    }
    let row = |side: usize| sides[side][..holes].iter().rfold(0, |row: Row, n| row << 8 | n);
    let pot = |side: usize| sides[side][holes] as u8;
    Ok(Kalah::set_up(holes as u8, turn, [row(0), row(1)], [pot(0), pot(1)]))
}

/// Reads numbers with commas between them; there is always at least one.
fn read_counts(list: &str) -> Result<Vec<u64>, SetupError> {
    let count = |item: &str| {
        let beans = number(item.trim()).map(u64::from);
        beans.ok_or_else(|| SetupError(format!("{} is not a number of beans", excerpt(item))))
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
