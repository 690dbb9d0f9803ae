//! The net in floating point, and how its error depends on each weight.
//!
//! A weight's *slope* is how fast the error grows as that weight does, and all the slopes together
//! are the *gradient*. They are found by backpropagation: run the net, then apply the chain rule
//! from the output back.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::arithmetic::{add_scaled, clip, dot_product, zero_where_clipped};
use crate::sample::{Sample, empty_squares, expected_result};
use crate::shape::{
    FILE_ONE, FIRST_UNITS, HEAD_UNITS, Head, POINTS_PER_OUTPUT, SUMS, VERSION, Weights,
};

/// The first weights are random, and at most this far from zero.
const FIRST_WEIGHT_RANGE: f32 = 0.1;
/// The third layer has few inputs, so its first weights are this many times larger.
const THIRD_LAYER_BOOST: f32 = 4.0;
/// The first value of each bias. It is above zero so that the units do not start out clipped.
const FIRST_BIAS: f32 = 0.3;
/// The first value of each hint's weights. A position's three hints together act as the second
/// layer's bias.
const FIRST_HINT_WEIGHT: f32 = 0.1;
/// The squared error has almost no slope where the net is sure but wrong. This much of the slope of
/// another measure, the cross-entropy, keeps such an answer from going unnoticed.
const CROSS_ENTROPY_SHARE: f32 = 0.03;

/// A number for each weight of the net: the weights themselves, or their slopes.
pub struct Model {
    weights: Box<Weights>,
}

/// What each layer of the net came to for one position.
struct Activations {
    /// Which first layer, which head and which hints the position has.
    stage: usize,
    head: usize,
    hints: [usize; 3],
    /// The first layer's sums, clipped.
    sums: [f32; SUMS],
    first: [f32; FIRST_UNITS],
    second: [f32; HEAD_UNITS],
    third: [f32; HEAD_UNITS],
    /// The result that the net expects for the mover, from 0 to 1.
    predicted: f32,
}

impl Model {
    /// A model in which every number is zero.
    pub fn zero() -> Model {
        Model { weights: bytemuck::zeroed_box() }
    }

    /// A model with small random weights, to start fitting from. Every stage gets the same first
    /// layer.
    pub fn random(rng: &mut Xoshiro256PlusPlus) -> Model {
        let mut model = Model::zero();
        model.numbers_mut().fill_with(|| rng.random_range(-FIRST_WEIGHT_RANGE..FIRST_WEIGHT_RANGE));
        let mut first_layer = model.weights.first_layers[0];
        first_layer.biases.fill(FIRST_BIAS);
        model.weights.first_layers.fill(first_layer);
        for head in &mut model.weights.heads {
            head.hints.fill([FIRST_HINT_WEIGHT; HEAD_UNITS]);
            head.third_biases.fill(FIRST_BIAS);
            for weight in head.third.as_flattened_mut() {
                *weight *= THIRD_LAYER_BOOST;
            }
        }
        model
    }

    /// The model in the `bytes` of a file of weights, or `None` if its version or its size is
    /// wrong.
    pub fn read(bytes: &[u8]) -> Option<Model> {
        Some(Model { weights: Weights::read(bytes)? })
    }

