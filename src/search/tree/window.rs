//! The window of an alpha-beta search.

use crate::core::Side;
use crate::search::score::Score;

/// The scores that can still change the move chosen at the root: those above alpha and below beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// What the maximiser is already sure of; `None` stands for minus infinity.
    pub fn alpha(self) -> Option<Score> {
        (self.alpha != -Score::UNBOUNDED).then_some(self.alpha)
    }

    /// What the minimiser is already sure of; `None` stands for infinity.
    pub fn beta(self) -> Option<Score> {
        (self.beta != Score::UNBOUNDED).then_some(self.beta)
    }

    /// The window once `mover` knows that it can get `score`.
    pub(super) fn narrowed(self, mover: Side, score: Score) -> Window {
        match mover {
            Side::First => Window { alpha: self.alpha.max(score), ..self },
            Side::Second => Window { beta: self.beta.min(score), ..self },
        }
    }
}
