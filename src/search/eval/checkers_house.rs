//! The checkers evaluation under the house rules that change what pieces are worth: flying kings
//! and giveaway.
//!
//! Each starts from the usual terms, under the same names, so a person's own weights still apply.

use super::checkers_fast::fast_terms;
use crate::core::{BoardSize, Checkers};

/// What each of the nine terms counts for with flying kings, in percent of the usual. A flying king is
/// worth about three men, so the race to crown matters more. It need not come near to capture.
const FLYING_KINGS: [i32; 9] = [100, 200, 100, 100, 100, 100, 300, 100, 0];

/// What each of the nine terms counts for in giveaway, in percent of the usual. Matches chose these; see
/// docs/measurements.md.
///
/// Men are a burden, but a king hardly is: it has many moves, and whoever runs out of harmless moves
/// has to start capturing. For the same reason it pays to keep room to move.
const GIVEAWAY: [i32; 9] = [-100, -15, -300, 200, 400, -75, -100, 0, 0];

/// The points of the nine terms of `position`, under house rules and these `weights`.
#[inline(never)]
fn house_terms(position: &Checkers, weights: [i32; 9]) -> [i32; 9] {
    let rules = position.rules();
    let percents = if rules.is_giveaway() {
        GIVEAWAY
    } else if rules.size() == BoardSize::Four {
        // No diagonal here is long enough for flying to be worth much.
        [100; 9]
    } else {
        FLYING_KINGS
    };
    let scaled = std::array::from_fn(|term| weights[term] * percents[term] / 100);
    fast_terms(position, scaled)
}

/// Whether the five plain terms are the whole evaluation of `position`, as they are on 4x4 but in
/// giveaway.
#[inline]
pub fn has_plain_terms(position: &Checkers) -> bool {
    position.rules().size() == BoardSize::Four && !position.rules().is_giveaway()
}

/// The points of all nine terms under `weights`, by the code that suits the rules of `position`.
#[inline(always)]
pub fn nine_terms(position: &Checkers, weights: [i32; 9]) -> [i32; 9] {
    if position.rules().has_house_values() {
        house_terms(position, weights)
    } else {
        fast_terms(position, weights)
    }
}
