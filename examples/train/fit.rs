//! Fitting the net to labelled positions, an epoch at a time.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::model::Model;
use crate::sample::Sample;
use crate::shape::{INPUTS, STAGES, SUMS};

/// Changes with the layout of [`Fit::bytes`].
pub const VERSION: u8 = 1;
/// The first weights and the order of the positions follow from this.
const SEED: u64 = 2026;
/// The weights of one stage's first layer.
const STAGE: usize = (INPUTS + 1) * SUMS;
/// The positions whose gradients make one step.
const BATCH: usize = 8192;
/// A batch is shared out in this many parts on any machine, so that its sums come out the same.
const SHARES: usize = 8;
/// The furthest that a weight may be from zero, so that the second layer's fit in a byte.
const MOST: f32 = 1.98;
/// The largest step, and the share of it by which a stage's first layer moves alone.
const RATE: f32 = 0.006;
const ALONE: f32 = 0.3;
/// How much of a weight is lost in a step, as a share of the rate. It keeps the net from learning noise.
const DECAY: f32 = 0.03;

/// A fit that is under way. Its rate falls to nothing by the end of its epochs.
pub struct Fit {
    pub model: Model,
    /// For each weight, and then for each place in the first layer, over all stages.
    slopes: Vec<Adam>,
    /// The epochs that are done, and that there will be.
    pub done: u32,
    epochs: u32,
}

impl Fit {
    /// Random weights, to be fitted in this many `epochs`.
    pub fn new(epochs: u32) -> Fit {
        let model = Model::new(&mut Xoshiro256PlusPlus::seed_from_u64(SEED));
        Fit { slopes: vec![Adam::zeroed(); model.words().len() + STAGE], model, done: 0, epochs }
    }

    /// All that is needed to go on: the epochs done, the weights and their slopes.
    pub fn bytes(&self) -> Vec<u8> {
        [&self.done.to_le_bytes(), cast_slice(self.model.words()), cast_slice(&self.slopes)]
            .concat()
    }

    /// The fit of this many `epochs` that gave these `bytes`, if they are one's.
    pub fn resumed(epochs: u32, bytes: &[u8]) -> Option<Fit> {
        let mut fit = Fit::new(epochs);
        (bytes.len() == fit.bytes().len()).then_some(())?;
        let (done, rest) = bytes.split_first_chunk()?;
        let (weights, slopes) = rest.split_at(size_of_val(fit.model.words()));
        cast_slice_mut(fit.model.words_mut()).copy_from_slice(weights);
        cast_slice_mut(&mut fit.slopes).copy_from_slice(slopes);
        Some(Fit { done: u32::from_le_bytes(*done), ..fit })
    }

    /// Goes through `samples` once more, in an order that depends only on the epoch's number.
    pub fn epoch(&mut self, samples: &[Sample]) {
        let mut samples = samples.to_vec();
        samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(SEED + 1 + u64::from(self.done)));
        let batches = samples.len().div_ceil(BATCH) as u32;
        let mut gradients: [_; SHARES] = from_fn(|_| Model::zero());
        for (step, batch) in (self.done * batches + 1..).zip(samples.chunks(BATCH)) {
            let shares = batch.par_chunks(BATCH / SHARES).zip(&mut gradients);
            shares.for_each(|(share, gradient)| {
                for sample in share {
                    self.model.learn(sample, Some(gradient));
                }
            });
            let [total, others @ ..] = &mut gradients;
            for gradient in others {
                let slopes = total.words_mut().iter_mut().zip(gradient.words_mut());
                slopes.for_each(|(total, slope)| *total += std::mem::take(slope));
            }
            let left = 1.0 - step as f32 / (self.epochs * batches) as f32;
            self.descend(total.words_mut(), RATE * left.min(step as f32 / 200.0));
        }
        self.done += 1;
    }

    /// Moves the weights down their `slopes` at this `rate`, and zeroes the slopes.
    ///
    /// Each stage's first layer takes a small step of its own and a larger one that all stages share,
    /// so what holds throughout a game is learned from all of its positions.
    fn descend(&mut self, slopes: &mut [f32], rate: f32) {
        let (own, shared) = self.slopes.split_at_mut(slopes.len());
        let slope = |index: usize| (0..STAGES).map(|stage| slopes[stage * STAGE + index]).sum();
        let common: Vec<_> =
            shared.iter_mut().enumerate().map(|(index, adam)| adam.step(slope(index))).collect();
        let weights = self.model.words_mut().chunks_mut(STAGE);
        let parts = weights.zip(slopes.chunks_mut(STAGE)).zip(own.chunks_mut(STAGE));
        for (part, ((weights, slopes), own)) in parts.enumerate() {
            let [alone, together] = if part < STAGES { [ALONE, 1.0] } else { [1.0, 0.0] };
            let places = weights.iter_mut().zip(slopes).zip(own).zip(&common);
            for (((weight, slope), adam), common) in places {
                let change = alone * adam.step(std::mem::take(slope)) + together * common;
                *weight = (*weight - rate * (change + DECAY * *weight)).clamp(-MOST, MOST);
            }
        }
    }
}

/// The recent slopes of one weight, for Kingma and Ba's Adam, which suits inputs that are seldom on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Adam {
    mean: f32,
    square: f32,
}

impl Adam {
    /// Takes in a `slope`, and gives the step that it calls for, which is seldom over 1.
    fn step(&mut self, slope: f32) -> f32 {
        // Numbers that fade toward zero would become very slow to work with.
        let slope = slope + 1e-12;
        self.mean += 0.1 * (slope - self.mean);
        self.square += 0.005 * (slope * slope - self.square);
        self.mean / (self.square.sqrt() + 1e-5)
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{Engine, Tables};

    use super::*;

    #[test]
    fn a_fit_learns_the_same_after_a_stop_and_on_any_number_of_threads() {
        let mut engine = Engine::default().with_max_depth(1);
        let games = (0..60).map(|seed| crate::play::game(&mut engine, &Tables::default(), seed));
        let samples: Vec<_> = games.flatten().collect();
        assert!(samples.len() > BATCH / SHARES, "several threads have work");
        let fitted = |threads, is_stopped| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut fit = Fit::new(8);
            while fit.done < 8 {
                pool.install(|| fit.epoch(&samples));
                if is_stopped {
                    fit = Fit::resumed(8, &fit.bytes()).unwrap();
                }
            }
            fit
        };
        let whole = fitted(1, false);
        assert!(whole.bytes() == fitted(3, true).bytes());
        assert!(whole.model.error(&samples) < Fit::new(8).model.error(&samples));
        assert!(Fit::resumed(8, &whole.bytes()[1..]).is_none());
    }
}
