//! The order in which the engine tries moves, learned from earlier cut-offs.

use crate::core::Side;
use crate::search::evaluate::Evaluate;
use crate::search::tuning::{SLOTS, Tuning};

/// How well each move has done so far in this search.
pub struct Order {
    /// By side and slot: raised when the move causes a cut-off, lowered when it fails to.
    history: Vec<i32>,
}

/// History counts stay within this of zero.
const HISTORY_RANGE: i32 = 1 << 13;

impl Order {
    /// Nothing learned yet.
    pub fn new() -> Self {
        Order { history: vec![0; 2 * SLOTS] }
    }

    /// How early to try `mv`: the table's move, then moves with a priority, and the rest by their
    /// history.
    #[inline]
    pub fn rank<G: Evaluate>(&self, position: &G, mv: G::Move, hint: Option<usize>) -> i32 {
        let slot = G::tuning().slot(position, mv);
        if hint == Some(slot) {
            return i32::MAX;
        }
        i32::from(position.priority(mv)) * 2 * HISTORY_RANGE
            + self.history[index(position.turn(), slot)]
    }

    /// Learns that the last of the moves `tried` caused a cut-off at `depth`, and the others did not.
    #[inline]
    pub fn learn<G: Evaluate>(&mut self, position: &G, tried: &[G::Move], depth: i32) {
        let bonus = (depth * depth).min(HISTORY_RANGE / 16);
        for (place, &mv) in tried.iter().rev().enumerate() {
            let count = &mut self.history[index(position.turn(), G::tuning().slot(position, mv))];
            // Old evidence fades as new comes in, which also keeps the count in range.
            *count += if place == 0 { bonus } else { -bonus } - *count * bonus / HISTORY_RANGE;
        }
    }
}

/// Where a side's move is counted.
#[inline]
fn index(side: Side, slot: usize) -> usize {
    2 * slot + side as usize
}
