//! The Kalah solver's memory: bounds that it has proved on the shares of positions.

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

/// Entries that share a place: half a cache line.
const WAYS: usize = 4;
type Bucket = [u64; WAYS];
const FEWEST_BUCKETS: usize = 1 << 10;
const KEY_SHIFT: u32 = 24;
const EFFORT_SHIFT: u32 = 19;

/// A hash table of bounded size that keeps the proofs that took the most work.
///
/// An entry is one word: 40 bits of key, then 5 of effort, 3 of hole and 8 for each bound. Zero
/// means empty, so the memory costs nothing until it is used.
#[derive(Default)]
pub struct ProofTable {
    memory: Option<MmapMut>,
    /// A power of two.
    buckets: usize,
    layout: Option<Layout>,
}

/// The 64-bit hash that stands for `rows`.
#[inline]
pub fn key(rows: Rows) -> u64 {
    mix(mix(rows.own, rows.enemy), 0)
}

/// Memory for `buckets` empty buckets. It is mapped, not allocated, so that no bucket straddles
/// two cache lines and a large table can ask for huge pages, which make each look-up quicker.
fn zeroed(buckets: usize) -> Option<MmapMut> {
    /// The address space that a table larger than the smallest must leave for everything else.
    const SPARE: usize = 96 << 20;
    let _spare = if buckets > FEWEST_BUCKETS { Some(MmapMut::map_anon(SPARE).ok()?) } else { None };
    let memory = MmapMut::map_anon(buckets * size_of::<Bucket>()).ok()?;
    // The system may pause to find a huge page, which a short search cannot afford.
    #[cfg(target_os = "linux")]
    if memory.len() > 64 << 20 {
        let _ = memory.advise(memmap2::Advice::HugePage);
    }
    Some(memory)
}

impl ProofTable {
    /// Makes room for about `nodes` proofs under `layout`, in 32 KiB to 512 MiB. Growing, or
    /// changing the rules, starts afresh. Short of memory, it grows as far as it can.
    pub fn prepare(&mut self, layout: Layout, nodes: u64) {
        let wanted =
            (nodes / WAYS as u64).clamp(FEWEST_BUCKETS as u64, 1 << 24).next_power_of_two();
        if self.layout != Some(layout) {
            *self = ProofTable::default();
        }
        let sizes = (FEWEST_BUCKETS.ilog2()..=wanted.ilog2()).rev().map(|bits| 1 << bits);
        let mut larger = sizes.take_while(|&size| size > self.buckets);
        if let Some((buckets, memory)) = larger.find_map(|size| Some((size, zeroed(size)?))) {
            *self = ProofTable { memory: Some(memory), buckets, layout: Some(layout) };
        } else if self.memory.is_none() {
            handle_alloc_error(alloc::Layout::new::<[Bucket; FEWEST_BUCKETS]>());
        }
    }

    /// Every bucket.
    #[inline]
    fn all(&self) -> &[Bucket] {
        bytemuck::cast_slice(self.memory.as_deref().unwrap_or_default())
    }

    /// The bucket in which `key` belongs.
    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets - 1)
    }

    /// Starts fetching the bucket of `key`. Waiting for memory is the largest part of a long solve.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.all(), self.index(key));
    }

    /// What is proved about the position with `key`. Hashing makes this O(1).
    #[inline]
    pub fn get(&self, key: u64) -> Proved {
        let matching =
            |found, &word: &u64| if (word ^ key) >> KEY_SHIFT == 0 { word } else { found };
        let word = self.all()[self.index(key)].iter().fold(0, matching);
        Proved { own: word as u8, enemy: (word >> 8) as u8, hole: (word >> 16) as u8 & 7 }
    }

    /// Stores a proof that took `nodes` nodes, over the same position's or else the cheapest.
    #[inline]
    pub fn put(&mut self, key: u64, proved: Proved, nodes: u64) {
        let index = self.index(key);
        let memory = self.memory.as_deref_mut().unwrap_or_default();
        let bucket: &mut Bucket = &mut bytemuck::cast_slice_mut(memory)[index];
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
