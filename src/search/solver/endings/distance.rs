//! A result and its distance, in one byte.

use crate::search::solver::exact::{Exact, Verdict};

/// A result for the side to move, and the plies to the end. A better one compares as greater.
///
/// A win takes an odd number of plies and a loss an even number, so half the plies is all that
/// needs storing: 127 less that for a win, the negative for a loss, and 0 for a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(i8);

impl Distance {
    /// Neither side can force a win.
    pub const DRAW: Distance = Distance(0);
    /// The side to move has no move.
    pub const LOST: Distance = Distance(-i8::MAX);

    /// The distance that a table stores as `byte`.
    #[inline]
    pub const fn from_byte(byte: u8) -> Distance {
        Distance(byte as i8)
    }

    /// The byte that a table stores.
    #[inline]
    pub const fn byte(self) -> u8 {
        self.0 as u8
    }

    /// Win, draw or loss.
    #[inline]
    pub const fn verdict(self) -> Verdict {
        Verdict::of_margin(self.0 as i32)
    }

    /// The plies to the end; 0 for a draw.
    #[inline]
    pub const fn plies(self) -> u16 {
        let moves = (i8::MAX as u16).saturating_sub(self.0.unsigned_abs() as u16);
        if self.0 == 0 { 0 } else { 2 * moves + (self.0 > 0) as u16 }
    }

    /// The plies in which a side wins, if it does; `is_mover` if that is the side to move.
    pub fn plies_to_win(self, is_mover: bool) -> Option<u16> {
        let won = if is_mover { Verdict::Win } else { Verdict::Loss };
        (self.verdict() == won).then_some(self.plies())
    }

    /// This distance for the side whose move led here.
    #[inline]
    pub const fn one_ply_earlier(self) -> Distance {
        Distance(((self.0 > 0) as i8).saturating_sub(self.0))
    }

    /// This distance with only `left` plies to play, if they are limited.
    #[inline]
    pub fn within(self, left: Option<u16>) -> Distance {
        if left.is_some_and(|left| self.plies() > left) { Distance::DRAW } else { self }
    }

    /// This distance as a solver's answer.
    #[inline]
    pub const fn exact(self) -> Exact {
        Exact::after(self.verdict(), self.plies())
    }
}
