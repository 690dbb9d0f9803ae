//! The engine's transposition table: what it learned about positions it may meet again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::{Bound, Score};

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

/// A fixed-size hash table in which a new entry replaces the old.
///
/// An entry is one word: 29 bits of key, then 10 of move, 7 of depth, 2 of bound and 16 of value.
/// Zero means empty, so the memory costs nothing until it is used. Threads share it without a lock, as
/// a word is read or written whole.
#[derive(Default)]
pub struct Transpositions {
    words: Vec<AtomicU64>,
}

const KEY_SHIFT: u32 = 35;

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

    /// Where `key` belongs.
    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.words.len() - 1)
    }

    /// The entry for `key`, as seen `ply` plies from the root. Hashing makes this O(1).
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<SearchResult> {
        let word = self.words[self.index(key)].load(Relaxed);
        (word != 0 && (word ^ key) >> KEY_SHIFT == 0).then(|| SearchResult {
            value: win_moved(i32::from(word as i16), -(ply as i32)),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper][(word >> 16 & 3) as usize % 3],
            depth: (word >> 18 & 0x7f) as i32,
            best: (word >> 25 & 0x3ff) as usize,
        })
    }

    /// Stores `entry`, found `ply` plies from the root.
    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: SearchResult) {
        let word = key >> KEY_SHIFT << KEY_SHIFT
            | (entry.best as u64) << 25
            | (entry.depth as u64) << 18
            | (entry.bound as u64) << 16
            | u64::from(win_moved(entry.value, ply as i32) as u16);
        self.words[self.index(key)].store(word, Relaxed);
    }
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
}
