//! The Kalah solver's memory: how many of the beans in play each side is proved to get, by
//! position.

use std::alloc::{self, handle_alloc_error};

use memmap2::MmapMut;

use crate::core::kalah::rows::{Layout, Rows};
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
type Bucket = [u64; BUCKET_LEN];

/// The size of the smallest table, which takes 32 KiB.
const FEWEST_BUCKETS: usize = 1 << 10;
/// The size of the largest table, which takes 512 MiB.
const MOST_BUCKETS: usize = 1 << 24;
/// The bytes of address space that a table larger than the smallest must leave for everything else.
const SPARE_BYTES: usize = 96 << 20;

/// A hash table of bounded size that keeps the proofs that took the most work.
///
/// Zero means empty, so the memory costs nothing until it is used.
#[derive(Default)]
pub struct ProofTable {
    memory: Option<MmapMut>,
    /// The number of buckets, which is a power of two.
    bucket_count: usize,
    /// The rules under which the proofs hold.
    layout: Option<Layout>,
}

/// The 64-bit hash that stands for `rows` in the table.
#[inline]
pub fn key(rows: Rows) -> u64 {
    let mixed_once = mix(rows.own, rows.enemy);
    mix(mixed_once, 0)
}

impl ProofTable {
    /// Makes the table large enough for about `nodes` proofs under `layout`, or as large as memory
    /// allows. A table that grows, or whose rules change, loses its entries.
    pub fn make_room(&mut self, layout: Layout, nodes: u64) {
        if self.layout != Some(layout) {
            *self = ProofTable::default();
        }
        let wanted = (nodes / BUCKET_LEN as u64).clamp(FEWEST_BUCKETS as u64, MOST_BUCKETS as u64);
        let mut bucket_count = wanted.next_power_of_two() as usize;
        while bucket_count >= FEWEST_BUCKETS && bucket_count > self.bucket_count {
            if let Some(memory) = empty_buckets(bucket_count) {
                *self = ProofTable { memory: Some(memory), bucket_count, layout: Some(layout) };
                return;
            }
            bucket_count /= 2;
        }
        if self.memory.is_none() {
            handle_alloc_error(alloc::Layout::new::<[Bucket; FEWEST_BUCKETS]>());
        }
    }

    /// Asks the processor to start fetching the bucket of `key`, so that a later look-up need not
    /// wait. Waiting for memory is the largest part of a long solve.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.buckets(), self.bucket_index(key));
    }

    /// What is proved about the position with this `key`.
    ///
    /// Hashing leaves only one bucket to look in: O(1) time and space.
    #[inline]
    pub fn get(&self, key: u64) -> Proved {
        let mut found = 0;
        // Going through all four is quicker than stopping at a match, which the processor cannot
        // predict.
        for &entry in &self.buckets()[self.bucket_index(key)] {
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
    pub fn put(&mut self, key: u64, proved: Proved, nodes: u64) {
        let index = self.bucket_index(key);
        let bucket = &mut self.buckets_mut()[index];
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
        bucket[place] = pack(key, proved, effort);
    }

    /// The index of the bucket in which `key` belongs.
    #[inline]
    fn bucket_index(&self, key: u64) -> usize {
        // The count is a power of two, so this is the remainder of dividing by it.
        key as usize & (self.bucket_count - 1)
    }

    /// The table's memory, seen as buckets.
    #[inline]
    fn buckets(&self) -> &[Bucket] {
        bytemuck::cast_slice(self.memory.as_deref().unwrap_or_default())
    }

    /// The table's memory, seen as buckets that can be changed.
    #[inline]
    fn buckets_mut(&mut self) -> &mut [Bucket] {
        bytemuck::cast_slice_mut(self.memory.as_deref_mut().unwrap_or_default())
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

/// Memory for `count` empty buckets, or `None` if the system has too little.
///
/// It is mapped straight from the system. That way no bucket straddles two cache lines, and a large
/// table can ask for huge pages of memory, which make each look-up quicker.
fn empty_buckets(count: usize) -> Option<MmapMut> {
    // Holding the spare bytes while the table is mapped makes sure that there is room for both.
    let _spare =
        if count > FEWEST_BUCKETS { Some(MmapMut::map_anon(SPARE_BYTES).ok()?) } else { None };
    let memory = MmapMut::map_anon(count * size_of::<Bucket>()).ok()?;
    #[cfg(target_os = "linux")]
    {
        /// The system may pause to find a huge page, which a search with a smaller table cannot
        /// afford.
        const HUGE_PAGES_ABOVE_BYTES: usize = 64 << 20;
        if memory.len() > HUGE_PAGES_ABOVE_BYTES {
            // This is only advice, and the table works without it.
            let _ = memory.advise(memmap2::Advice::HugePage);
        }
    }
    Some(memory)
}
