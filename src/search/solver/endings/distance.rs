//! A result and the plies that it takes, in one byte.

use crate::search::solver::exact::{Exact, Verdict};

/// A result for the side to move, and the plies to the end. A better one compares as greater.
///
/// A win takes an odd number of plies and a loss an even number, so only half the plies need
/// storing. A win is 127 less that half, a loss is the negative of the same, and a draw is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(i8);

impl Distance {
    /// Neither side can force a win.
    pub const DRAW: Distance = Distance(0);
    /// The side to move has no move, and so has lost already.
    pub const LOST: Distance = Distance(-i8::MAX);

    /// The distance that a table stores as `byte`.
    #[inline]
    pub const fn from_byte(byte: u8) -> Distance {
        Distance(byte as i8)
    }

    /// The byte that a table stores for this distance.
    #[inline]
    pub const fn byte(self) -> u8 {
        self.0 as u8
    }

    /// The distance of a position whose moves lead to positions with the distances `reached`. With
    /// no move it is lost.
    #[inline]
    pub fn of_best_move(reached: impl Iterator<Item = Distance>) -> Distance {
        // Those distances are the opponent's, so the least is the best.
        match reached.min() {
            Some(worst_for_opponent) => worst_for_opponent.one_ply_earlier(),
            None => Distance::LOST,
        }
    }

    /// Whether the side to move wins, draws or loses.
    #[inline]
    pub const fn verdict(self) -> Verdict {
        Verdict::of_margin(self.0 as i32)
    }

    /// The plies to the end of the game, or 0 for a draw.
    #[inline]
    pub const fn plies(self) -> u16 {
        let half = (i8::MAX as u16).saturating_sub(self.0.unsigned_abs() as u16);
        match self.verdict() {
            Verdict::Win => 2 * half + 1,
            Verdict::Loss => 2 * half,
            Verdict::Draw => 0,
        }
    }

    /// The plies in which one side wins, or `None` if it does not. That side is the one to move if
    /// `is_mover`.
    pub fn plies_to_win(self, is_mover: bool) -> Option<u16> {
        let winning_verdict = if is_mover { Verdict::Win } else { Verdict::Loss };
        if self.verdict() == winning_verdict { Some(self.plies()) } else { None }
    }

    /// Turns a position's distance into that of the move that led to it, for the side that made the
    /// move.
    #[inline]
    pub const fn one_ply_earlier(self) -> Distance {
        // A win in 2n + 1 plies becomes a loss in 2n + 2, whose half is one more. A loss in 2n
        // becomes a win in 2n + 1, whose half is the same.
        if self.0 > 0 { Distance(1 - self.0) } else { Distance(self.0.saturating_neg()) }
    }

    /// This distance under a move limit: a draw, if it takes more than the `plies_left`.
    #[inline]
    pub fn within(self, plies_left: Option<u16>) -> Distance {
        let is_too_slow = plies_left.is_some_and(|plies_left| self.plies() > plies_left);
        if is_too_slow { Distance::DRAW } else { self }
    }

    /// This distance as a solver's answer.
    #[inline]
    pub const fn exact(self) -> Exact {
        Exact::in_plies(self.verdict(), self.plies())
    }
}
