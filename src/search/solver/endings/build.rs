//! Building an endgame table from the smaller ones, one group of positions at a time.
//!
//! A capture leads to a smaller table. Men never go back, so a man's step leads to a group whose
//! men are further on, and those are solved first. Each group is thus solved alone, and fits in the
//! processor's cache.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layout::Layout;
use super::piece_sets::PieceSets;
use super::retrograde::Retrograde;
use super::seed::Seeder;
use super::slice::{Group, Slice};
use super::table::{Table, TableError, all_draws};
use crate::core::{Bitboard, Checkers, CheckersMove, Side};
use crate::search::limit::{Meter, Searched, Stopped};

/// Builds the table of `layout` in memory, from all the `smaller` ones. It adds to `done` as it
/// finishes entries.
pub fn build_table(
    layout: Layout,
    smaller: &[&Table],
    meter: &mut Meter,
    done: &AtomicUsize,
) -> Result<Table, TableError> {
    Table::filled(layout, |layout, entries| {
        let builder = SliceBuilder::new(layout, smaller, done);
        for first in layout.pairs() {
            let entries_after_crowning = |slice: Slice| match slice.after_crowning() {
                Some(next) => &entries[layout.slice_range(next)],
                None => &[],
            };
            let crowned: Vec<&[u8]> =
                first.pair().into_iter().map(entries_after_crowning).collect();
            let built = builder.build_pair(first, &crowned, meter)?;
            for (slice, slice_entries) in first.pair().into_iter().zip(built) {
                entries[layout.slice_range(slice)].copy_from_slice(&slice_entries);
            }
        }
        Ok(())
    })
}

/// What is needed to build any slice of one table.
pub struct SliceBuilder<'a> {
    layout: &'a Layout,
    /// The tables from two pieces up to one fewer than this one has.
    smaller: &'a [&'a Table],
    /// The sets of each number of pieces.
    sets: Vec<PieceSets>,
    /// How many entries are finished.
    done: &'a AtomicUsize,
}

impl<'a> SliceBuilder<'a> {
    /// Prepares to build slices of the table of `layout`, from all the `smaller` tables. It will
    /// add to `done` as it finishes entries.
    pub fn new(layout: &'a Layout, smaller: &'a [&'a Table], done: &'a AtomicUsize) -> Self {
        let sets = (0..layout.pieces).map(|count| PieceSets::new(layout, count)).collect();
        SliceBuilder { layout, smaller, sets, done }
    }

    /// Builds the entries of each slice of `first.pair()`. `crowned` has, in the same order, the
    /// entries of the slice that a crowning leads to from each.
    ///
    /// Working backward from the end visits each position and move once, where a search from each
    /// position would repeat itself: O(n + e) time for n positions and e moves, and O(n) space.
    pub fn build_pair(
        &self,
        first: Slice,
        crowned: &[&[u8]],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u8>>, TableError> {
        let layout = self.layout;
        let mut pair = PairInProgress::new(self, first, crowned)?;
        // With the same material on both sides, a group and its swapped group are in the same
        // slice. They are solved together, so only half of the groups need a visit.
        let is_symmetric = first.own == first.enemy;
        // A higher rank has its men further on, so the ranks go down.
        for own_men_rank in (0..layout.men_sets(first.own.men)).rev() {
            let enemy_ranks =
                if is_symmetric { own_men_rank + 1 } else { layout.men_sets(first.enemy.men) };
            for enemy_men_rank in (0..enemy_ranks).rev() {
                let group = Group { slice: first, own_men_rank, enemy_men_rank };
                pair.solve(group, meter).map_err(|Stopped| TableError::Stopped)?;
            }
            // Each visit solved two groups, except for the one that is its own swapped group.
            let groups_solved = if is_symmetric { 2 * enemy_ranks - 1 } else { 2 * enemy_ranks };
            self.done.fetch_add(groups_solved * layout.group_len(first), Relaxed);
        }
        Ok(pair.entries)
    }

    /// Makes the `entries` of `slice` easier to compress, by turning each that will never be read
    /// into a copy of the one before it.
    pub fn repeat_over_unread_entries(&self, slice: Slice, entries: &mut [u8]) {
        let own_men_sets = &self.sets[slice.own.men].as_own[..self.layout.men_sets(slice.own.men)];
        let enemy_men_sets =
            &self.sets[slice.enemy.men].as_enemy[..self.layout.men_sets(slice.enemy.men)];
        let mut index = 0;
        let mut last_read = 0;
        // These loops go through the slice in the order of its entries.
        for &own_men in own_men_sets {
            for &enemy_men in enemy_men_sets {
                for &own_kings in &self.sets[slice.own.kings].as_own {
                    for &enemy_kings in &self.sets[slice.enemy.kings].as_enemy {
                        if self.is_read(own_men, own_kings, enemy_men, enemy_kings) {
                            last_read = entries[index];
                        }
                        entries[index] = last_read;
                        index += 1;
                    }
                }
            }
        }
    }

    /// Whether a table on disk ever reads its entry for these pieces. It does not if two share a
    /// square, or if the mover has to capture, which the smaller tables can answer.
    #[inline]
    fn is_read(
        &self,
        own_men: Bitboard,
        own_kings: Bitboard,
        enemy_men: Bitboard,
        enemy_kings: Bitboard,
    ) -> bool {
        let own = own_men | own_kings;
        let enemy = enemy_men | enemy_kings;
        let shared_squares = (own & enemy) | (own_men & own_kings) | (enemy_men & enemy_kings);
        if shared_squares != 0 {
            return false;
        }
        let rules = self.layout.kind.rules();
        let position = Checkers::set_up(rules, Side::First, [own, enemy], own_kings | enemy_kings);
        !position.can_jump()
    }

    /// The squares of the mover's men in `group`.
    #[inline]
    fn own_men(&self, group: Group) -> Bitboard {
        self.sets[group.slice.own.men].as_own[group.own_men_rank]
    }

    /// The squares of the opponent's men in `group`.
    #[inline]
    fn enemy_men(&self, group: Group) -> Bitboard {
        self.sets[group.slice.enemy.men].as_enemy[group.enemy_men_rank]
    }
}

/// A pair of slices that is being built.
struct PairInProgress<'a> {
    builder: &'a SliceBuilder<'a>,
    /// The entries of each slice of the pair.
    entries: Vec<Vec<u8>>,
    /// For each slice of the pair, the entries of the slice that a crowning leads to.
    crowned: &'a [&'a [u8]],
    retrograde: Retrograde<'a>,
    /// Room to list a position's captures in.
    jumps: Vec<CheckersMove>,
}

