//! The engine's transposition table: what it learned about positions it may meet again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::score::{Bound, Score};

/// What one search of a position found, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchResult {
    pub value: i32,
    pub bound: Bound,
    /// 1 to 127.
    pub depth: i32,
    /// The best move's slot.
    pub best: usize,
}

/// A fixed-size hash table, in buckets of two.
///
/// An entry is one word: 27 bits of key, then 2 of age, 10 of move, 7 of depth, 2 of bound and 16 of value.
/// Zero means empty, so the memory costs nothing until it is used. Threads share it without a lock, as
/// a word is read or written whole.
#[derive(Default)]
pub struct Transpositions {
    words: Vec<AtomicU64>,
    /// The number of searches so far, in an entry's two bits.
    age: u64,
}

const AGE_SHIFT: u32 = 35;
const KEY_SHIFT: u32 = 37;

impl Transpositions {
    /// Makes room for a search of about `nodes` nodes, in 32 KiB to 32 MiB. Growing starts afresh.
    /// Short of memory, it grows as far as it can.
    pub fn make_room(&mut self, nodes: u64) {
        let entries = (nodes / 8).clamp(1 << 12, 1 << 22).next_power_of_two() as usize;
        let sizes = (13..=entries.ilog2()).rev().map(|bits| 1 << bits);
        let mut larger = sizes.take_while(|&size| size > self.words.len());
        match larger.find_map(|size| bytemuck::try_zeroed_vec(size).ok()) {
            Some(words) => self.words = words,
            None => self.words.resize_with(self.words.len().max(1 << 12), AtomicU64::default),
        }
    }

    /// Starts a new search, to which the entries so far give way.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 4;
    }

    /// Where `key` belongs. The other place of the same pair will do as well.
    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.words.len() - 1)
    }

    /// The entry for `key`, as seen `ply` plies from the root. Hashing makes this O(1).
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<SearchResult> {
        let pair = [0, 1].map(|other| self.words[self.index(key) ^ other].load(Relaxed));
        pair.into_iter().find(|&word| has_key(word, key)).map(|word| SearchResult {
            value: win_moved(i32::from(word as i16), -(ply as i32)),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper][(word >> 16 & 3) as usize % 3],
            depth: (word >> 18 & 0x7f) as i32,
            best: (word >> 25 & 0x3ff) as usize,
        })
    }

    /// Stores `entry`, found `ply` plies from the root, over whatever is in its place.
    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: SearchResult) {
        self.words[self.index(key)].store(self.word(key, ply, entry), Relaxed);
    }

    /// Like [`put`](Self::put), but over the older or else the shallower entry of the pair.
    #[inline]
    pub fn put_by_depth(&self, key: u64, ply: usize, entry: SearchResult) {
        let worth = |place: &AtomicU64| match place.load(Relaxed) {
            word if has_key(word, key) => 0,
            word => 1 + (word >> 18 & 0x7f) + 128 * u64::from(word >> AGE_SHIFT & 3 == self.age),
        };
        let [one, other] = [0, 1].map(|other| &self.words[self.index(key) ^ other]);
        let place = if worth(one) <= worth(other) { one } else { other };
        place.store(self.word(key, ply, entry), Relaxed);
    }

    /// `entry` as it is stored.
    #[inline]
    fn word(&self, key: u64, ply: usize, entry: SearchResult) -> u64 {
        key >> KEY_SHIFT << KEY_SHIFT
            | self.age << AGE_SHIFT
            | (entry.best as u64) << 25
            | (entry.depth as u64) << 18
            | (entry.bound as u64) << 16
            | u64::from(win_moved(entry.value, ply as i32) as u16)
    }
}

/// Whether `word` is the entry for `key`.
#[inline]
fn has_key(word: u64, key: u64) -> bool {
    word != 0 && (word ^ key) >> KEY_SHIFT == 0
}

/// Makes a forced win `plies` nearer. The search counts wins from the root, but the table must
/// count them from the position, which may turn up again at another ply.
#[inline]
fn win_moved(value: i32, plies: i32) -> i32 {
    if value.abs() > Score::DECIDED { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let mut table = Transpositions::default();
        table.make_room(0);
        let key = 0xdead_beef_1234_5678;
        let entry =
            SearchResult { value: 9 - Score::WIN, bound: Bound::Upper, depth: 64, best: 1023 };
        table.put(key, 4, entry);
        assert_eq!(table.get(key, 4), Some(entry));
        assert_eq!(table.get(key, 6), Some(SearchResult { value: 11 - Score::WIN, ..entry }));
        assert_eq!(table.get(key ^ 1 << 63, 4), None);
    }

    #[test]
    fn a_deep_entry_outlasts_shallow_ones_until_the_next_search() {
        let mut table = Transpositions::default();
        table.make_room(0);
        let entry = |depth| SearchResult { value: 1, bound: Bound::Exact, depth, best: 0 };
        let crowd = |table: &Transpositions| {
            (2..9).for_each(|key| table.put_by_depth(key << 40, 0, entry(1)))
        };
        table.put_by_depth(1 << 40, 0, entry(20));
        crowd(&table);
        assert_eq!(
            [1, 7, 8].map(|key| table.get(key << 40, 0)),
            [Some(entry(20)), None, Some(entry(1))]
        );
        table.grow_older();
        crowd(&table);
        assert_eq!(table.get(1 << 40, 0), None);
    }
}
