//! The trained evaluation of 8x8 checkers: a small net on top of the count of material.
//!
//! Keeping the first layer's sums from one position to the next, in integers, is Yu Nasu's idea
//! of an efficiently updatable net. docs/engine.md says how the weights are made.

mod shape;

use std::sync::{Arc, LazyLock};

use wide::{i16x8, i32x4};

use crate::core::{Bitboard, BoardSize, Captures, Checkers, Game, Side, squares};
use crate::search::Evaluate;
use shape::{
    FIRST, INPUTS, ONE, PHASE_WORDS, PHASES, POINTS, SECOND, SHARED_WORDS, VERSION, phase,
};

/// A value for each unit of the first layer, in the groups of eight that a processor takes at once.
type Layer = [i16x8; FIRST / 8];

/// `words` as a layer.
fn layer(words: &[i16; FIRST]) -> Layer {
    std::array::from_fn(|group| words.as_chunks::<8>().0[group].into())
}

/// The layers of one phase.
struct Head {
    rows: [Layer; SECOND],
    biases: [i32; SECOND],
    outputs: [i32; SECOND],
    output_bias: i32,
}

/// The weights.
pub struct Net {
    /// A row for each input, and then the biases.
    rows: Vec<Layer>,
    heads: Vec<Head>,
}

/// The weights that are built in, read when first used.
pub static BUILT_IN: LazyLock<Option<Arc<Net>>> =
    LazyLock::new(|| Net::read(include_bytes!("weights.bin")).map(Arc::new));

impl Net {
    /// Reads a file of weights, if it has this version and size.
    pub fn read(bytes: &[u8]) -> Option<Net> {
        let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let words = words
            .strip_prefix(&[VERSION])
            .filter(|words| words.len() == SHARED_WORDS + PHASES * PHASE_WORDS)?;
        let head = |words: &[i16]| {
            let (rows, rest) = words.as_chunks::<FIRST>();
            Head {
                rows: std::array::from_fn(|unit| layer(&rows[unit])),
                biases: std::array::from_fn(|unit| i32::from(rest[unit]) * i32::from(ONE)),
                outputs: std::array::from_fn(|unit| rest[SECOND + unit].into()),
                output_bias: i32::from(rest[2 * SECOND]) * i32::from(ONE),
            }
        };
        let (shared, heads) = words.split_at(SHARED_WORDS);
        Some(Net {
            rows: shared.as_chunks().0.iter().map(layer).collect(),
            heads: heads.chunks(PHASE_WORDS).map(head).collect(),
        })
    }

    /// Whether the net was trained for the rules of `position`.
    pub fn suits(position: &Checkers) -> bool {
        (position.rules().size(), position.rules().captures())
            == (BoardSize::Eight, Captures::Forced)
    }
}

/// The mover's men and kings, then the opponent's.
#[inline]
fn sets(position: &Checkers) -> [Bitboard; 4] {
    let Checkers { own, enemy, kings, .. } = *position;
    [own & !kings, own & kings, enemy & !kings, enemy & kings]
}

/// The inputs for the pieces of `set`, which are of the `kind`th sort, as `mover` sees them.
#[inline]
fn inputs(set: Bitboard, kind: usize, mover: Side) -> impl Iterator<Item = usize> {
    squares(set).map(move |square| {
        (32 * kind + (usize::from(square.0 / 2) ^ (31 * mover as usize))) % INPUTS
    })
}

/// The points that the net adds to, for the mover: material, or in an ending the readable
/// evaluation, which knows how to close in on a win.
#[inline]
fn base(position: &Checkers, counts: [i32; 4]) -> i32 {
    let pieces: i32 = counts.iter().sum();
    if phase(pieces as u32) == 0 {
        return position.turn().sign() * position.evaluate().points();
    }
    let material = 100 * (counts[0] - counts[2]) + 130 * (counts[1] - counts[3]);
    material + 4 * material / pieces
}

/// What a trainer needs of a position: the inputs that are on, a bit each, and the base points.
pub fn features(position: &Checkers) -> (u128, i32) {
    let sets = sets(position);
    let on = (0..4).flat_map(|kind| inputs(sets[kind], kind, position.turn()));
    let counts = sets.map(|set| set.count_ones() as i32);
    (on.fold(0, |bits, input| bits | 1 << input), base(position, counts))
}

/// The first layer's sums for the last position that was scored with one side to move.
#[derive(Clone, Copy)]
struct Sums {
    sets: [Bitboard; 4],
    counts: [i32; 4],
    layer: Layer,
}

/// A net in use by one search.
pub struct Scorer {
    net: Arc<Net>,
    sums: [Sums; 2],
}

impl Scorer {
    /// Starts from the empty board.
    pub fn new(net: Arc<Net>) -> Self {
        Scorer { sums: [Sums { sets: [0; 4], counts: [0; 4], layer: net.rows[INPUTS] }; 2], net }
    }

    /// The worth of `position` to the side to move.
    ///
    /// A search scores positions that are a few moves apart, so only the rows of the pieces that
    /// differ from the last are added or taken away.
    pub fn score(&mut self, position: &Checkers) -> i32 {
        let (mover, rows) = (position.turn(), &self.net.rows[..INPUTS]);
        let sums = &mut self.sums[mover as usize];
        for (kind, now) in sets(position).into_iter().enumerate() {
            let before = std::mem::replace(&mut sums.sets[kind], now);
            for input in inputs(now & !before, kind, mover) {
                sums.layer.iter_mut().zip(&rows[input]).for_each(|(sum, &weight)| *sum += weight);
                sums.counts[kind] += 1;
            }
            for input in inputs(before & !now, kind, mover) {
                sums.layer.iter_mut().zip(&rows[input]).for_each(|(sum, &weight)| *sum -= weight);
                sums.counts[kind] -= 1;
            }
        }
        let head = &self.net.heads[phase(sums.counts.iter().sum::<i32>() as u32)];
        let active = sums.layer.map(|sum| sum.max(i16x8::ZERO).min(i16x8::splat(ONE)));
        let mut output = head.output_bias;
        for unit in 0..SECOND {
            let sum = (head.biases[unit] + dot(&active, &head.rows[unit])) >> ONE.ilog2();
            output += head.outputs[unit] * sum.clamp(0, ONE.into());
        }
        base(position, sums.counts) + (output as f32 * (POINTS / f32::from(ONE).powi(2))) as i32
    }
}

/// The sum of the products.
#[inline(always)]
fn dot(a: &Layer, b: &Layer) -> i32 {
    a.iter().zip(b).fold(i32x4::ZERO, |sum, (a, &b)| sum + a.dot(b)).reduce_add()
}
