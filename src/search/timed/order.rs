//! The order in which the timed search tries moves, learned from earlier cut-offs.

use crate::core::game::Side;
use crate::search::eval::Heuristics;

/// How well each move has done so far in this search.
pub struct Order {
    /// By side and slot: raised when the move causes a cut-off, lowered when it fails to.
    history: Vec<i32>,
    /// By ply: the slot of the last move to cause a cut-off there.
    killers: Vec<Option<usize>>,
}

/// History counts stay within this of zero.
const HISTORY_RANGE: i32 = 1 << 13;

impl Order {
    /// Nothing learned yet, for a search of up to `plies` plies.
    pub fn new<G: Heuristics>(plies: usize) -> Self {
        Order { history: vec![0; 2 * G::SLOTS], killers: vec![None; plies + 1] }
    }

    /// How early to try `mv`: the table's move, then promising moves, the killer, and the rest
    /// by their history.
    #[inline]
    pub fn rank<G: Heuristics>(
        &self,
        position: &G,
        mv: G::Move,
        ply: usize,
        hint: Option<usize>,
    ) -> i32 {
        let slot = position.slot(mv);
        if hint == Some(slot) {
            return i32::MAX;
        }
        let killer = i32::from(self.killers[ply] == Some(slot));
        (2 * position.promise(mv) + killer) * 2 * HISTORY_RANGE
            + self.history[index(position.turn(), slot)]
    }

    /// Learns that the last of the moves `tried` caused a cut-off at `depth`, and the others did not.
    #[inline]
    pub fn learn<G: Heuristics>(
        &mut self,
        position: &G,
        tried: &[G::Move],
        ply: usize,
        depth: i32,
    ) {
        let bonus = (depth * depth).min(HISTORY_RANGE / 16);
        for (place, &mv) in tried.iter().rev().enumerate() {
            let count = &mut self.history[index(position.turn(), position.slot(mv))];
            // Old evidence fades as new comes in, which also keeps the count in range.
            *count += if place == 0 { bonus } else { -bonus } - *count * bonus / HISTORY_RANGE;
        }
        self.killers[ply] = tried.last().map(|&mv| position.slot(mv));
    }
}

/// Where a side's move is counted.
#[inline]
fn index(side: Side, slot: usize) -> usize {
    2 * slot + side as usize
}
