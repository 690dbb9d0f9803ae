//! The window of an alpha-beta search: the range of values that could still change a decision.

use crate::search::score::Bound;

/// The values between `alpha` and `beta`, both left out, for the side to move.
#[derive(Clone, Copy)]
pub struct Window {
    /// The mover is already sure of this much, by another choice.
    pub alpha: i32,
    /// The opponent would not allow this much, as it has a better choice earlier on.
    pub beta: i32,
}

impl Window {
    /// A *null window*, which has no value inside it. A search with it is cheap, and only finds out
    /// whether the value is above `alpha`.
    #[inline]
    pub fn null(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Whether this is a null window, with no value inside it.
    #[inline]
    pub fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// Whether `value` is inside the window. A search's result is exact only if it is.
    #[inline]
    pub fn contains(self, value: i32) -> bool {
        self.alpha < value && value < self.beta
    }

    /// The same window as the other side sees it.
    #[inline]
    pub fn negated(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// The window that is left once the mover has found a move worth `value`.
    #[inline]
    pub fn raised_to(self, value: i32) -> Window {
        Window { alpha: self.alpha.max(value), beta: self.beta }
    }

    /// Whether a search with this window that returned `value` found the true value, or a bound on
    /// it.
    #[inline]
    pub fn bound_of(self, value: i32) -> Bound {
        Bound::of(value, self.alpha, self.beta)
    }
}
