//! The net's *head*: its small second and third layers and its output, in floating point.
//!
//! Floating-point sums depend on their order. Every sum here has one fixed order, so the score is
//! the same on any processor.

use super::shape::{HEAD_UNITS, Head};
use super::vectors::{UNIT_ONE, WEIGHT_ONE};

/// A number for each unit of the second layer, or of the third.
type Layer = [f32; HEAD_UNITS];

/// The output's terms are rounded to whole numbers of this fraction.
const FRACTIONS_IN_ONE: f32 = 65_536.0;
/// Between 128 and 256, neighbouring `f32`s are exactly one such fraction apart. This is the
/// middle.
const ROUNDING_OFFSET: f32 = 192.0;

/// The net's output, given the weights of its `head`, what the first layer adds to each unit of the
/// second, and the numbers of the position's three `hints`.
#[inline(always)]
pub fn output(head: &Head, from_first_layer: [i32; HEAD_UNITS], hints: [usize; 3]) -> f32 {
    let second = second_layer(head, from_first_layer, hints);
    let third = third_layer(head, &second);
    let mut terms = [0.0; HEAD_UNITS];
    for unit in 0..HEAD_UNITS {
        let from_second = head.second_to_output[unit] * second[unit];
        let from_third = head.third_to_output[unit] * third[unit];
        terms[unit] = from_second + from_third;
    }
    // Whole numbers give the same sum in any order, so the processor can add them side by side.
    let mut total: i32 = 0;
    for term in terms {
        total = total.wrapping_add(in_fractions(term));
    }
    total as f32 / FRACTIONS_IN_ONE
}

/// The units of the second layer: what the first layer and the `hints` add to each, clipped.
#[inline(always)]
fn second_layer(head: &Head, from_first_layer: [i32; HEAD_UNITS], hints: [usize; 3]) -> Layer {
    let mut units = head.hints[hints[0]];
    add_scaled(&mut units, &head.hints[hints[1]], 1.0);
    add_scaled(&mut units, &head.hints[hints[2]], 1.0);
    let integer_one = f32::from(UNIT_ONE * WEIGHT_ONE);
    for unit in 0..HEAD_UNITS {
        units[unit] = clip(units[unit] + from_first_layer[unit] as f32 / integer_one);
    }
    units
}

/// The units of the third layer: their biases and what the `second` layer adds to each, clipped.
#[inline(always)]
fn third_layer(head: &Head, second: &Layer) -> Layer {
    // With two running sums, one addition need not wait for the one before.
    let mut from_even = head.third_biases;
    let mut from_odd = [0.0; HEAD_UNITS];
    for pair in 0..HEAD_UNITS / 2 {
        add_scaled(&mut from_even, &head.third[2 * pair], second[2 * pair]);
        add_scaled(&mut from_odd, &head.third[2 * pair + 1], second[2 * pair + 1]);
    }
    let mut units = [0.0; HEAD_UNITS];
    for unit in 0..HEAD_UNITS {
        units[unit] = clip(from_even[unit] + from_odd[unit]);
    }
    units
}

/// Adds `scale` times each number of `row` to the matching one of `sums`.
#[inline(always)]
fn add_scaled(sums: &mut Layer, row: &Layer, scale: f32) {
    for unit in 0..HEAD_UNITS {
        sums[unit] += scale * row[unit];
    }
}

/// `sum` brought into the range 0 to 1. Written this way, it compiles to two instructions.
#[inline(always)]
fn clip(sum: f32) -> f32 {
    let at_least_zero = if sum > 0.0 { sum } else { 0.0 };
    if at_least_zero < 1.0 { at_least_zero } else { 1.0 }
}

/// A small `number` as a whole count of 65,536ths, rounded to the nearest.
///
/// Adding the offset does the rounding, and the bits of the sum then count the steps from the
/// offset. Unlike `round` and `as`, this can be done to many numbers at once on every processor.
#[inline(always)]
fn in_fractions(number: f32) -> i32 {
    let rounded = number + ROUNDING_OFFSET;
    rounded.to_bits().wrapping_sub(ROUNDING_OFFSET.to_bits()) as i32
}
