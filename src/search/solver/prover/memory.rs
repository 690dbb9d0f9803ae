//! What the prover has found, by position and by the *defender*: the side that is asked to avoid
//! losing.
//!
//! The defender's aim is a draw or better, and its opponent's aim is a win. A value is for the side
//! to move, and is high if that side reaches its aim.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::core::{Bitboard, Checkers, Game, Side, mix};
use crate::search::score::Bound;

/// The value of a position in which the mover has reached its aim. Each ply before that takes one
/// off.
pub const SUCCESS: i16 = 30_000;
/// Any value at least this far from zero is proved. No estimate comes near it.
pub const PROVED: i16 = 20_000;

/// The memory is split into this many hash maps, so that growing one never stalls a search for
/// long.
const SHARDS: usize = 256;
/// The entries that fit in a shard. All the shards together then take about 210 MB.
const SHARD_CAPACITY: usize = 28_000;
/// The most entries that a full shard keeps when it makes room.
const ENTRIES_KEPT: usize = SHARD_CAPACITY * 3 / 4;

/// Whether `value` is proved, and not only an estimate.
#[inline]
pub fn is_proof(value: i16) -> bool {
    value.abs() >= PROVED
}

/// A position and the defending side. Unlike a hash it has them in full, so no two are ever
/// confused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    own: u32,
    enemy: u32,
    kings: u32,
    /// From the lowest bit up: the side to move, the defender, the board's width, the rules and
    /// the plies left.
    details: u32,
}

impl Key {
    /// The key for the question whether `defender` can avoid losing `position`.
    #[inline]
    pub fn new(position: &Checkers, defender: Side) -> Key {
        let turn = position.turn() as u32;
        let defender = defender as u32;
        let width = u32::from(position.rules().size().width());
        let rules = u32::from(position.rules().code());
        // Zero stands for no move limit.
        let plies_left = position.plies_left().map_or(0, |plies| u32::from(plies) + 1);
        Key {
            own: folded(position.own),
            enemy: folded(position.enemy),
            kings: folded(position.kings),
            details: turn | (defender << 1) | (width << 2) | (rules << 8) | (plies_left << 16),
        }
    }

    /// A hash of the key in which every bit is well mixed.
    #[inline]
    fn mixed(self) -> u64 {
        let join = |high: u32, low: u32| (u64::from(high) << 32) | u64::from(low);
        let mixed_once = mix(join(self.own, self.enemy), join(self.kings, self.details));
        mix(mixed_once, 0)
    }
}

/// A set of playable squares in 32 bits. Only every other square is played on, so the top half of
/// the board, moved by one row, fits into the gaps of the bottom half.
#[inline]
fn folded(set: Bitboard) -> u32 {
    let bottom_half = set as u32;
    let top_half = (set >> 32) as u32;
    bottom_half | top_half.rotate_left(8)
}

impl Hash for Key {
    /// Hashes the key as one word that is already well mixed.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.mixed());
    }
}

/// A hasher for keys that have mixed their own bits. It is much quicker than the standard one.
#[derive(Default)]
pub struct PassThroughHasher(u64);

impl Hasher for PassThroughHasher {
    /// The hash of what was written to this hasher.
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    /// Mixes `bytes` into the hash. Every hasher needs this method, though a [`Key`] never calls
    /// it.
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = mix(self.0, u64::from(byte));
        }
    }

    /// Adds `word` to the hash without mixing it.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 ^= word;
    }
}

/// A hash map whose keys are [`Key`]s.
pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<PassThroughHasher>>;

/// What a search found about a position, for the side to move.
#[derive(Clone, Copy)]
pub struct Entry {
    pub value: i16,
    /// Whether the true value is `value`, or at least that, or at most that.
    pub bound: Bound,
    pub depth: i8,
    /// The best move's index in the list of legal moves.
    pub best_index: u8,
}

impl Entry {
    /// The entry for a proved `value`, which holds at any depth.
    pub fn proof(value: i16) -> Entry {
        Entry { value, bound: Bound::Exact, depth: i8::MAX, best_index: 0 }
    }
}

/// The prover's proofs and estimates. It grows with use, and when it is full the estimates go
/// first.
#[derive(Default)]
pub struct Memory {
    shards: Vec<KeyMap<Entry>>,
}

impl Memory {
    /// The entry that is stored under `key`, if any. Hashing finds it in O(1) time and space.
    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        let shard = self.shards.get(shard_index(key))?;
        shard.get(&key).copied()
    }

    /// Stores `entry` under `key`, unless a proof is there already.
    #[inline]
    pub fn put(&mut self, key: Key, entry: Entry) {
        if self.shards.is_empty() {
            self.shards.resize_with(SHARDS, KeyMap::default);
        }
        let shard = &mut self.shards[shard_index(key)];
        if shard.len() >= SHARD_CAPACITY {
            make_room(shard);
        }
        let stored = shard.entry(key).or_insert(entry);
        if !is_proof(stored.value) {
            *stored = entry;
        }
    }
}

/// The shard in which `key` belongs. It goes by bits of the hash that the shard's own map does not
/// use.
#[inline]
fn shard_index(key: Key) -> usize {
    (key.mixed() >> 32) as usize % SHARDS
}

/// Makes room in a full `shard` by dropping its estimates, and if need be its shortest proofs,
/// which are the quickest to find again.
///
/// This is rare, so it simply sorts the proofs by length: O(n log n) time and O(n) space for n
/// entries.
fn make_room(shard: &mut KeyMap<Entry>) {
    let mut proofs: Vec<_> = shard.drain().filter(|(_, entry)| is_proof(entry.value)).collect();
    // The longer a proof, the nearer its value is to zero.
    proofs.sort_unstable_by_key(|(_, entry)| entry.value.abs());
    proofs.truncate(ENTRIES_KEPT);
    shard.extend(proofs);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{BoardSize, CheckersRules, squares};

    #[test]
    fn every_square_has_its_own_bit_of_the_key() {
        let rules = CheckersRules::new(BoardSize::Eight);
        let mut bits_used = 0;
        for square in squares(rules.size().playable()) {
            let position = Checkers::set_up(rules, Side::First, [square.bit(), 0], 0);
            bits_used |= Key::new(&position, Side::First).own;
        }
        assert_eq!(bits_used, u32::MAX);
    }
}
