//! Fitting the net to labelled positions by gradient descent.
//!
//! Each *step* takes a few thousand positions, finds the slope of the error for each weight, and
//! moves the weights a little downhill. An *epoch* is enough steps to go through all the positions
//! once.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::model::Model;
use crate::sample::Sample;
use crate::shape::{FirstLayer, STAGES};

/// The version of the layout of [`Fit::bytes`].
pub const VERSION: u8 = 1;
/// The first weights and the order of the positions follow from this.
const SEED: u64 = 2026;
/// The number of weights in one stage's first layer.
const FIRST_LAYER_LEN: usize = size_of::<FirstLayer>() / size_of::<f32>();

/// The positions whose slopes make one step.
const STEP_SAMPLES: usize = 8192;
/// A step's positions are shared out in this many parts on any machine, so that its sums come out
/// the same.
const PARTS: usize = 8;

/// The largest *learning rate*: about how far a weight can move in one step.
const LARGEST_RATE: f32 = 0.003;
/// The rate rises from nothing over this many steps, while Adam's averages settle.
const WARM_UP_STEPS: f32 = 200.0;
/// How far a stage's first layer moves by its own slopes, compared with the move that all stages
/// share.
const OWN_MOVE_SHARE: f32 = 0.3;
/// How much of a weight is lost in a step, as a share of the rate. It keeps the net from learning
/// noise.
const WEIGHT_DECAY: f32 = 0.03;
/// The furthest that a weight may be from zero, so that those of the second layer fit in a byte.
const LARGEST_WEIGHT: f32 = 1.98;

/// A fit that is under way. Its learning rate falls to nothing by the end of its epochs.
pub struct Fit {
    pub model: Model,
    /// The recent slopes of each weight.
    own_slopes: Vec<Adam>,
    /// The recent slopes of each weight of the first layer, added up over all the stages.
    shared_slopes: Vec<Adam>,
    pub epochs_done: u32,
    /// How many epochs there will be in all.
    epochs: u32,
}

impl Fit {
    /// A fit that will take this many `epochs`. It starts from an `earlier` model, which keeps much of
    /// what that had learnt, or else from random weights.
    pub fn new(epochs: u32, earlier: Option<Model>) -> Fit {
        let model =
            earlier.unwrap_or_else(|| Model::random(&mut Xoshiro256PlusPlus::seed_from_u64(SEED)));
        let own_slopes = vec![Adam::zeroed(); model.numbers().len()];
        let shared_slopes = vec![Adam::zeroed(); FIRST_LAYER_LEN];
        Fit { model, own_slopes, shared_slopes, epochs_done: 0, epochs }
    }

    /// All that is needed to go on with this fit later: the epochs done, the weights and their
    /// recent slopes.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from(self.epochs_done.to_le_bytes());
        bytes.extend_from_slice(cast_slice(self.model.numbers()));
        bytes.extend_from_slice(cast_slice(&self.own_slopes));
        bytes.extend_from_slice(cast_slice(&self.shared_slopes));
        bytes
    }

    /// The fit of this many `epochs` that [`bytes`](Self::bytes) saved, or `None` if they have the
    /// wrong length.
    pub fn resumed(epochs: u32, bytes: &[u8]) -> Option<Fit> {
        let mut fit = Fit::new(epochs, None);
        if bytes.len() != fit.bytes().len() {
            return None;
        }
        let (epochs_done, rest) = bytes.split_first_chunk()?;
        let (weights, rest) = rest.split_at(size_of_val(fit.model.numbers()));
        let (own_slopes, shared_slopes) = rest.split_at(size_of_val(fit.own_slopes.as_slice()));
        fit.epochs_done = u32::from_le_bytes(*epochs_done);
        cast_slice_mut(fit.model.numbers_mut()).copy_from_slice(weights);
        cast_slice_mut(&mut fit.own_slopes).copy_from_slice(own_slopes);
        cast_slice_mut(&mut fit.shared_slopes).copy_from_slice(shared_slopes);
        Some(fit)
    }

    /// Learns from all of `samples` once more, in an order that depends only on the epoch's number.
    pub fn epoch(&mut self, samples: &[Sample]) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED + 1 + u64::from(self.epochs_done));
        let mut samples = samples.to_vec();
        samples.shuffle(&mut rng);

        let steps_per_epoch = samples.len().div_ceil(STEP_SAMPLES) as u32;
        let mut step = self.epochs_done * steps_per_epoch;
        let mut gradients: [Model; PARTS] = std::array::from_fn(|_| Model::zero());
        for step_samples in samples.chunks(STEP_SAMPLES) {
            step += 1;
            let gradient = find_gradient(&self.model, step_samples, &mut gradients);
            self.descend(gradient, learning_rate(step, self.epochs * steps_per_epoch));
        }
        self.epochs_done += 1;
    }

    /// Moves each weight downhill by its slope in `gradient`, at this learning `rate`.
    ///
    /// Each stage's first layer makes a small move of its own and a larger one that all stages
    /// share, so what holds throughout a game is learned from all of its positions.
    fn descend(&mut self, gradient: &[f32], rate: f32) {
        let mut shared_moves = Vec::with_capacity(FIRST_LAYER_LEN);
        for (index, adam) in self.shared_slopes.iter_mut().enumerate() {
            let slope = (0..STAGES).map(|stage| gradient[stage * FIRST_LAYER_LEN + index]).sum();
            shared_moves.push(adam.next_move(slope));
        }
        // The first layers come before all the other weights.
        let first_layers_len = STAGES * FIRST_LAYER_LEN;
        for (index, weight) in self.model.numbers_mut().iter_mut().enumerate() {
            let mut change = self.own_slopes[index].next_move(gradient[index]);
            if index < first_layers_len {
                change = OWN_MOVE_SHARE * change + shared_moves[index % FIRST_LAYER_LEN];
            }
            let moved = *weight - rate * (change + WEIGHT_DECAY * *weight);
            *weight = moved.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

/// The slope of each weight of `model`, added up over `samples`. The threads work in `gradients`,
/// one for each part.
fn find_gradient<'a>(
    model: &Model,
    samples: &[Sample],
    gradients: &'a mut [Model; PARTS],
) -> &'a [f32] {
    for gradient in gradients.iter_mut() {
        gradient.numbers_mut().fill(0.0);
    }
    let parts = samples.par_chunks(STEP_SAMPLES / PARTS).zip(&mut *gradients);
    parts.for_each(|(part, gradient)| {
        for sample in part {
            model.add_gradient(sample, gradient);
        }
    });
    let [total, others @ ..] = gradients;
    for other in others {
        for (sum, slope) in total.numbers_mut().iter_mut().zip(other.numbers()) {
            *sum += slope;
        }
    }
    total.numbers()
}