    /// The model as the bytes of a file of weights.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from(VERSION.to_le_bytes());
        for weight in self.numbers() {
            let word = (weight * f32::from(FILE_ONE)).round() as i16;
            bytes.extend(word.to_le_bytes());
        }
        bytes
    }

    /// All the model's numbers as one list, in the order of their file.
    pub fn numbers(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(&*self.weights))
    }

    /// All the model's numbers as one list that can be changed, in the order of their file.
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        self.weights.numbers_mut()
    }

    /// The mean squared error of the model's predictions for `samples`.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let mut total = 0.0;
        for sample in samples {
            let error = self.run(sample).predicted - sample.label();
            total += f64::from(error * error);
        }
        total / samples.len() as f64
    }

    /// Runs the net on the position of `sample`.
    fn run(&self, sample: &Sample) -> Activations {
        let pieces = sample.pieces();
        let hints = pieces.hints(empty_squares(pieces));
        let first_layer = &self.weights.first_layers[pieces.stage()];
        let head = &self.weights.heads[pieces.head()];

        let mut sums = first_layer.biases;
        for input in sample.inputs() {
            add_scaled(&mut sums, &first_layer.rows[input], 1.0);
        }
        clip(&mut sums);
        let first = std::array::from_fn(|unit| sums[unit] * sums[FIRST_UNITS + unit]);

        let mut second = std::array::from_fn(|unit| dot_product(&first, &head.second[unit]));
        for hint in hints {
            add_scaled(&mut second, &head.hints[hint], 1.0);
        }
        clip(&mut second);

        let mut third = head.third_biases;
        for (row, &unit) in head.third.iter().zip(&second) {
            add_scaled(&mut third, row, unit);
        }
        clip(&mut third);

        let output = dot_product(&second, &head.second_to_output)
            + dot_product(&third, &head.third_to_output);
        let predicted = expected_result(sample.base_points / POINTS_PER_OUTPUT + output);
        let stage = pieces.stage();
        Activations { stage, head: pieces.head(), hints, sums, first, second, third, predicted }
    }

    /// Adds to `gradient` the slope of each weight, for the model's error on `sample`.
    pub fn add_gradient(&self, sample: &Sample, gradient: &mut Model) {
        let run = self.run(sample);
        let error = run.predicted - sample.label();
        let output_slope = error * (run.predicted * (1.0 - run.predicted) + CROSS_ENTROPY_SHARE);

        let head = &self.weights.heads[run.head];
        let head_gradient = &mut gradient.weights.heads[run.head];
        let first_slopes = backpropagate_head(head, &run, output_slope, head_gradient);

        // A unit of the first layer is the product of two sums, so each has the other as a factor
        // of its slope.
        let mut sum_slopes = [0.0; SUMS];
        for (unit, slope) in first_slopes.into_iter().enumerate() {
            sum_slopes[unit] = slope * run.sums[FIRST_UNITS + unit];
            sum_slopes[FIRST_UNITS + unit] = slope * run.sums[unit];
        }
        zero_where_clipped(&mut sum_slopes, &run.sums);

        let layer_gradient = &mut gradient.weights.first_layers[run.stage];
        for input in sample.inputs() {
            add_scaled(&mut layer_gradient.rows[input], &sum_slopes, 1.0);
        }
        add_scaled(&mut layer_gradient.biases, &sum_slopes, 1.0);
    }
}

/// Carries the `output_slope` of one `run` back through the layers of `head`. Adds the slopes of
/// its weights to `gradient`, and returns the slopes of the first layer's units.
fn backpropagate_head(
    head: &Head,
    run: &Activations,
    output_slope: f32,
    gradient: &mut Head,
) -> [f32; FIRST_UNITS] {
    add_scaled(&mut gradient.second_to_output, &run.second, output_slope);
    add_scaled(&mut gradient.third_to_output, &run.third, output_slope);

    let mut third_slopes = head.third_to_output.map(|weight| output_slope * weight);
    zero_where_clipped(&mut third_slopes, &run.third);
    add_scaled(&mut gradient.third_biases, &third_slopes, 1.0);
    for (row, &unit) in gradient.third.iter_mut().zip(&run.second) {
        add_scaled(row, &third_slopes, unit);
    }

    // A unit of the second layer reaches the output both directly and through the third layer.
    let mut second_slopes = std::array::from_fn(|unit| {
        output_slope * head.second_to_output[unit] + dot_product(&third_slopes, &head.third[unit])
    });
    zero_where_clipped(&mut second_slopes, &run.second);
    for hint in run.hints {
        add_scaled(&mut gradient.hints[hint], &second_slopes, 1.0);
    }

    let mut first_slopes = [0.0; FIRST_UNITS];
    for (unit, slope) in second_slopes.into_iter().enumerate() {
        // Many units are clipped, and skipping them saves time.
        if slope != 0.0 {
            add_scaled(&mut gradient.second[unit], &run.first, slope);
            add_scaled(&mut first_slopes, &head.second[unit], slope);
        }
    }
    first_slopes
}
