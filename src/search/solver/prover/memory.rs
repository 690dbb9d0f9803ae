//! What the prover has found, by position and by the side that is asked to avoid losing.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::core::{Checkers, Game, Side, mix};
use crate::search::score::Bound;

/// The mover's value once its aim is reached. Each ply of the proof takes one from it.
pub const REACHED: i16 = 30_000;
/// Any value this far from zero is proved; no estimate comes near it.
pub const PROVED: i16 = 20_000;

/// The memory is split so that growing one part never stalls a search.
const PARTS: usize = 256;
/// The entries that fit in a part. All the parts together then take about 210 MB.
const PART_LEN: usize = 28_000;

/// A position and the defending side, in full, so that no two are ever confused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u32; 4]);

impl Key {
    /// The key for the question whether `defender` can avoid losing `position`.
    #[inline]
    pub fn new(position: &Checkers, defender: Side) -> Key {
        // Only every other square is used, so one half of the board, moved up a row, fits into
        // the gaps of the other.
        let fold = |set: u64| set as u32 | ((set >> 32) as u32).rotate_left(8);
        let left = position.plies_left().map_or(0, |left| u32::from(left) + 1);
        let rest = left << 8
            | u32::from(position.rules().size().width()) << 2
            | (defender as u32) << 1
            | position.turn() as u32;
        Key([fold(position.own), fold(position.enemy), fold(position.kings), rest])
    }

    /// The key, stirred into one word.
    #[inline]
    fn stirred(self) -> u64 {
        let [a, b, c, d] = self.0.map(u64::from);
        mix(mix(a << 32 | b, c << 32 | d), 0)
    }
}

impl std::hash::Hash for Key {
    /// Hands over one word that is already well mixed.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.stirred());
    }
}

/// A hasher for words that need no more mixing.
#[derive(Default)]
pub struct Unmixed(u64);

impl Hasher for Unmixed {
    /// The hash of what was written.
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    /// Mixes bytes in, though no key here writes any.
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, byte.into()));
    }

    /// Takes the word as it is.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 ^= word;
    }
}

/// A hash map from keys.
pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<Unmixed>>;

/// A search's result for the side to move.
#[derive(Clone, Copy)]
pub struct Memo {
    pub value: i16,
    pub bound: Bound,
    pub depth: i8,
    /// The best move's place in the list of moves.
    pub best: u8,
}

impl Memo {
    /// A proof, which holds at any depth.
    pub fn proof(value: i16) -> Memo {
        Memo { value, bound: Bound::Exact, depth: i8::MAX, best: 0 }
    }

    /// Whether this is a proof.
    #[inline]
    pub fn is_proof(self) -> bool {
        self.value.abs() >= PROVED
    }
}

/// Proofs and estimates. It grows with use, and when it is full the estimates go first.
#[derive(Default)]
pub struct Memory {
    parts: Vec<KeyMap<Memo>>,
}

impl Memory {
    /// The part in which `key` belongs, by bits that the part's own map does not use.
    #[inline]
    fn part(key: Key) -> usize {
        (key.stirred() >> 32) as usize % PARTS
    }

    /// What is known under `key`. Hashing makes this O(1).
    #[inline]
    pub fn get(&self, key: Key) -> Option<Memo> {
        self.parts.get(Memory::part(key))?.get(&key).copied()
    }

    /// Stores `memo`, unless there is a proof already.
    #[inline]
    pub fn put(&mut self, key: Key, memo: Memo) {
        self.parts.resize_with(PARTS, KeyMap::default);
        let part = &mut self.parts[Memory::part(key)];
        if part.len() >= PART_LEN {
            let mut kept: Vec<_> = part.drain().filter(|(_, memo)| memo.is_proof()).collect();
            // The shortest proofs are the quickest to find again. O(n log n) time, O(n) space.
            kept.sort_unstable_by_key(|(_, memo)| memo.value.abs());
            part.extend(kept.into_iter().take(PART_LEN * 3 / 4));
        }
        let known = part.entry(key).or_insert(memo);
        if !known.is_proof() {
            *known = memo;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::checkers::board::squares;
    use crate::core::checkers::rules::{BoardSize, CheckersRules};

    #[test]
    fn every_square_has_its_own_bit_of_the_key() {
        let size = BoardSize::Eight;
        let bits = squares(size.playable()).map(|square| {
            let position =
                Checkers::set_up(CheckersRules::new(size), Side::First, [square.bit(), 0], 0);
            Key::new(&position, Side::First).0[0]
        });
        assert_eq!(bits.fold(0, |all, bit| all | bit), u32::MAX);
    }
}
