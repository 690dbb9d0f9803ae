//! The engine's transposition table: what it learned about positions that it may meet again.
//!
//! A *transposition* is another order of moves that reaches the same position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::score::{Bound, Score};

/// The size of the smallest table, which takes 32 KiB.
const FEWEST_ENTRIES: usize = 1 << 12;
/// The size of the largest table, which takes 32 MiB.
const MOST_ENTRIES: usize = 1 << 22;
/// Most nodes are leaves, which are not stored, so one entry is enough for this many.
const NODES_PER_ENTRY: u64 = 8;

/// What one search of a position found, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: i32,
    /// Whether the true value is `value`, or at least that, or at most that.
    pub bound: Bound,
    /// How many plies deep the search went, from 1 to 127.
    pub depth: i32,
    /// The number that stands for the best move: its `Tuning::slot`.
    pub best_slot: usize,
}

/// A hash table of fixed size. Each key belongs in a *bucket* of two neighbouring cells.
///
/// A cell is one word, which is read or written whole, so threads share the table without a lock.
/// Zero means empty, so the memory costs nothing until it is used.
#[derive(Default)]
pub struct TranspositionTable {
    /// Each holds a [`PackedEntry`]. Their number is a power of two.
    cells: Vec<AtomicU64>,
    /// The number of the current search, which starts again at zero after three.
    generation: u64,
}

impl TranspositionTable {
    /// Makes the table large enough for a search of about `nodes` nodes, or as large as memory
    /// allows. A table that grows loses its entries.
    pub fn make_room(&mut self, nodes: u64) {
        let wanted = (nodes / NODES_PER_ENTRY).min(MOST_ENTRIES as u64) as usize;
        let mut size = wanted.next_power_of_two();
        while size > self.cells.len().max(FEWEST_ENTRIES) {
            if let Ok(cells) = bytemuck::try_zeroed_vec(size) {
                self.cells = cells;
                return;
            }
            size /= 2;
        }
        if self.cells.is_empty() {
            self.cells.resize_with(FEWEST_ENTRIES, AtomicU64::default);
        }
    }

    /// Marks the start of a new search. The entries so far stay, but are the first to be replaced.
    pub fn start_search(&mut self) {
        self.generation = (self.generation + 1) % (1 << GENERATION.bits);
    }

    /// The entry of the position with this `key`, which is `ply` plies from the root.
    ///
    /// Hashing leaves only one bucket to look in: O(1) time and space.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        for cell in self.bucket(key) {
            let packed = PackedEntry(cell.load(Relaxed));
            if packed.has_key(key) {
                let entry = packed.unpack();
                let value = with_win_nearer(entry.value, -(ply as i32));
                return Some(Entry { value, ..entry });
            }
        }
        None
    }

    /// Stores the `entry` of a position `ply` plies from the root, over the first cell of its
    /// bucket.
    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let [first, _] = self.bucket(key);
        self.write(first, key, ply, entry);
    }

    /// Stores the `entry` of a position `ply` plies from the root, over the cell of its bucket that
    /// is less worth keeping.
    #[inline]
    pub fn put_over_least_useful(&self, key: u64, ply: usize, entry: Entry) {
        let [first, second] = self.bucket(key);
        let is_first_less_useful = self.usefulness(first, key) <= self.usefulness(second, key);
        let cell = if is_first_less_useful { first } else { second };
        self.write(cell, key, ply, entry);
    }

    /// The two cells in which the position with this `key` may be.
    #[inline]
    fn bucket(&self, key: u64) -> [&AtomicU64; 2] {
        // The length is a power of two, so this is the remainder of dividing by it.
        let index = key as usize & (self.cells.len() - 1);
        let neighbour = index ^ 1;
        [&self.cells[index], &self.cells[neighbour]]
    }

    /// How much `cell` is worth keeping when an entry for `new_key` needs room. An entry of the
    /// current search beats any older one, and then a deep one beats a shallow one.
    #[inline]
    fn usefulness(&self, cell: &AtomicU64, new_key: u64) -> u64 {
        let packed = PackedEntry(cell.load(Relaxed));
        if packed.has_key(new_key) {
            // The new entry brings this one up to date.
            return 0;
        }
        let is_current = packed.get(GENERATION) == self.generation;
        let more_than_any_depth = 1 << DEPTH.bits;
        let bonus = if is_current { more_than_any_depth } else { 0 };
        1 + packed.get(DEPTH) + bonus
    }

    /// Writes into `cell` the `entry` of a position that is `ply` plies from the root.
    #[inline]
    fn write(&self, cell: &AtomicU64, key: u64, ply: usize, entry: Entry) {
        let value = with_win_nearer(entry.value, ply as i32);
        let packed = PackedEntry::new(key, self.generation, Entry { value, ..entry });
        cell.store(packed.0, Relaxed);
    }
}

