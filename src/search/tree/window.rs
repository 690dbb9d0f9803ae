//! The alpha-beta window.

use crate::core::game::Side;
use crate::search::score::{Bound, Score};

/// The scores that can still change the move chosen at the root: those above alpha and below beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    alpha: Score,
    beta: Score,
}

impl Window {
    /// The window of a search that knows nothing yet.
    pub(super) const OPEN: Window =
        Window { alpha: Score(-Score::INFINITY), beta: Score(Score::INFINITY) };

    /// What the maximiser is already sure of; `None` stands for minus infinity.
    pub fn alpha(self) -> Option<Score> {
        (self.alpha != Window::OPEN.alpha).then_some(self.alpha)
    }

    /// What the minimiser is already sure of; `None` stands for infinity.
    pub fn beta(self) -> Option<Score> {
        (self.beta != Window::OPEN.beta).then_some(self.beta)
    }

    /// The window once `mover` knows that it can get `score`.
    pub(super) fn narrowed(self, mover: Side, score: Score) -> Window {
        match mover {
            Side::First => Window { alpha: self.alpha.max(score), ..self },
            Side::Second => Window { beta: self.beta.min(score), ..self },
        }
    }

    /// Whether no score is left inside, so that the remaining moves cannot matter.
    pub(super) fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }

    /// What a search that began with this window proved by returning `score`.
    pub(super) fn bound(self, score: Score) -> Bound {
        Bound::of(score, self.alpha, self.beta)
    }
}
