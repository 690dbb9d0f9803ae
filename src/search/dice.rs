//! The generator behind every seeded choice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// It gives the same numbers on every platform.
pub type Dice = Xoshiro256PlusPlus;

/// The dice of the `index`th of many things, such as games or plies, that share one seed.
pub fn dice(seed: u64, index: usize) -> Dice {
    Dice::seed_from_u64(Dice::seed_from_u64(seed).random::<u64>() ^ index as u64)
}

/// Puts `moves` in the order that `seed` gives, by Fisher and Yates: O(m) time and O(1) space.
pub fn shuffle<M>(moves: &mut [M], seed: u64) {
    moves.shuffle(&mut Dice::seed_from_u64(seed));
}
