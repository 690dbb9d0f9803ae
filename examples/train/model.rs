//! The net in floating point, and the slopes of its error.

use std::array::from_fn;

use bytemuck::{cast_slice, cast_slice_mut};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::sample::{Sample, chance};
use crate::shape::*;

/// Adds `scale` times `row` to `sums`.
fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += scale * weight);
}

/// The sum of the products, in sixteen lanes that the compiler can run side by side.
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    let half: [f32; 8] = from_fn(|lane| lanes[lane] + lanes[8 + lane]);
    let [a, b, c, d] = from_fn(|lane| half[lane] + half[4 + lane]);
    (a + c) + (b + d)
}

/// Holds each of `sums` between 0 and 1.
fn clip<const N: usize>(sums: &mut [f32; N]) {
    sums.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
}

/// Zeroes the `slopes` of the `units` that were clipped.
fn gate<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if (0.0 < unit) & (unit < 1.0) { *slope } else { 0.0 };
    }
}

/// The weights, or a slope for each of them.
pub struct Model(pub Box<Weights>);

impl Model {
    /// All zero.
    pub fn zero() -> Model {
        Model(bytemuck::zeroed_box())
    }

    /// The numbers in the order of their file.
    pub fn words(&self) -> &[f32] {
        cast_slice(std::slice::from_ref(&*self.0))
    }

    /// The numbers in the order of their file, to change.
    pub fn words_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(std::slice::from_mut(&mut *self.0))
    }

    /// Small random weights.
    pub fn new(dice: &mut Xoshiro256PlusPlus) -> Model {
        let mut model = Model::zero();
        model.words_mut().fill_with(|| dice.random_range(-0.1..0.1));
        model.0.first[0][INPUTS].fill(0.3);
        let start = model.0.first[0];
        model.0.first.fill(start);
        for head in &mut model.0.heads {
            head.hints.fill([0.1; LATER]);
            head.third[LATER].fill(0.3);
            head.third[..LATER].as_flattened_mut().iter_mut().for_each(|weight| *weight *= 4.0);
        }
        model
    }

    /// The file of weights.
    pub fn bytes(&self) -> Vec<u8> {
        let words = self.words().iter().map(|weight| (weight * f32::from(ONE)).round() as i16);
        [VERSION].into_iter().chain(words).flat_map(i16::to_le_bytes).collect()
    }

    /// The squared error on `sample`, whose slopes are added to any `gradient`.
    pub fn learn(&self, sample: &Sample, gradient: Option<&mut Model>) -> f32 {
        let counts = sample.sets.map(|set| set.count_ones() as usize);
        let (boards, empty) = sample.boards();
        let ((stage, phase), hints) = (parts(counts), hints(boards, empty, counts));
        let (rows, head) = (&self.0.first[stage], &self.0.heads[phase]);
        let mut sums = rows[INPUTS];
        for input in sample.inputs() {
            add(&mut sums, &rows[input], 1.0);
        }
        clip(&mut sums);
        let first: [f32; FIRST] = from_fn(|unit| sums[unit] * sums[FIRST + unit]);
        let mut second: [f32; LATER] = from_fn(|unit| dot(&first, &head.second[unit]));
        hints.iter().for_each(|&hint| add(&mut second, &head.hints[hint], 1.0));
        clip(&mut second);
        let mut third = head.third[LATER];
        (0..LATER).for_each(|unit| add(&mut third, &head.third[unit], second[unit]));
        clip(&mut third);
        let output = dot(&second, &head.outputs[0]) + dot(&third, &head.outputs[1]);
        let predicted = chance(sample.base / POINTS + output);
        let error = predicted - sample.label();
        let Some(Model(gradient)) = gradient else { return error * error };

        // A little of the cross-entropy's slope keeps a sure but wrong answer from going unnoticed.
        let slope = error * (predicted * (1.0 - predicted) + 0.03);
        let slopes = &mut gradient.heads[phase];
        add(&mut slopes.outputs[0], &second, slope);
        add(&mut slopes.outputs[1], &third, slope);
        let mut to_third = head.outputs[1].map(|weight| slope * weight);
        gate(&mut to_third, &third);
        add(&mut slopes.third[LATER], &to_third, 1.0);
        (0..LATER).for_each(|unit| add(&mut slopes.third[unit], &to_third, second[unit]));
        let mut to_second: [f32; LATER] =
            from_fn(|unit| slope * head.outputs[0][unit] + dot(&to_third, &head.third[unit]));
        gate(&mut to_second, &second);
        hints.iter().for_each(|&hint| add(&mut slopes.hints[hint], &to_second, 1.0));
        let mut to_first = [0.0; FIRST];
        for (unit, &slope) in to_second.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
            add(&mut slopes.second[unit], &first, slope);
            add(&mut to_first, &head.second[unit], slope);
        }
        let mut to_sums = [0.0; SUMS];
        for (unit, slope) in to_first.into_iter().enumerate() {
            (to_sums[unit], to_sums[FIRST + unit]) =
                (slope * sums[FIRST + unit], slope * sums[unit]);
        }
        gate(&mut to_sums, &sums);
        for input in sample.inputs().chain([INPUTS]) {
            add(&mut gradient.first[stage][input], &to_sums, 1.0);
        }
        error * error
    }

    /// The mean squared error on `samples`.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let errors = samples.iter().map(|sample| f64::from(self.learn(sample, None)));
        errors.sum::<f64>() / samples.len() as f64
    }
}
