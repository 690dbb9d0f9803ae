//! The generator behind every seeded choice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// It gives the same numbers on every platform.
pub type Dice = Xoshiro256PlusPlus;

/// The dice of the `index`th of many things, such as games or plies, that share one seed.
pub fn dice(seed: u64, index: usize) -> Dice {
    Dice::seed_from_u64(Dice::seed_from_u64(seed).random::<u64>() ^ index as u64)
}
