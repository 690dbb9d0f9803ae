//! The trained evaluation of 8x8 checkers: a small net on top of the count of material.
//!
//! Keeping the first layer's sums from one position to the next, in integers, is Yu Nasu's idea
//! of an efficiently updatable net. docs/engine.md says how the weights are made.

mod shape;
mod vectors;

use std::sync::{Arc, LazyLock};

use crate::core::{Bitboard, BoardSize, Captures, Checkers, Game, Side, squares};
use crate::search::Evaluate;
use shape::{
    FIRST, INPUTS, ONE, PHASE_WORDS, PHASES, POINTS, SECOND, SHARED_WORDS, VERSION, phase,
};
use vectors::{Baseline, Layer, Vectors};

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
                rows: std::array::from_fn(|unit| Layer::of(&rows[unit])),
                biases: std::array::from_fn(|unit| i32::from(rest[unit]) * i32::from(ONE)),
                outputs: std::array::from_fn(|unit| rest[SECOND + unit].into()),
                output_bias: i32::from(rest[2 * SECOND]) * i32::from(ONE),
            }
        };
        let (shared, heads) = words.split_at(SHARED_WORDS);
        Some(Net {
            rows: shared.as_chunks().0.iter().map(Layer::of).collect(),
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

    /// The worth of `position` to the side to move, by the best instructions that this processor has.
    pub fn score(&mut self, position: &Checkers) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2.vectorize(Scoring { scorer: self, position, avx2 });
        }
        self.run(position, Baseline)
    }

    /// Runs the net on `position` with these `vectors`.
    ///
    /// A search scores positions that are a few moves apart, so only the rows of the pieces that
    /// differ from the last are added or taken away.
    #[inline(always)]
    fn run(&mut self, position: &Checkers, vectors: impl Vectors) -> i32 {
        let (mover, rows) = (position.turn(), &self.net.rows[..INPUTS]);
        let sums = &mut self.sums[mover as usize];
        let mut layer = sums.layer;
        for (kind, now) in sets(position).into_iter().enumerate() {
            let before = std::mem::replace(&mut sums.sets[kind], now);
            for input in inputs(now & !before, kind, mover) {
                vectors.update(&mut layer, &rows[input], true);
                sums.counts[kind] += 1;
            }
            for input in inputs(before & !now, kind, mover) {
                vectors.update(&mut layer, &rows[input], false);
                sums.counts[kind] -= 1;
            }
        }
        let head = &self.net.heads[phase(sums.counts.iter().sum::<i32>() as u32)];
        sums.layer = layer;
        let mut output = head.output_bias;
        for (unit, product) in vectors.products(&layer, &head.rows).into_iter().enumerate() {
            let sum = (head.biases[unit] + product) >> ONE.ilog2();
            output += head.outputs[unit] * sum.clamp(0, ONE.into());
        }
        base(position, sums.counts) + (output as f32 * (POINTS / f32::from(ONE).powi(2))) as i32
    }
}

/// The work of scoring a position with AVX2. A closure in its place would be compiled without it.
#[cfg(target_arch = "x86_64")]
struct Scoring<'a> {
    scorer: &'a mut Scorer,
    position: &'a Checkers,
    avx2: pulp::x86::V3,
}

#[cfg(target_arch = "x86_64")]
impl pulp::NullaryFnOnce for Scoring<'_> {
    type Output = i32;

    /// Runs the net.
    #[inline(always)]
    fn call(self) -> i32 {
        self.scorer.run(self.position, self.avx2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::CheckersRules;

    #[test]
    fn the_best_instructions_give_the_same_scores_as_the_baseline() {
        let scorer = || Scorer::new(BUILT_IN.clone().unwrap());
        let (mut best, mut position) =
            (scorer(), Checkers::new(CheckersRules::new(BoardSize::Eight)));
        for ply in 0..100 {
            assert_eq!(best.score(&position), scorer().run(&position, Baseline));
            let moves = position.legal_moves();
            position =
                if moves.is_empty() { break } else { position.play(moves[ply % moves.len()]) };
        }
    }
}
