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
    /// Alpha: the score that the maximiser is already sure of. `None` stands for minus infinity.
    pub fn alpha(self) -> Option<Score> {
        if self.alpha == -Score::UNBOUNDED { None } else { Some(self.alpha) }
    }

    /// Beta: the score that the minimiser is already sure of. `None` stands for infinity.
    pub fn beta(self) -> Option<Score> {
        if self.beta == Score::UNBOUNDED { None } else { Some(self.beta) }
    }

    /// This window once `mover` knows that it can get `score`: the first side raises alpha, and the
    /// second lowers beta.
    pub(super) fn narrowed(self, mover: Side, score: Score) -> Window {
        match mover {
            Side::First => Window { alpha: self.alpha.max(score), ..self },
            Side::Second => Window { beta: self.beta.min(score), ..self },
        }
    }
}
