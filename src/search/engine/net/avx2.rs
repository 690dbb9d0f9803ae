//! The step from the net's first layer to its second, in the AVX2 instructions of newer x86
//! processors.
//!
//! It gives the same numbers as `Baseline` in `vectors.rs`, which is the one to read first. A
//! *vector* here is 32 bytes, seen as 32, 16 or 8 numbers called *lanes*. An instruction's name
//! ends with the kind of lane: `epi16` is 16-bit integers.
//!
//! Only code that is inlined into its caller gets to use AVX2, so there are plain loops here and no
//! closures.

use std::arch::x86_64::__m256i as Vector;

use bytemuck::{cast, cast_ref};
use pulp::x86::V3;

use super::shape::{FIRST_UNITS, HEAD_UNITS};
use super::vectors::{SUM_ONE, SecondLayer, Sums, Vectors};

/// A byte for each unit of the first layer: either the units themselves, or one row of weights for
/// them.
type UnitBytes = [Vector; FIRST_UNITS / 32];

impl Vectors for V3 {
    /// What the first layer adds to each unit of the second, by AVX2 and for eight units at a time.
    #[inline(always)]
    fn second_layer_sums(self, sums: &Sums, weights: &SecondLayer) -> [i32; HEAD_UNITS] {
        let units = first_layer_units(self, sums);
        let mut totals = [filled_with(0); HEAD_UNITS / 8];
        let (groups_of_eight, _) = weights.0.as_chunks::<8>();
        for (eight_totals, eight_rows) in totals.iter_mut().zip(groups_of_eight) {
            let mut partial_sums = [filled_with(0); 8];
            for (partial_sum, row) in partial_sums.iter_mut().zip(eight_rows) {
                *partial_sum = dot_product_in_lanes(self, &units, cast_ref(row));
            }
            *eight_totals = add_up_each(self, partial_sums);
        }
        cast(totals)
    }
}

/// A vector with `number` in each of its sixteen 16-bit lanes.
#[inline(always)]
fn filled_with(number: i16) -> Vector {
    cast([number; 16])
}

/// The units of the first layer, a byte each. Each is the product of two of the `sums`.
#[inline(always)]
fn first_layer_units(simd: V3, sums: &Sums) -> UnitBytes {
    let [left, right]: &[[Vector; FIRST_UNITS / 16]; 2] = cast_ref(&sums.0);
    let mut units = [filled_with(0); FIRST_UNITS / 32];
    for (index, bytes) in units.iter_mut().enumerate() {
        let low = clipped_products(simd, left[2 * index], right[2 * index]);
        let high = clipped_products(simd, left[2 * index + 1], right[2 * index + 1]);
        // Packing into bytes turns negative products into zero. It also leaves the middle two
        // quarters of the vector swapped, so they are swapped back.
        let packed = simd.avx2._mm256_packus_epi16(low, high);
        *bytes = simd.avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
    }
    units
}

/// Multiplies sixteen pairs of sums, each clipped to at most 1, and scales the products to units. A
/// negative sum in `right` is not clipped to 0, so the caller has to do that to the product.
#[inline(always)]
fn clipped_products(simd: V3, left: Vector, right: Vector) -> Vector {
    let avx2 = simd.avx2;
    let left = avx2._mm256_max_epi16(left, filled_with(0));
    let left = avx2._mm256_min_epi16(left, filled_with(SUM_ONE));
    let right = avx2._mm256_min_epi16(right, filled_with(SUM_ONE));
    // This multiplication drops 15 bits, with rounding. Only 11 should go, so 4 are added first.
    let left = avx2._mm256_slli_epi16::<4>(left);
    avx2._mm256_mulhrs_epi16(left, right)
}

/// Multiplies each of the `units` by its weight, and returns eight 32-bit lanes that add up to the
/// total.
#[inline(always)]
fn dot_product_in_lanes(simd: V3, units: &UnitBytes, weights: &UnitBytes) -> Vector {
    let avx2 = simd.avx2;
    let mut lanes = filled_with(0);
    for (&some_units, &some_weights) in units.iter().zip(weights) {
        // Each of these two multiplies lane by lane, and adds neighbouring products into wider
        // lanes.
        let in_pairs = avx2._mm256_maddubs_epi16(some_units, some_weights);
        let in_fours = avx2._mm256_madd_epi16(in_pairs, filled_with(1));
        lanes = avx2._mm256_add_epi32(lanes, in_fours);
    }
    lanes
}

/// Adds up the eight lanes of each of eight `vectors`, and returns the eight totals as one vector.
#[inline(always)]
fn add_up_each(simd: V3, vectors: [Vector; 8]) -> Vector {
    let avx2 = simd.avx2;
    let first_four = add_up_halves(simd, [vectors[0], vectors[1], vectors[2], vectors[3]]);
    let last_four = add_up_halves(simd, [vectors[4], vectors[5], vectors[6], vectors[7]]);
    // Line the two parts of each total up in the same lane of two vectors.
    let one_part = avx2._mm256_permute2x128_si256::<0x21>(first_four, last_four);
    let other_part = avx2._mm256_blend_epi32::<0xf0>(first_four, last_four);
    avx2._mm256_add_epi32(one_part, other_part)
}

/// Adds up each half of four `vectors`. The low half of the result has the totals of their low
/// halves, and its high half those of their high halves.
#[inline(always)]
fn add_up_halves(simd: V3, vectors: [Vector; 4]) -> Vector {
    // `hadd` adds neighbouring lanes, but never across the middle of a vector.
    let first_two = simd.avx2._mm256_hadd_epi32(vectors[0], vectors[1]);
    let last_two = simd.avx2._mm256_hadd_epi32(vectors[2], vectors[3]);
    simd.avx2._mm256_hadd_epi32(first_two, last_two)
}