impl<'a> PairInProgress<'a> {
    /// Starts on the slices of `first.pair()`, with every entry a draw.
    fn new(
        builder: &'a SliceBuilder<'a>,
        first: Slice,
        crowned: &'a [&'a [u8]],
    ) -> Result<Self, TableError> {
        let mut entries = Vec::new();
        for slice in first.pair() {
            entries.push(all_draws(builder.layout.slice_len(slice))?);
        }
        let kings = [&builder.sets[first.own.kings], &builder.sets[first.enemy.kings]];
        let retrograde = Retrograde::new(kings);
        Ok(PairInProgress { builder, entries, crowned, retrograde, jumps: Vec::new() })
    }

    /// Solves `group`, which is in the pair's first slice, along with its swapped group, and writes
    /// their entries.
    fn solve(&mut self, group: Group, meter: &mut Meter) -> Searched<()> {
        let men_overlap = self.builder.own_men(group) & self.builder.enemy_men(group) != 0;
        if men_overlap {
            return Ok(());
        }
        let men_in = |group| self.builder.own_men(group) | self.builder.enemy_men(group);
        self.retrograde.start([men_in(group), men_in(group.swapped())]);
        self.seed(0, group, meter)?;
        self.seed(1, group.swapped(), meter)?;
        self.retrograde.solve(meter)?;
        self.write_entries(0, group);
        self.write_entries(1, group.swapped());
        Ok(())
    }

    /// Values the moves that leave `group`, in which the side `mover` of the analysis is to move.
    fn seed(&mut self, mover: u8, group: Group, meter: &mut Meter) -> Searched<()> {
        let builder = self.builder;
        let mut seeder = Seeder {
            layout: builder.layout,
            smaller: builder.smaller,
            sets: &builder.sets,
            group,
            own_men: builder.own_men(group),
            enemy_men: builder.enemy_men(group),
            after_step: &self.entries[index_in_pair(group.slice.swapped())],
            after_crowning: self.crowned[index_in_pair(group.slice)],
            jumps: &mut self.jumps,
        };
        seeder.seed(mover, &mut self.retrograde, meter)
    }

    /// Copies into its slice the values of the solved `group`, in which the side `mover` is to
    /// move.
    fn write_entries(&mut self, mover: u8, group: Group) {
        let start = self.builder.layout.group_start(group);
        let entries = &mut self.entries[index_in_pair(group.slice)][start..];
        for (entry, cell) in entries.iter_mut().zip(self.retrograde.cells(mover)) {
            *entry = cell.value().byte();
        }
    }
}

/// Where `slice` comes in its pair: 0 or 1.
#[inline]
fn index_in_pair(slice: Slice) -> usize {
    if slice.is_first_of_pair() { 0 } else { 1 }
}
