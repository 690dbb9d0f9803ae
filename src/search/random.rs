//! Seeded random numbers, which make a game or a match repeatable.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::core::{Game, mix};

/// The generator behind every seeded choice. It gives the same numbers on every platform.
pub type Rng = Xoshiro256PlusPlus;

/// The generator for the `index`th of many things, such as games or plies, that share one `seed`.
pub fn nth_rng(seed: u64, index: usize) -> Rng {
    // The seed is scrambled first, or seed 1 at index 0 would give the same numbers as seed 0 at
    // index 1.
    let scrambled: u64 = Rng::seed_from_u64(seed).random();
    Rng::seed_from_u64(scrambled ^ index as u64)
}

/// Shuffles `moves` into the order that `seed` gives.
pub fn shuffle<M>(moves: &mut [M], seed: u64) {
    moves.shuffle(&mut Rng::seed_from_u64(seed));
}

/// A random number of points from `-most` to `most`, to add to the score of `position`.
///
/// It is a hash of the seed and the position, so a position gets the same noise however a search
/// comes to it.
#[inline]
pub fn noise<G: Game>(seed: u64, position: &G, most: i32) -> i32 {
    let choices = 2 * most as u64 + 1;
    let choice = mix(seed, position.key()) % choices;
    choice as i32 - most
}
