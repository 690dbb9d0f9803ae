//! The trained evaluation of 8x8 checkers: a small net on top of the count of material.
//!
//! Keeping the first layer's sums from one position to the next, in integers, is Yu Nasu's idea
//! of an efficiently updatable net. docs/engine.md says how the weights are made.

mod shape;
mod vectors;

use std::sync::{Arc, LazyLock};

use crate::core::{Bitboard, BoardSize, Captures, Checkers, Game, Side, Square, squares};
use crate::search::eval::tuning::fast_evaluate;
use shape::{FIRST, Head, INPUTS, LATER, POINTS, STAGES, Weights, hints, parts};
use vectors::{Aligned, Baseline, Rows, SUM_ONE, Sums, UNIT_ONE, Vectors, WEIGHT_ONE};

/// The weights, with the two large layers in small integers.
pub struct Net {
    /// For each stage, a row for each input and then the biases.
    first: Vec<Sums>,
    heads: Vec<(Rows, Head)>,
}

/// The weights that are built in, read when first used.
pub static BUILT_IN: LazyLock<Option<Arc<Net>>> =
    LazyLock::new(|| Net::read(include_bytes!("weights.bin")).map(Arc::new));

impl Net {
    /// Reads a file of weights, if it has this version and size.
    pub fn read(bytes: &[u8]) -> Option<Net> {
        let weights = Weights::read(bytes)?;
        let scaled = |weight: f32, one: i16| (weight * f32::from(one)).round_ties_even();
        let first = weights.first.as_flattened().iter();
        let second =
            |row: [f32; FIRST]| row.map(|weight| (scaled(weight, WEIGHT_ONE) as i8).max(-i8::MAX));
        Some(Net {
            first: first
                .map(|row| Aligned(row.map(|weight| scaled(weight, SUM_ONE) as i16)))
                .collect(),
            heads: weights
                .heads
                .iter()
                .map(|head| (Aligned(head.second.map(second)), *head))
                .collect(),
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

/// The mover's men and the opponent's in one word, and their kings in another. The opponent's pieces
/// stand beside their squares, on the colour that is not played on.
#[inline(always)]
fn packed(sets: [Bitboard; 4]) -> [Bitboard; 2] {
    const EVEN_FILES: Bitboard = u64::MAX / 3;
    let beside = |set: Bitboard| (set & EVEN_FILES) << 1 | (set & !EVEN_FILES) >> 1;
    [sets[0] | beside(sets[2]), sets[1] | beside(sets[3])]
}

/// The input for a `square` of the `kind`th [`packed`] word, as `mover` sees it.
#[inline(always)]
fn input(square: Square, kind: usize, mover: Side) -> usize {
    let is_enemy = usize::from((square.row() ^ square.file()) % 2);
    (64 * is_enemy + 32 * kind + (usize::from(square.0 / 2) ^ (31 * mover as usize))) % INPUTS
}

/// The points that the net adds to, for the mover: material, or in an ending the readable
/// evaluation, which knows how to close in on a win.
#[inline(always)]
fn base(position: &Checkers, counts: [usize; 4]) -> i32 {
    if parts(counts).0 == 0 {
        return position.turn().sign() * fast_evaluate(position).points();
    }
    let lead = |kind: usize| counts[kind] as i32 - counts[2 + kind] as i32;
    let material = 100 * lead(0) + 130 * lead(1);
    material + 4 * material / position.total_pieces() as i32
}

/// What a trainer needs of a position: the inputs that are on, a bit each, and the base points.
pub fn features(position: &Checkers) -> (u128, i32) {
    let sets = sets(position);
    let on = (0..2).flat_map(|kind| {
        squares(packed(sets)[kind]).map(move |square| input(square, kind, position.turn()))
    });
    let counts = sets.map(|set| set.count_ones() as usize);
    (on.fold(0, |bits, input| bits | 1 << input), base(position, counts))
}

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
fn output(head: &Head, products: [i32; LATER], hints: [usize; 3]) -> f32 {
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

/// A net in use by one search.
pub struct Scorer {
    net: Arc<Net>,
    /// For each stage and side to move, the last position that was scored and its sums.
    last: [[([Bitboard; 2], Sums); 2]; STAGES],
    /// Recent scores, each in the low 16 bits of its position's key.
    recent: Vec<u64>,
}

impl Scorer {
    /// Starts from the empty board, with room for the recent scores of a search of about `nodes` nodes.
    pub fn new(net: Arc<Net>, nodes: u64) -> Self {
        let empty = |stage: usize| [([0; 2], net.first[stage * (INPUTS + 1) + INPUTS]); 2];
        Scorer {
            last: std::array::from_fn(empty),
            net,
            recent: vec![0; nodes.clamp(1 << 8, 1 << 15).next_power_of_two() as usize],
        }
    }

    /// The worth of `position` to the side to move. Each round of a search meets the last one's positions
    /// again, so hashing finds many scores ready: O(1).
    #[inline]
    pub fn score(&mut self, position: &Checkers) -> i32 {
        let key = position.key();
        let place = key as usize & (self.recent.len() - 1);
        if (self.recent[place] ^ key) >> 16 != 0 {
            self.recent[place] = key >> 16 << 16 | u64::from(self.run_fastest(position) as u16);
        }
        (self.recent[place] as i16).into()
    }

    /// Runs the net on `position` with the best instructions that this processor has.
    fn run_fastest(&mut self, position: &Checkers) -> i32 {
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
        let (mover, mut sets, mut counts) = (position.turn(), sets(position), [0; 4]);
        for kind in 0..4 {
            counts[kind] = sets[kind].count_ones() as usize;
        }
        let (stage, head) = parts(counts);
        let (rows, (before, kept)) = (
            &self.net.first[stage * (INPUTS + 1)..][..INPUTS],
            &mut self.last[stage][mover as usize],
        );
        let mut sums = *kept;
        for (kind, now) in packed(sets).into_iter().enumerate() {
            let was = std::mem::replace(&mut before[kind], now);
            for square in squares(now & !was) {
                let row = &rows[input(square, kind, mover)].0;
                for (sum, &weight) in sums.0.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(weight);
                }
            }
            for square in squares(was & !now) {
                let row = &rows[input(square, kind, mover)].0;
                for (sum, &weight) in sums.0.iter_mut().zip(row) {
                    *sum = sum.wrapping_sub(weight);
                }
            }
        }
        *kept = sums;
        let mut empty = position.empty();
        if mover == Side::Second {
            // The hints are the same in a mirror, so turning the board over is as good as turning it round.
            (sets, empty) = (sets.map(u64::swap_bytes), empty.swap_bytes());
        }
        let (rows, head) = &self.net.heads[head];
        let output = output(head, vectors.products(&sums, rows), hints(sets, empty, counts));
        base(position, counts) + (output * POINTS) as i32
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
        let scorer = || Scorer::new(BUILT_IN.clone().unwrap(), 0);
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
