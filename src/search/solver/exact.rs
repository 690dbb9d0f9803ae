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

    /// The result as a number: -1 for a loss, 0 for a draw and 1 for a win.
    const fn sign(self) -> i32 {
        match self {
            Verdict::Loss => -1,
            Verdict::Draw => 0,
            Verdict::Win => 1,
        }
    }

    /// The same result as the other side sees it: a win becomes a loss, and a loss a win.
    const fn for_opponent(self) -> Verdict {
        Verdict::of_margin(-self.sign())
    }
}

/// A value under perfect play, for the side to move.
///
/// Values of one game compare by how good they are: a quicker win, a longer loss and a wider
/// margin are all greater. A win whose length is not known comes below those whose length is, and
/// such a loss above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exact {
    /// A number that is greater for a better value, and 0 for a draw. The `measure` says how to
    /// read it.
    worth: i32,
    measure: Measure,
}

/// What a value knows besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Measure {
    /// Only the result is known. The worth is 1 for a win, and -1 for a loss.
    Nothing,
    /// The worth of a win is [`Exact::WON_NOW`] less its plies, and that of a loss is the negative.
    Plies,
    /// The worth is the final margin.
    Margin,
}

impl Exact {
    /// The worth of a game that is already won. It is more than any count of plies.
    const WON_NOW: i32 = 1 << 16;

    /// A checkers draw that rests on a proof rather than on a table.
    pub(crate) const PROVED_DRAW: Exact = Exact::proved(Verdict::Draw);

    /// The value of a game that ends with `verdict` after `plies` plies.
    pub(super) const fn in_plies(verdict: Verdict, plies: u16) -> Exact {
        let worth = verdict.sign() * (Exact::WON_NOW - plies as i32);
        Exact { worth, measure: Measure::Plies }
    }

    /// The value of a game that the side finishes `margin` beans ahead.
    #[doc(hidden)]
    pub const fn by_margin(margin: i32) -> Exact {
        Exact { worth: margin, measure: Measure::Margin }
    }

    /// The value of a game whose result is proved, with no count of the plies that it takes.
    pub(super) const fn proved(verdict: Verdict) -> Exact {
        Exact { worth: verdict.sign(), measure: Measure::Nothing }
    }

    /// Whether this value is a win, a draw or a loss.
    pub const fn verdict(self) -> Verdict {
        Verdict::of_margin(self.worth)
    }

    /// In checkers, the plies to the end when the winner hurries and the loser delays; 0 for a
    /// draw. On 6x6 and 8x8 it is `None` where only the result is proved.
    pub const fn plies(self) -> Option<u16> {
        match self.measure {
            Measure::Plies if self.worth == 0 => Some(0),
            Measure::Plies => Some((Exact::WON_NOW - self.worth.abs()) as u16),
            Measure::Nothing | Measure::Margin => None,
        }
    }

    /// In Kalah, the side's final beans minus its opponent's.
    pub const fn margin(self) -> Option<i32> {
        if matches!(self.measure, Measure::Margin) { Some(self.worth) } else { None }
    }

    /// Turns a position's value into that of the move that led to it, for the side that made the
    /// move. `turn_passed` is false if that side is to move again.
    pub(super) const fn one_ply_earlier(self, turn_passed: bool) -> Exact {
        let mut worth = self.worth;
        if matches!(self.measure, Measure::Plies) {
            // A win or a loss is one ply further off, which brings its worth one nearer to zero.
            worth -= worth.signum();
        }
        if turn_passed {
            worth = -worth;
        }
        Exact { worth, measure: self.measure }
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
    /// There are too many positions: 8x8 checkers far from its end, or a larger board under
    /// rules that have no endgame tables.
    #[error("this position is too large to solve")]
    TooLarge,
    /// The limit ended the solving of a Kalah position. Its margin is proved to lie between these,
    /// both included.
    #[error(
        "the solver was stopped early, and proved only that the mover's final lead is between {at_least} and {at_most} beans"
    )]
    Stopped {
        /// The least that the margin can be.
        at_least: i32,
        /// The most that the margin can be.
        at_most: i32,
    },
    /// A checkers position was not proved in time. Its result lies between these, both included.
    #[error("the solver was stopped before it had proved the result")]
    Open {
        /// The worst that the result can be.
        at_least: Verdict,
        /// The best that the result can be.
        at_most: Verdict,
    },
}

impl Unsolved {
    /// Turns the bounds on a position's value into those on the move that led to it, for the side
    /// that made the move. `turn_passed` is false if that side is to move again.
    pub(super) const fn one_ply_earlier(self, turn_passed: bool) -> Unsolved {
        if !turn_passed {
            return self;
        }
        match self {
            Unsolved::Stopped { at_least, at_most } => {
                Unsolved::Stopped { at_least: -at_most, at_most: -at_least }
            }
            Unsolved::Open { at_least, at_most } => Unsolved::Open {
                at_least: at_most.for_opponent(),
                at_most: at_least.for_opponent(),
            },
            Unsolved::TooLarge => Unsolved::TooLarge,
        }
    }
}
