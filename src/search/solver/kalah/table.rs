//! The Kalah solver's memory: bounds that it has proved on the shares of positions.

use crate::core::hash::mix;
use crate::core::kalah::rows::{Layout, Rows};

/// What is proved about a position. The default, all zeros, says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proved {
    /// The mover can get at least this many of the beans in play.
    pub own: u8,
    /// The opponent can get at least this many.
    pub enemy: u8,
    /// The hole that gets the mover its `own` beans.
    pub hole: u8,
}

/// Entries that share a place: half a cache line.
const WAYS: usize = 4;
const KEY_SHIFT: u32 = 24;
const EFFORT_SHIFT: u32 = 19;

/// A hash table of bounded size that keeps the proofs that took the most work.
///
/// An entry is one word: 40 bits of key, then 5 of effort, 3 of hole and 8 for each bound. Zero
/// means empty, so the memory costs nothing until it is used.
#[derive(Default)]
pub struct Table {
    words: Vec<u64>,
    /// The words skipped so that no bucket straddles two cache lines.
    offset: usize,
    /// A power of two.
    buckets: usize,
    layout: Option<Layout>,
}

/// The 64-bit hash that stands for `rows`.
#[inline]
pub fn key(rows: Rows) -> u64 {
    mix(mix(rows.own, rows.enemy), 0)
}

impl Table {
    /// Makes room for about `nodes` proofs under `layout`, in 32 KiB to 512 MiB. Growing, or
    /// changing the rules, starts afresh.
    pub fn prepare(&mut self, layout: Layout, nodes: u64) {
        let buckets = (nodes / WAYS as u64).clamp(1 << 10, 1 << 24).next_power_of_two() as usize;
        if self.layout != Some(layout) || self.buckets < buckets {
            self.words = Vec::new(); // Frees the old table before the new one is made.
            let words = vec![0; WAYS * (buckets + 1)];
            let offset = words.as_ptr().align_offset(WAYS * size_of::<u64>()).min(WAYS);
            *self = Table { words, offset, buckets, layout: Some(layout) };
        }
    }

    /// The first word of the bucket in which `key` belongs.
    #[inline]
    fn index(&self, key: u64) -> usize {
        self.offset + WAYS * (key as usize & (self.buckets - 1))
    }

    /// Starts fetching the bucket of `key`. Waiting for memory is the largest part of a long solve.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.words, self.index(key));
    }

    /// What is proved about the position with `key`. Hashing makes this O(1).
    #[inline]
    pub fn get(&self, key: u64) -> Proved {
        let matching =
            |found, &word: &u64| if (word ^ key) >> KEY_SHIFT == 0 { word } else { found };
        let word = self.words[self.index(key)..][..WAYS].iter().fold(0, matching);
        Proved { own: word as u8, enemy: (word >> 8) as u8, hole: (word >> 16) as u8 & 7 }
    }

    /// Stores a proof that took `nodes` nodes, over the same position's or else the cheapest.
    #[inline]
    pub fn put(&mut self, key: u64, proved: Proved, nodes: u64) {
        let index = self.index(key);
        let bucket = &mut self.words[index..][..WAYS];
        let effort = |word: u64| word >> EFFORT_SHIFT & 31;
        let same = bucket.iter().position(|word| (word ^ key) >> KEY_SHIFT == 0);
        let earlier = same.map_or(0, |way| effort(bucket[way]));
        let way = same.or_else(|| (0..WAYS).min_by_key(|&way| effort(bucket[way]))).unwrap_or(0);
        bucket[way] = key >> KEY_SHIFT << KEY_SHIFT
            | u64::from((nodes + 1).ilog2()).clamp(earlier, 31) << EFFORT_SHIFT
            | u64::from(proved.hole) << 16
            | u64::from(proved.enemy) << 8
            | u64::from(proved.own);
    }
}
