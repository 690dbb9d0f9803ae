//! The step from the net's first layer to its second, which is most of its work.
//!
//! *Vector instructions* do the same arithmetic on many numbers at once. This step is all in
//! integers, so every processor gives the same scores, whichever of those instructions it has.

use super::shape::{FIRST_UNITS, HEAD_UNITS, SUMS};

/// The integer that stands for 1 in a sum of the first layer.
pub const SUM_ONE: i16 = 512;
/// The integer that stands for 1 in a unit of the first layer. Two units, each times a weight, then
/// just fit in 16 bits.
pub const UNIT_ONE: i16 = 128;
/// The integer that stands for 1 in a weight of the second layer.
pub const WEIGHT_ONE: i16 = 64;

/// Shifting the product of two sums right by this many bits brings it to the scale of a unit.
const PRODUCT_SHIFT: u32 = 2 * SUM_ONE.ilog2() - UNIT_ONE.ilog2();

/// Numbers that start at a multiple of 64 bytes in memory, where vector instructions load them
/// fastest.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// The first layer's sums, or what one input adds to them.
pub type Sums = Aligned<[i16; SUMS]>;
/// The second layer's weights: a row for each of its units.
pub type SecondLayer = Aligned<[[i8; FIRST_UNITS]; HEAD_UNITS]>;

/// One set of vector instructions.
pub trait Vectors: Copy {
    /// Works out the first layer's units from their `sums`, and returns what they add to each unit
    /// of the second layer, which has these `weights`.
    fn second_layer_sums(self, sums: &Sums, weights: &SecondLayer) -> [i32; HEAD_UNITS];
}

/// The instructions that every processor of its kind has: SSE2 on x86, and NEON on Arm.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Vectors for Baseline {
    /// What the first layer adds to each unit of the second, by plain loops that the compiler
    /// vectorises.
    #[inline(always)]
    fn second_layer_sums(self, sums: &Sums, weights: &SecondLayer) -> [i32; HEAD_UNITS] {
        let units = first_layer_units(sums);
        std::array::from_fn(|unit| dot_product(&units, &weights.0[unit]))
    }
}

/// The units of the first layer. Each is the product of two of the `sums`, clipped to lie between 0
/// and 1.
#[inline(always)]
fn first_layer_units(sums: &Sums) -> [i16; FIRST_UNITS] {
    let clipped = |index: usize| i32::from(sums.0[index].clamp(0, SUM_ONE));
    // Adding a half before the shift rounds to the nearest.
    let half = 1 << (PRODUCT_SHIFT - 1);
    std::array::from_fn(|unit| {
        let product = clipped(unit) * clipped(FIRST_UNITS + unit);
        ((product + half) >> PRODUCT_SHIFT) as i16
    })
}

/// The sum of each of the `units` times its weight.
#[inline(always)]
fn dot_product(units: &[i16; FIRST_UNITS], weights: &[i8; FIRST_UNITS]) -> i32 {
    let mut sum: i32 = 0;
    for (&unit, &weight) in units.iter().zip(weights) {
        // The sum cannot overflow, and a check for that would stop the loop being vectorised.
        sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
    }
    sum
}
