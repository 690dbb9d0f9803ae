//! The table of Kalah's endings: the mover's share in every position with few beans in play.
//!
//! About half of the positions in a long proof are such endings. Working a position out for the table is
//! some twenty times quicker than searching it, so the solver builds the table first.
//!
//! The table is one array, with a byte for each position. The mover's row picks a stretch of the array,
//! and the opponent's row picks a byte in that stretch.

mod build;
mod moves;
mod numbering;

use memmap2::MmapMut;

use super::memory;
use crate::core::kalah::rows::{self, Layout, Rows};
use crate::search::limit::Limit;
use crate::search::team::Team;
use numbering::{MOST_BEANS, Numbering, choose};

/// The most positions in a table, which then takes 128 MiB.
const MOST_POSITIONS: u64 = 1 << 27;

/// The mover's share in every position that has up to some number of beans in play.
pub struct Endings {
    /// The most beans in play in a position of the table.
    pub beans: i32,
    numbering: Numbering,
    /// For each row that the mover may have, the index at which its stretch starts.
    starts: Vec<u32>,
    shares: MmapMut,
}

/// The most beans for which a table under `layout` has no more than this many `positions`.
pub fn beans_for(layout: Layout, positions: u64) -> i32 {
    let holes = 2 * usize::from(layout.holes);
    let fits = |beans: &usize| choose(beans + holes, holes) as u64 <= positions.min(MOST_POSITIONS);
    (0..=MOST_BEANS).take_while(fits).last().unwrap_or(0) as i32
}

impl Endings {
    /// Builds the table for up to this many `beans` under `layout`, on the threads of `team`. There is
    /// none if `limit` comes first, or memory is short.
    pub fn build(layout: Layout, beans: i32, team: &Team, limit: &Limit) -> Option<Endings> {
        let numbering = Numbering::new(layout.holes);
        let most = beans as usize;
        let mut starts = Vec::new();
        let mut length = 0;
        for row in numbering.rows(most) {
            starts.push(length);
            let left_for_opponent = most - usize::from(rows::total(row));
            length += numbering.count_below(left_for_opponent + 1);
        }
        let mut shares = memory::zeroed(length as usize)?;
        build::fill(&mut shares, &starts, layout, most, team, limit);
        if limit.is_over() { None } else { Some(Endings { beans, numbering, starts, shares }) }
    }

    /// The index of `rows` in this table, which must have room for their beans.
    #[inline(always)]
    pub fn index(&self, rows: Rows) -> usize {
        let start = self.starts[self.numbering.number(rows.own) as usize];
        (start + self.numbering.number(rows.enemy)) as usize
    }

    /// Asks the processor to start fetching the share at `index`, so that a later look-up need not wait.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(&self.shares[..], index);
    }

    /// The mover's share in the position at `index`.
    #[inline(always)]
    pub fn share(&self, index: usize) -> i32 {
        i32::from(self.shares[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::solver::kalah::child::Child;

    #[test]
    fn every_share_is_the_best_of_those_after_its_moves() {
        // With few holes, the beans go round the board more than once.
        for (holes, beans) in [(1, 20), (2, 16), (3, 11), (6, 9), (8, 5)] {
            for empty_capture in [false, true] {
                let layout = Layout { holes, empty_capture };
                let table = Endings::build(layout, beans, &Team::of(2), &Limit::default()).unwrap();
                let share = |rows| table.share(table.index(rows));
                for own in table.numbering.rows(beans as usize) {
                    for enemy in
                        table.numbering.rows(beans as usize - usize::from(rows::total(own)))
                    {
                        let rows = Rows { own, enemy };
                        let children = rows::filled(own).map(|hole| Child::new(rows, hole, layout));
                        let best = children
                            .map(|child| child.movers_share(share(child.rows), rows.total()))
                            .max();
                        let expected =
                            if rows.is_over() { rows::total(own).into() } else { best.unwrap() };
                        assert_eq!(share(rows), expected, "{rows:x?} under {layout:?}");
                    }
                }
            }
        }
    }
}
