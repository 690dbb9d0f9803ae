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

    /// The same result for the other side.
    const fn turned(self) -> Verdict {
        Verdict::of_margin(1 - self as i32)
    }
}

/// A value under perfect play, for the side to move.
///
/// Values of one game compare by how good they are: a quicker win, a longer loss and a wider
/// margin are all greater. A win whose length is not known comes below those whose length is, and
/// such a loss above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exact {
    /// The margin; or, signed by the result, [`Exact::NOW`] less the plies, or else 1.
    worth: i32,
    measure: Measure,
}

/// What a value knows besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Measure {
    Nothing,
    Plies,
    Margin,
}

impl Exact {
    /// The worth of a game that is already won; more than any count of plies.
    const NOW: i32 = 1 << 16;

    /// A checkers draw that rests on a proof rather than on a table.
    pub(crate) const PROVED_DRAW: Exact = Exact::proved(Verdict::Draw);

    /// A result that comes after `plies` plies.
    pub(super) const fn after(verdict: Verdict, plies: u16) -> Exact {
        Exact { worth: (verdict as i32 - 1) * (Exact::NOW - plies as i32), measure: Measure::Plies }
    }

    /// A finish `margin` beans ahead.
    pub(super) const fn by(margin: i32) -> Exact {
        Exact { worth: margin, measure: Measure::Margin }
    }

    /// A result that is proved, with no count of the plies that it takes.
    pub(super) const fn proved(verdict: Verdict) -> Exact {
        Exact { worth: verdict as i32 - 1, measure: Measure::Nothing }
    }

    /// Win, draw or loss.
    pub const fn verdict(self) -> Verdict {
        Verdict::of_margin(self.worth)
    }

    /// In checkers, the plies to the end when the winner hurries and the loser delays; 0 for a draw.
    /// On 6x6 and 8x8 it is `None` where only the result is proved.
    pub const fn plies(self) -> Option<u16> {
        match (self.measure, self.worth) {
            (Measure::Plies, 0) => Some(0),
            (Measure::Plies, worth) => Some((Exact::NOW - worth.abs()) as u16),
            _ => None,
        }
    }

    /// In Kalah, the side's final beans minus its opponent's.
    pub const fn margin(self) -> Option<i32> {
        if matches!(self.measure, Measure::Margin) { Some(self.worth) } else { None }
    }

    /// This value for whoever made the move that led here; `turned` if that is the other side.
    pub(super) const fn one_ply_earlier(self, turned: bool) -> Exact {
        let is_counted = matches!(self.measure, Measure::Plies);
        let worth = if is_counted { self.worth - self.worth.signum() } else { self.worth };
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
    /// More than the solver will try: it would answer [`Unsolved::TooLarge`].
    TooLarge,
}

/// Why a solver has no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// There are too many positions: 8x8 checkers far from its end, or a larger board with
    /// optional captures.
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
    /// A checkers position was not proved in time. Its result lies between these, both included.
    #[error("stopped before the result was proved")]
    Open {
        /// The worst that the result can be.
        at_least: Verdict,
        /// The best that the result can be.
        at_most: Verdict,
    },
}

impl Unsolved {
    /// This answer for whoever made the move that led here; `turned` if that is the other side.
    pub(super) const fn one_ply_earlier(self, turned: bool) -> Unsolved {
        match self {
            Unsolved::Stopped { at_least, at_most } if turned => {
                Unsolved::Stopped { at_least: -at_most, at_most: -at_least }
            }
            Unsolved::Open { at_least, at_most } if turned => {
                Unsolved::Open { at_least: at_most.turned(), at_most: at_least.turned() }
            }
            same => same,
        }
    }
}
