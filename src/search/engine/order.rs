//! The order in which the engine tries moves.
//!
//! Alpha-beta is quickest when the first move that it tries is good enough to make the others
//! irrelevant, which is called a *cut-off*. A move that caused cut-offs in some positions is likely
//! to do so in others, so each move has a tally of how it has done. This is Jonathan Schaeffer's
//! history heuristic.

use crate::search::evaluate::Evaluate;
use crate::search::tuning::{SLOTS, Tuning};

/// The rank of the move that the transposition table gives as best. No other rank is as high.
pub const TABLE_MOVE_RANK: i32 = i32::MAX;

/// Every tally stays within this of zero.
const LARGEST_TALLY: i32 = 1 << 13;
/// The most that one cut-off adds to a tally.
const LARGEST_BONUS: i32 = LARGEST_TALLY / 16;
/// What each point of a move's priority adds to its rank: as much as any two tallies can differ by.
const RANK_PER_PRIORITY: i32 = 2 * LARGEST_TALLY;

/// How well each move has done so far in one search.
pub struct MoveOrder {
    /// A tally for each move of each side. It rises when the move causes a cut-off, and falls when
    /// the move was tried in vain before another caused one.
    tallies: Vec<i32>,
}

impl MoveOrder {
    /// A move order with every tally at zero.
    pub fn new() -> Self {
        MoveOrder { tallies: vec![0; 2 * SLOTS] }
    }

    /// How early to try `mv`: the higher its rank, the sooner. The move in `table_slot` comes
    /// first, then moves with a priority, such as captures, and then the rest by their tallies.
    #[inline]
    pub fn rank<G: Evaluate>(&self, position: &G, mv: G::Move, table_slot: Option<usize>) -> i32 {
        let slot = G::tuning().slot(position, mv);
        if table_slot == Some(slot) {
            return TABLE_MOVE_RANK;
        }
        let priority = i32::from(position.priority(mv));
        priority * RANK_PER_PRIORITY + self.tallies[tally_index(position, slot)]
    }

    /// Records that `mv` caused a cut-off with `depth` plies left, after the `failed` moves had
    /// not.
    #[inline]
    pub fn record_cut_off<G: Evaluate>(
        &mut self,
        position: &G,
        mv: G::Move,
        failed: &[G::Move],
        depth: i32,
    ) {
        // A cut-off far from the leaves saves more work, so it counts for more.
        let bonus = (depth * depth).min(LARGEST_BONUS);
        self.change_tally(position, mv, bonus);
        for &failed_move in failed.iter().rev() {
            self.change_tally(position, failed_move, -bonus);
        }
    }

    /// Adds `change` to the tally of `mv`. The old tally fades a little too, which keeps it in
    /// range.
    #[inline]
    fn change_tally<G: Evaluate>(&mut self, position: &G, mv: G::Move, change: i32) {
        let slot = G::tuning().slot(position, mv);
        let tally = &mut self.tallies[tally_index(position, slot)];
        let faded = *tally * change.abs() / LARGEST_TALLY;
        *tally += change - faded;
    }
}

/// Where the tally is kept of the move with this `slot`, for the side to move in `position`.
#[inline]
fn tally_index<G: Evaluate>(position: &G, slot: usize) -> usize {
    2 * slot + position.turn() as usize
}
