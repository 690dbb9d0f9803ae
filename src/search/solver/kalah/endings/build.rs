//! Filling the table of Kalah's endings, in an order that puts each position after all that it can lead to.
//!
//! A move either takes beans out of play, or stays within the mover's row and lowers that row's number.
//! So the positions with fewer beans come first. Among those with equally many, each *split* of the beans
//! between the two rows stands alone, and goes through its rows by their numbers.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use zerocopy::FromBytes;

use super::moves::Moves;
use super::numbering::{Numbering, RowNumber};
use crate::core::kalah::rows::Layout;
use crate::search::limit::Limit;
use crate::search::team::Team;

/// The number of the row that has no beans.
const EMPTY_ROW: RowNumber = 0;

/// A table that is being filled, by any number of threads.
struct Builder<'a> {
    moves: Moves,
    starts: &'a [u32],
    shares: &'a [AtomicU8],
}

/// Fills in the `shares` of all the positions under `layout` that have up to `most` beans in play, unless
/// `limit` comes first. `starts` says where each row's stretch begins.
///
/// This is dynamic programming, which works each position out once: O(p h) time for p positions and h
/// holes. Beside the table it takes O(r h) space for r rows.
pub fn fill(
    shares: &mut [u8],
    starts: &[u32],
    layout: Layout,
    most: usize,
    team: &Team,
    limit: &Limit,
) {
    let shares = <[AtomicU8]>::mut_from_bytes(shares).expect("any bytes can be shared as bytes");
    let builder = Builder { moves: Moves::new(layout, most), starts, shares };
    let numbering = Numbering::new(layout.holes);
    let rows_with = |beans| numbering.count_below(beans)..numbering.count_below(beans + 1);
    for beans in 0..=most {
        // Each thread takes the next split that is left. The even ones are the largest, and go first.
        let splits_taken = AtomicUsize::new(0);
        let work = || {
            while let Some(fewer) = (beans / 2).checked_sub(splits_taken.fetch_add(1, Relaxed)) {
                builder.fill_split(rows_with(fewer), rows_with(beans - fewer), beans as u8, limit);
            }
        };
        team.run(work, work);
    }
}

impl Builder<'_> {
    /// Fills in each position that has one of the `lighter` rows and one of the `heavier`, with either
    /// side to move. Such a position has this many `beans` in play.
    fn fill_split(
        &self,
        lighter: Range<RowNumber>,
        heavier: Range<RowNumber>,
        beans: u8,
        limit: &Limit,
    ) {
        for one in lighter {
            if limit.is_over() {
                return;
            }
            // In an even split both rows come from one range, and the lower ones have been done.
            for other in heavier.start.max(one)..heavier.end {
                self.fill_position(one, other, beans);
                self.fill_position(other, one, beans);
            }
        }
    }

    /// Fills in the share of the mover, whose row is `own`, against the `enemy` row. The two have this
    /// many `beans`.
    #[inline(always)]
    fn fill_position(&self, own: RowNumber, enemy: RowNumber, beans: u8) {
        if enemy == EMPTY_ROW {
            // The game is over, and the mover keeps its beans.
            return self.cell(own, enemy).store(beans, Relaxed);
        }
        let mut best = 0;
        for mv in self.moves.of(own) {
            let effect = self.moves.effect(mv, enemy);
            let own_after = mv.rows_after[usize::from(effect.captures)];
            let share = if mv.potted_before_next > 0 {
                mv.potted_before_next + self.cell(own_after, effect.row_after).load(Relaxed)
            } else {
                beans - self.cell(effect.row_after, own_after).load(Relaxed)
            };
            best = best.max(share);
        }
        self.cell(own, enemy).store(best, Relaxed);
    }

    /// The cell for the share of the mover, whose row is `own`, against the `enemy` row.
    #[inline(always)]
    fn cell(&self, own: RowNumber, enemy: RowNumber) -> &AtomicU8 {
        &self.shares[(self.starts[own as usize] + enemy) as usize]
    }
}