/// The learning rate of this `step`, counted from 1, out of `all_steps`. It rises quickly, then
/// falls steadily to 0.
fn learning_rate(step: u32, all_steps: u32) -> f32 {
    let rising = step as f32 / WARM_UP_STEPS;
    let falling = 1.0 - step as f32 / all_steps as f32;
    LARGEST_RATE * falling.min(rising)
}

/// The recent slopes of one weight, for Kingma and Ba's method Adam.
///
/// It moves a weight by how steadily its slope points one way, however small that slope is. That
/// suits inputs that are seldom on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Adam {
    /// A running average of the slope.
    mean: f32,
    /// A running average of its square.
    mean_square: f32,
}

impl Adam {
    /// How far each new slope pulls the two averages toward itself.
    const MEAN_PULL: f32 = 0.1;
    const MEAN_SQUARE_PULL: f32 = 0.005;
    /// Added to each slope, since numbers that fade toward zero become very slow to work with.
    const TINY_SLOPE: f32 = 1e-12;
    /// Added to the divisor, so that it is never zero.
    const EPSILON: f32 = 1e-5;

    /// Takes in the weight's newest `slope`, and returns how far to move it downhill, which is
    /// seldom over 1.
    fn next_move(&mut self, slope: f32) -> f32 {
        let slope = slope + Adam::TINY_SLOPE;
        self.mean += Adam::MEAN_PULL * (slope - self.mean);
        self.mean_square += Adam::MEAN_SQUARE_PULL * (slope * slope - self.mean_square);
        self.mean / (self.mean_square.sqrt() + Adam::EPSILON)
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{Engine, Tables};

    use super::*;

    const EPOCHS: u32 = 8;

    #[test]
    fn a_fit_learns_the_same_after_a_stop_and_on_any_number_of_threads() {
        let mut engine = Engine::default().with_max_depth(1);
        let games = (0..60).map(|seed| crate::play::game(&mut engine, &Tables::default(), seed));
        let samples: Vec<_> = games.flatten().collect();
        assert!(samples.len() > STEP_SAMPLES / PARTS, "several threads have work");
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let one_thread = pool(1);
        let three_threads = pool(3);

        let mut unbroken = Fit::new(EPOCHS, None);
        let mut stopped = Fit::new(EPOCHS, None);
        for _ in 0..EPOCHS {
            one_thread.install(|| unbroken.epoch(&samples));
            three_threads.install(|| stopped.epoch(&samples));
            stopped = Fit::resumed(EPOCHS, &stopped.bytes()).unwrap();
        }
        assert!(unbroken.bytes() == stopped.bytes());
        assert!(unbroken.model.error(&samples) < Fit::new(EPOCHS, None).model.error(&samples));
        assert!(Fit::resumed(EPOCHS, &unbroken.bytes()[1..]).is_none());

        let mut next_round = Fit::new(EPOCHS, Some(stopped.model));
        next_round.epoch(&samples);
        assert!(next_round.model.error(&samples) < unbroken.model.error(&samples));
    }
}
