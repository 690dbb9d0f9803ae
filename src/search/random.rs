//! Seeded random numbers, which make a game or a match repeatable.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// The generator behind every seeded choice. It gives the same numbers on every platform.
pub type Rng = Xoshiro256PlusPlus;

/// The generator for the `index`th of many things, such as games or plies, that share one `seed`.
pub fn nth_rng(seed: u64, index: usize) -> Rng {
    // The seed is scrambled first, or seed 1 at index 0 would give the same numbers as seed 0 at index 1.
    let scrambled: u64 = Rng::seed_from_u64(seed).random();
    Rng::seed_from_u64(scrambled ^ index as u64)
}

/// Shuffles `moves` into the order that `seed` gives.
pub fn shuffle<M>(moves: &mut [M], seed: u64) {
    moves.shuffle(&mut Rng::seed_from_u64(seed));
}