/// `value` with its forced win or loss brought `plies` nearer. Any other value is unchanged.
///
/// The search counts the plies to a win from the root. The table must count them from the position
/// itself, which may turn up again at another distance from the root.
#[inline]
fn with_win_nearer(value: i32, plies: i32) -> i32 {
    if value.abs() > Score::DECIDED { value + value.signum() * plies } else { value }
}

/// A run of bits in a [`PackedEntry`].
#[derive(Clone, Copy)]
struct Field {
    lowest_bit: u32,
    bits: u32,
}

const VALUE: Field = Field { lowest_bit: 0, bits: 16 };
const BOUND: Field = Field { lowest_bit: 16, bits: 2 };
const DEPTH: Field = Field { lowest_bit: 18, bits: 7 };
const BEST_SLOT: Field = Field { lowest_bit: 25, bits: 10 };
const GENERATION: Field = Field { lowest_bit: 35, bits: 2 };
/// The top bits of the position's key. Its low bits chose the bucket.
const KEY: Field = Field { lowest_bit: 37, bits: 27 };

/// An [`Entry`], the search that stored it and part of its position's key, all in one word.
#[derive(Clone, Copy)]
struct PackedEntry(u64);

impl PackedEntry {
    /// Packs `entry` with the `key` of its position and the `generation` of its search.
    #[inline]
    fn new(key: u64, generation: u64, entry: Entry) -> PackedEntry {
        let bound = match entry.bound {
            Bound::Exact => 0,
            Bound::Lower => 1,
            Bound::Upper => 2,
        };
        PackedEntry(0)
            .with(VALUE, u64::from(entry.value as u16))
            .with(BOUND, bound)
            .with(DEPTH, entry.depth as u64)
            .with(BEST_SLOT, entry.best_slot as u64)
            .with(GENERATION, generation)
            .with(KEY, key >> KEY.lowest_bit)
    }

    /// The entry that was packed into this word.
    #[inline]
    fn unpack(self) -> Entry {
        let bound = match self.get(BOUND) {
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        Entry {
            value: i32::from(self.get(VALUE) as i16),
            bound,
            depth: self.get(DEPTH) as i32,
            best_slot: self.get(BEST_SLOT) as usize,
        }
    }

    /// Whether this word holds an entry for the position with this `key`.
    #[inline]
    fn has_key(self, key: u64) -> bool {
        self.0 != 0 && self.get(KEY) == key >> KEY.lowest_bit
    }

    /// The number in one `field` of this word.
    #[inline]
    fn get(self, field: Field) -> u64 {
        let mask = (1 << field.bits) - 1;
        (self.0 >> field.lowest_bit) & mask
    }

    /// This word with `number` in a `field` that was zero. The number must fit.
    #[inline]
    fn with(self, field: Field, number: u64) -> PackedEntry {
        PackedEntry(self.0 | (number << field.lowest_bit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest_table() -> TranspositionTable {
        let mut table = TranspositionTable::default();
        table.make_room(0);
        table
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = smallest_table();
        let key = 0xdead_beef_1234_5678;
        let entry =
            Entry { value: 9 - Score::WIN, bound: Bound::Upper, depth: 64, best_slot: 1023 };
        table.put(key, 4, entry);
        assert_eq!(table.get(key, 4), Some(entry));
        assert_eq!(table.get(key, 6), Some(Entry { value: 11 - Score::WIN, ..entry }));
        assert_eq!(table.get(key ^ (1 << 63), 4), None);
    }

    #[test]
    fn a_deep_entry_outlasts_shallow_ones_until_the_next_search() {
        // These keys differ only in their top bits, so they all share one bucket.
        let key = |number: u64| number << 40;
        let entry = |depth| Entry { value: 1, bound: Bound::Exact, depth, best_slot: 0 };
        let put_shallow_entries = |table: &TranspositionTable| {
            for number in 2..=8 {
                table.put_over_least_useful(key(number), 0, entry(1));
            }
        };
        let mut table = smallest_table();
        table.put_over_least_useful(key(1), 0, entry(20));
        put_shallow_entries(&table);
        assert_eq!(table.get(key(1), 0), Some(entry(20)));
        assert_eq!(table.get(key(7), 0), None);
        assert_eq!(table.get(key(8), 0), Some(entry(1)));

        table.start_search();
        put_shallow_entries(&table);
        assert_eq!(table.get(key(1), 0), None);
    }
}
