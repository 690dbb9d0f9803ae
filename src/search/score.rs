//! What a position is worth.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use crate::core::Side;

/// A position's worth to the first mover, who maximises it while the second minimises it.
///
/// In checkers a man is 100, and a forced win is 30,000 less the plies that it takes. In Kalah a
/// bean is 1, and a finished game scores its final margin. Sums stop at 30,000 either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The points for a game that is already won.
    pub(crate) const WIN: i32 = 30_000;
    /// Anything further from zero than this is a forced win; no evaluation comes near it.
    pub(crate) const DECIDED: i32 = Score::WIN - 1_000;
    /// A number of points that is further from zero than any score.
    pub(crate) const INFINITY: i32 = Score::WIN + 1;
    /// Infinity as a score: where alpha and beta start.
    pub(crate) const UNBOUNDED: Score = Score(Score::INFINITY);

    /// A score of `points`, brought within 30,000 of zero.
    pub fn new(points: i32) -> Score {
        Score(points.clamp(-Score::WIN, Score::WIN))
    }

    /// The score as a number.
    pub const fn points(self) -> i32 {
        self.0
    }

    /// If this score stands for a forced win: the winner, and how many plies the win is from the
    /// searched position.
    pub const fn forced_win(self) -> Option<(Side, u16)> {
        if self.0.abs() <= Score::DECIDED {
            return None;
        }
        let winner = if self.0 > 0 { Side::First } else { Side::Second };
        let plies = Score::WIN - self.0.abs();
        Some((winner, plies as u16))
    }

    /// The score of a win for `winner` that is `plies` from the root. A nearer win scores higher,
    /// or the computer could put off winning until the game was drawn.
    pub(crate) const fn win(winner: Side, plies: usize) -> Score {
        Score(winner.sign() * (Score::WIN - plies as i32))
    }
}

impl From<i32> for Score {
    /// A score of `points`, brought into range as by [`Score::new`].
    fn from(points: i32) -> Score {
        Score::new(points)
    }
}

impl Add for Score {
    type Output = Score;

    /// The sum of two scores, kept within 30,000 of zero.
    fn add(self, other: Score) -> Score {
        Score::new(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Score;

    /// The difference of two scores, kept within 30,000 of zero.
    fn sub(self, other: Score) -> Score {
        self + -other
    }
}

impl Neg for Score {
    type Output = Score;

    /// The score that gives the other side the same lead.
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Sum for Score {
    /// Adds up the points of all the `scores`.
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score(0), Add::add)
    }
}

impl fmt::Display for Score {
    /// Writes the score as a number, with its sign unless it is zero.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = if self.0 == 0 { "0".to_owned() } else { format!("{:+}", self.0) };
        f.pad(&text)
    }
}

/// How a searched score relates to the true minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is the score.
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

impl Bound {
    /// Whether `score` is exact or a bound, if it came from a search that began with this `alpha`
    /// and `beta`.
    #[inline]
    pub(crate) fn of<T: Ord>(score: T, alpha: T, beta: T) -> Bound {
        if score <= alpha {
            Bound::Upper
        } else if score >= beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }
}
