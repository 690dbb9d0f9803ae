//! The Kalah solver's memory: how many of the beans in play each side is proved to get, by
//! position.

use std::alloc::{self, handle_alloc_error};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;
use zerocopy::FromBytes;

use super::memory;
use crate::core::Hole;
use crate::core::kalah::rows::Rows;
use crate::core::mix;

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

// An entry is one word. From its lowest bit up it has 8 bits each for `own` and `enemy`, 3 for
// `hole`, 5 for the effort that the proof took, and then the top 40 bits of the position's key.
const ENEMY_SHIFT: u32 = 8;
const HOLE_SHIFT: u32 = 16;
const HOLE_MASK: u8 = 0b111;
const EFFORT_SHIFT: u32 = 19;
const EFFORT_MASK: u64 = 0b1_1111;
const KEY_SHIFT: u32 = 24;

/// The entries in a bucket. They fill half a cache line, so one read from memory brings them all.
const BUCKET_LEN: usize = 4;
/// The entries among which one position may be stored.
type Bucket = [AtomicU64; BUCKET_LEN];

/// The size of the smallest table, which takes 32 KiB.
const FEWEST_BUCKETS: usize = 1 << 10;
/// The size of the largest table, which takes 512 MiB.
const MOST_BUCKETS: usize = 1 << 24;

/// A hash table of bounded size that keeps the proofs that took the most work.
///
/// Zero means empty, so the memory costs nothing until it is used.
#[derive(Default)]
pub struct ProofTable {
    memory: Option<MmapMut>,
    /// The number of buckets, which is a power of two.
    bucket_count: usize,
}

/// A [`ProofTable`] as the threads of one search share it. An entry is read or written whole, so they need no lock.
#[derive(Clone, Copy)]
pub struct Proofs<'a>(&'a [Bucket]);

/// The 64-bit hash that stands for `rows` in the table.
#[inline]
pub fn key(rows: Rows) -> u64 {
    let mixed_once = mix(rows.own, rows.enemy);
    mix(mixed_once, 0)
}

impl ProofTable {
    /// Makes the table large enough for about `nodes` proofs, or as large as memory allows. A table that
    /// grows loses its entries.
    pub fn make_room(&mut self, nodes: u64) {
        let wanted = (nodes / BUCKET_LEN as u64).clamp(FEWEST_BUCKETS as u64, MOST_BUCKETS as u64);
        let mut bucket_count = wanted.next_power_of_two() as usize;
        while bucket_count >= FEWEST_BUCKETS && bucket_count > self.bucket_count {
            if let Some(memory) = memory::zeroed(bucket_count * size_of::<Bucket>()) {
                *self = ProofTable { memory: Some(memory), bucket_count };
                return;
            }
            bucket_count /= 2;
        }
        if self.memory.is_none() {
            handle_alloc_error(alloc::Layout::new::<[Bucket; FEWEST_BUCKETS]>());
        }
    }

    /// The table's proofs, for threads to share. Room must have been made first.
    pub fn proofs(&mut self) -> Proofs<'_> {
        let bytes = self.memory.as_deref_mut().unwrap_or_default();
        Proofs(
            <[Bucket]>::mut_from_bytes(bytes)
                .expect("mapped memory is aligned, and holds whole buckets"),
        )
    }
}

impl Proofs<'_> {
    /// The hole that last proved good for the mover in `rows`, if any has.
    pub fn hole(&self, rows: Rows) -> Option<Hole> {
        let proved = self.get(key(rows));
        if proved.own > 0 { Some(Hole(proved.hole)) } else { None }
    }

    /// Asks the processor to start fetching the bucket of `key`, so that a later look-up need not
    /// wait. Waiting for memory is the largest part of a long solve.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.0, self.bucket_index(key));
    }

    /// What is proved about the position with this `key`.
    ///
    /// Hashing leaves only one bucket to look in: O(1) time and space.
    #[inline]
    pub fn get(&self, key: u64) -> Proved {
        let mut found = 0;
        // Going through all four is quicker than stopping at a match, which the processor cannot
        // predict.
        for entry in self.entries(key) {
            if has_key(entry, key) {
                found = entry;
            }
        }
        Proved {
            own: found as u8,
            enemy: (found >> ENEMY_SHIFT) as u8,
            hole: (found >> HOLE_SHIFT) as u8 & HOLE_MASK,
        }
    }

    /// Stores what a search of `nodes` nodes `proved` about the position with this `key`. It
    /// replaces that position's earlier entry, or else the one in its bucket that took the least
    /// effort.
    #[inline]
    pub fn put(&self, key: u64, proved: Proved, nodes: u64) {
        let bucket = self.entries(key);
        let mut effort = u64::from((nodes + 1).ilog2()).min(EFFORT_MASK);
        let place = match bucket.iter().position(|&entry| has_key(entry, key)) {
            Some(place) => {
                // The new entry includes what the earlier one proved, so it is worth at least as
                // much.
                effort = effort.max(effort_of(bucket[place]));
                place
            }
            None => (0..BUCKET_LEN).min_by_key(|&place| effort_of(bucket[place])).unwrap_or(0),
        };
        self.0[self.bucket_index(key)][place].store(pack(key, proved, effort), Relaxed);
    }

    /// The index of the bucket in which `key` belongs.
    #[inline]
    fn bucket_index(&self, key: u64) -> usize {
        // The count is a power of two, so this is the remainder of dividing by it.
        key as usize & (self.0.len() - 1)
    }

    /// The entries of the bucket in which `key` belongs, as they are now.
    #[inline]
    fn entries(&self, key: u64) -> [u64; BUCKET_LEN] {
        self.0[self.bucket_index(key)].each_ref().map(|entry| entry.load(Relaxed))
    }
}

/// The entry that says what is `proved` about the position with this `key`, and the `effort` that
/// it took.
#[inline]
fn pack(key: u64, proved: Proved, effort: u64) -> u64 {
    let top_of_key = key >> KEY_SHIFT;
    u64::from(proved.own)
        | (u64::from(proved.enemy) << ENEMY_SHIFT)
        | (u64::from(proved.hole) << HOLE_SHIFT)
        | (effort << EFFORT_SHIFT)
        | (top_of_key << KEY_SHIFT)
}

/// Whether `entry` is about the position with this `key`.
#[inline]
fn has_key(entry: u64, key: u64) -> bool {
    let differing_bits = entry ^ key;
    differing_bits >> KEY_SHIFT == 0
}

/// The effort that the proof in `entry` took: the logarithm of its nodes, to base 2.
#[inline]
fn effort_of(entry: u64) -> u64 {
    (entry >> EFFORT_SHIFT) & EFFORT_MASK
}
