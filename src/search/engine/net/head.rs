//! The net's small later layers, in floating point.

use super::shape::{Head, LATER};
use super::vectors::{UNIT_ONE, WEIGHT_ONE};

/// Adds `scale` times `row` to `sums`.
#[inline(always)]
fn add(sums: &mut [f32; LATER], row: &[f32; LATER], scale: f32) {
    for unit in 0..LATER {
        sums[unit] += scale * row[unit];
    }
}

/// `sum` held between 0 and 1, in a form that compiles to two instructions.
#[inline(always)]
fn clip(sum: f32) -> f32 {
    let sum = if sum > 0.0 { sum } else { 0.0 };
    if sum < 1.0 { sum } else { 1.0 }
}

/// The net's output, from the `products` that go into the second layer of `head`. Every sum is taken
/// in one order, so it is the same on any processor.
#[inline(always)]
pub fn output(head: &Head, products: [i32; LATER], hints: [usize; 3]) -> f32 {
    let mut second = head.hints[hints[0]];
    add(&mut second, &head.hints[hints[1]], 1.0);
    add(&mut second, &head.hints[hints[2]], 1.0);
    for unit in 0..LATER {
        second[unit] =
            clip(second[unit] + products[unit] as f32 / f32::from(UNIT_ONE * WEIGHT_ONE));
    }
    // Two sums at once hide the wait for each addition.
    let (mut even, mut odd) = (head.third[LATER], [0.0; LATER]);
    for pair in 0..LATER / 2 {
        add(&mut even, &head.third[2 * pair], second[2 * pair]);
        add(&mut odd, &head.third[2 * pair + 1], second[2 * pair + 1]);
    }
    let mut terms = [0.0; LATER];
    for unit in 0..LATER {
        terms[unit] = head.outputs[0][unit] * second[unit]
            + head.outputs[1][unit] * clip(even[unit] + odd[unit]);
    }
    // Whole numbers can be added in any order, and so side by side.
    let mut total = 0_i32;
    for term in terms {
        total =
            total.wrapping_add((term + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32);
    }
    total as f32 / 65_536.0
}

/// Adding this to a small number leaves that number, in 65,536ths, in the low bits.
const ROUNDER: f32 = 192.0;
