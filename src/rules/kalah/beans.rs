//! Counting the beans of a Kalah position.

use plyboard::{Kalah, Side};

/// The beans that are still in the holes of `position`.
pub fn in_holes(position: &Kalah) -> usize {
    let mut total = 0;
    for side in Side::BOTH {
        for hole in position.holes() {
            total += usize::from(position.beans(side, hole));
        }
    }
    total
}

/// The beans in the two pots of `position` together.
pub fn in_pots(position: &Kalah) -> usize {
    usize::from(position.pot(Side::First)) + usize::from(position.pot(Side::Second))
}
