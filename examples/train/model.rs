//! The net in floating point, and fitting it to labelled positions.

use plyboard::{Checkers, Engine};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::shape::*;

/// The positions whose gradients make one step.
const BATCH: usize = 2048;
/// The furthest that a weight may be from zero, so that no integer sum overflows.
const MOST: f32 = 3.9;

/// A position as the net sees it, and its label.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The inputs that are on, a bit each.
    inputs: [u64; 2],
    /// What the output adds to, in the output's units.
    base: f32,
    /// The mover's share of the points, from 0 to 1.
    label: f32,
}

/// The share of the points that a lead of `output` gives.
pub fn chance(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

impl Sample {
    /// `position` with its `label`.
    pub fn new(position: &Checkers, label: f32) -> Sample {
        let (inputs, base) = Engine::net_features(position);
        Sample { inputs: [inputs as u64, (inputs >> 64) as u64], base: base as f32 / POINTS, label }
    }

    /// The first layer's rows that count here: one for each piece, and the biases.
    fn rows(&self) -> impl Iterator<Item = usize> {
        let mut bits = u128::from(self.inputs[0]) | u128::from(self.inputs[1]) << 64;
        let next = move || {
            let input = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            input
        };
        std::iter::from_fn(next).chain([INPUTS])
    }
}

/// Adds `scale` times `row` to `sums`.
fn add(sums: &mut [f32; FIRST], row: &[f32; FIRST], scale: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += scale * weight);
}

/// The sum of the products, in sixteen lanes that the compiler can run side by side.
fn dot(a: &[f32; FIRST], b: &[f32; FIRST]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    for width in [8, 4, 2, 1] {
        (0..width).for_each(|lane| lanes[lane] += lanes[lane + width]);
    }
    lanes[0]
}

/// The weights, in the order of their file.
pub struct Model(Vec<f32>);

impl Model {
    /// Small random weights, with outputs of zero so that play starts from the base alone.
    pub fn new(dice: &mut Xoshiro256PlusPlus) -> Model {
        let weight =
            |index: usize| match index.checked_sub(SHARED_WORDS).map(|index| index % PHASE_WORDS) {
                None if index >= INPUTS * FIRST => 0.2,
                Some(place) if place >= SECOND * (FIRST + 1) => 0.0,
                Some(place) if place >= SECOND * FIRST => 0.3,
                _ => dice.random_range(-0.12..0.12),
            };
        Model((0..SHARED_WORDS + PHASES * PHASE_WORDS).map(weight).collect())
    }

    /// The file of weights.
    pub fn bytes(&self) -> Vec<u8> {
        let words = self.0.iter().map(|weight| (weight * f32::from(ONE)).round() as i16);
        [VERSION].into_iter().chain(words).flat_map(i16::to_le_bytes).collect()
    }

    /// Adds to `gradient` that of the squared error on `sample`, and returns the error.
    fn learn(&self, sample: &Sample, gradient: &mut [f32]) -> f32 {
        let pieces = sample.inputs.iter().map(|bits| bits.count_ones()).sum();
        let head = SHARED_WORDS + PHASE_WORDS * phase(pieces);
        let (rows, rest) = self.0[head..head + PHASE_WORDS].as_chunks::<FIRST>();
        let mut first = [0.0; FIRST];
        sample.rows().for_each(|row| add(&mut first, &self.0.as_chunks().0[row], 1.0));
        let first = first.map(|sum| sum.clamp(0.0, 1.0));
        let second: [f32; SECOND] =
            std::array::from_fn(|unit| (rest[unit] + dot(&first, &rows[unit])).clamp(0.0, 1.0));
        let output: f32 =
            second.iter().zip(&rest[SECOND..]).map(|(unit, weight)| unit * weight).sum();
        let predicted = chance(sample.base + output + rest[2 * SECOND]);

        // A little of the cross-entropy's slope keeps a sure but wrong answer from going unnoticed.
        let slope = (predicted - sample.label) * (predicted * (1.0 - predicted) + 0.02);
        let (row_slopes, rest_slopes) = gradient[head..head + PHASE_WORDS].as_chunks_mut::<FIRST>();
        let mut back = [0.0; FIRST];
        rest_slopes[2 * SECOND] += slope;
        for unit in 0..SECOND {
            rest_slopes[SECOND + unit] += slope * second[unit];
            if 0.0 < second[unit] && second[unit] < 1.0 {
                let slope = slope * rest[SECOND + unit];
                rest_slopes[unit] += slope;
                add(&mut row_slopes[unit], &first, slope);
                add(&mut back, &rows[unit], slope);
            }
        }
        back.iter_mut()
            .zip(first)
            .for_each(|(slope, unit)| *slope *= f32::from(0.0 < unit && unit < 1.0));
        sample.rows().for_each(|row| add(&mut gradient.as_chunks_mut().0[row], &back, 1.0));
        (predicted - sample.label).powi(2)
    }

    /// Goes through `samples` in a shuffled order `epochs` times, at a rate that falls to nothing.
    /// Returns the mean squared error of the last.
    ///
    /// The steps are Kingma and Ba's Adam, which suits inputs that are seldom on.
    pub fn fit(
        &mut self,
        samples: &mut [Sample],
        epochs: usize,
        dice: &mut Xoshiro256PlusPlus,
    ) -> f32 {
        const RATE: f32 = 0.003;
        let [mut gradient, mut mean, mut square] = [(); 3].map(|()| vec![0.0_f32; self.0.len()]);
        let (steps, mut step, mut error) = (epochs * samples.len().div_ceil(BATCH), 0, 0.0);
        for _ in 0..epochs {
            samples.shuffle(dice);
            error = 0.0;
            for batch in samples.chunks(BATCH) {
                error += batch.iter().map(|sample| self.learn(sample, &mut gradient)).sum::<f32>();
                step += 1;
                let rate = RATE * (step as f32 / 200.0).min(1.0 - step as f32 / steps as f32);
                for (((weight, slope), mean), square) in
                    self.0.iter_mut().zip(&mut gradient).zip(&mut mean).zip(&mut square)
                {
                    let slope = std::mem::take(slope) + 1e-12;
                    *mean += 0.1 * (slope - *mean);
                    *square += 0.005 * (slope * slope - *square);
                    *weight = (*weight - rate * *mean / (square.sqrt() + 1e-6)).clamp(-MOST, MOST);
                }
            }
        }
        error / samples.len() as f32
    }
}
