//! The net's weights, in the form in which they are run.
//!
//! The two large layers are *quantised*: their weights are scaled up and rounded to small integers,
//! which a processor can handle many at a time.

use std::sync::{Arc, LazyLock};

use super::shape::{FIRST_UNITS, FirstLayer, Head, INPUTS, SUMS, Weights};
use super::vectors::{Aligned, SUM_ONE, SecondLayer, Sums, WEIGHT_ONE};

/// The net whose weights are built into the program. They are read when first used.
pub static BUILT_IN: LazyLock<Option<Arc<Net>>> =
    LazyLock::new(|| Net::read(include_bytes!("weights.bin")).map(Arc::new));

/// A net that is ready to run.
pub struct Net {
    /// A first layer for each stage of the game.
    pub(super) first_layers: Vec<QuantisedFirstLayer>,
    pub(super) heads: Vec<QuantisedHead>,
}

/// One stage's first layer, in integers.
pub(super) struct QuantisedFirstLayer {
    /// What each input adds to the sums while it is on.
    pub rows: [Sums; INPUTS],
    /// The sums while no input is on.
    pub biases: Sums,
}

/// The layers after the first. The second is in integers, and the rest are small enough to leave as
/// they are.
pub(super) struct QuantisedHead {
    pub second: SecondLayer,
    pub rest: Head,
}

impl Net {
    /// The net in the `bytes` of a file of weights, or `None` if its version or its size is wrong.
    pub fn read(bytes: &[u8]) -> Option<Net> {
        let weights = Weights::read(bytes)?;
        Some(Net {
            first_layers: weights.first_layers.iter().map(quantise_first_layer).collect(),
            heads: weights.heads.iter().map(quantise_head).collect(),
        })
    }
}

/// A first `layer` with its weights as 16-bit integers.
fn quantise_first_layer(layer: &FirstLayer) -> QuantisedFirstLayer {
    let quantise_row = |row: &[f32; SUMS]| Aligned(row.map(|weight| scaled(weight, SUM_ONE)));
    QuantisedFirstLayer {
        rows: layer.rows.each_ref().map(quantise_row),
        biases: quantise_row(&layer.biases),
    }
}

/// A `head` with the weights of its second layer as 8-bit integers.
fn quantise_head(head: &Head) -> QuantisedHead {
    let largest = i16::from(i8::MAX);
    let quantise = |weight| scaled(weight, WEIGHT_ONE).clamp(-largest, largest) as i8;
    let quantise_row = |row: [f32; FIRST_UNITS]| row.map(quantise);
    QuantisedHead { second: Aligned(head.second.map(quantise_row)), rest: *head }
}

/// The integer that stands for `weight`, on a scale where `one` stands for 1.
fn scaled(weight: f32, one: i16) -> i16 {
    (weight * f32::from(one)).round_ties_even() as i16
}
