//! What a solver answers.

/// A result for one side. A better result compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The side loses.
    Loss,
    /// The game is drawn.
    Draw,
    /// The side wins.
    Win,
}

impl Verdict {
    /// The result of finishing `margin` ahead.
    pub const fn of_margin(margin: i32) -> Verdict {
        match margin {
            ..0 => Verdict::Loss,
            0 => Verdict::Draw,
            1.. => Verdict::Win,
        }
    }
}

/// A value under perfect play, for the side to move.
///
/// Values of one game compare by how good they are: a quicker win, a longer loss and a wider
/// margin are all greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exact {
    /// The margin; or, signed by the result, [`Exact::NOW`] less the plies.
    worth: i32,
    is_margin: bool,
}

impl Exact {
    /// The worth of a game that is already won; more than any count of plies.
    const NOW: i32 = 1 << 16;

    /// A result that comes after `plies` plies.
    pub(super) const fn after(verdict: Verdict, plies: u16) -> Exact {
        Exact { worth: (verdict as i32 - 1) * (Exact::NOW - plies as i32), is_margin: false }
    }

    /// A finish `margin` beans ahead.
    pub(super) const fn by(margin: i32) -> Exact {
        Exact { worth: margin, is_margin: true }
    }

    /// Win, draw or loss.
    pub const fn verdict(self) -> Verdict {
        Verdict::of_margin(self.worth)
    }

    /// In checkers, the plies to the end when the winner hurries and the loser delays; 0 for a draw.
    pub const fn plies(self) -> Option<u16> {
        match (self.is_margin, self.worth) {
            (true, _) => None,
            (false, 0) => Some(0),
            (false, worth) => Some((Exact::NOW - worth.abs()) as u16),
        }
    }

    /// In Kalah, the side's final beans minus its opponent's.
    pub const fn margin(self) -> Option<i32> {
        if self.is_margin { Some(self.worth) } else { None }
    }

    /// This value for whoever made the move that led here; `turned` if that is the other side.
    pub(super) const fn one_ply_earlier(self, turned: bool) -> Exact {
        let worth = if self.is_margin { self.worth } else { self.worth - self.worth.signum() };
        Exact { worth: if turned { -worth } else { worth }, ..self }
    }
}

/// What it would take to solve a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// A few milliseconds at most.
    Instant,
    /// A search, which may outlast any limit.
    Slow,
    /// More than the solver can do: it would answer [`Unsolved::TooLarge`].
    TooLarge,
}

/// Why a solver has no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// 6x6 and 8x8 checkers have too many positions.
    #[error("this board is too large to solve")]
    TooLarge,
    /// The limit came first. The margin is proved to lie between these, both included.
    #[error("stopped with a margin proved between {at_least} and {at_most}")]
    Stopped {
        /// The least that the margin can be.
        at_least: i32,
        /// The most that the margin can be.
        at_most: i32,
    },
}

impl Unsolved {
    /// This answer for whoever made the move that led here; `turned` if that is the other side.
    pub(super) const fn one_ply_earlier(self, turned: bool) -> Unsolved {
        match self {
            Unsolved::Stopped { at_least, at_most } if turned => {
                Unsolved::Stopped { at_least: -at_most, at_most: -at_least }
            }
            same => same,
        }
    }
}
