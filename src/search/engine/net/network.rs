//! The net's weights, in the form in which they are run.

use std::sync::{Arc, LazyLock};

use super::shape::{FIRST, Head, Weights};
use super::vectors::{Aligned, Rows, SUM_ONE, Sums, WEIGHT_ONE};

/// The weights, with the two large layers in small integers.
pub struct Net {
    /// For each stage, a row for each input and then the biases.
    pub(super) first: Vec<Sums>,
    pub(super) heads: Vec<(Rows, Head)>,
}

/// The weights that are built in, read when first used.
pub static BUILT_IN: LazyLock<Option<Arc<Net>>> =
    LazyLock::new(|| Net::read(include_bytes!("weights.bin")).map(Arc::new));

impl Net {
    /// Reads a file of weights, if it has this version and size.
    pub fn read(bytes: &[u8]) -> Option<Net> {
        let weights = Weights::read(bytes)?;
        let scaled = |weight: f32, one: i16| (weight * f32::from(one)).round_ties_even();
        let first = weights.first.as_flattened().iter();
        let second =
            |row: [f32; FIRST]| row.map(|weight| (scaled(weight, WEIGHT_ONE) as i8).max(-i8::MAX));
        Some(Net {
            first: first
                .map(|row| Aligned(row.map(|weight| scaled(weight, SUM_ONE) as i16)))
                .collect(),
            heads: weights
                .heads
                .iter()
                .map(|head| (Aligned(head.second.map(second)), *head))
                .collect(),
        })
    }
}
