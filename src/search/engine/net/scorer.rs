//! Running the net through a search, in which each position is much like the last.

use std::sync::Arc;

use super::head::output;
use super::inputs::{base_points, input_index, packed_boards, pieces};
use super::network::{Net, QuantisedFirstLayer};
use super::pieces::Pieces;
use super::shape::{POINTS_PER_OUTPUT, STAGES};
use super::vectors::{Baseline, Sums, Vectors};
use crate::core::{Bitboard, Checkers, Game, Side, squares};
use crate::search::tuning::{NetScorer, TrainedNet};

/// The fewest and the most scores that a scorer has room to remember.
const SMALLEST_CACHE: u64 = 1 << 8;
const LARGEST_CACHE: u64 = 1 << 15;
/// The bits of a cached word that hold the score. The rest are those of the position's key.
const SCORE_BITS: u64 = 0xffff;

/// A net in use by one thread of one search.
struct Scorer {
    net: Arc<Net>,
    /// An accumulator for each stage of the game and each side to move.
    accumulators: [[Accumulator; 2]; STAGES],
    /// A hash table of recent scores. Its length is a power of two.
    cache: Vec<u64>,
}

/// The first layer's sums for one position, kept so that those of the next can be had by a few
/// changes.
#[derive(Clone, Copy)]
struct Accumulator {
    /// The position, as its `packed_boards`.
    boards: [Bitboard; 2],
    sums: Sums,
}

impl Accumulator {
    /// Moves on to the position that has these `pieces`, and returns its sums in this first
    /// `layer`.
    ///
    /// A search scores positions that are a few moves apart, so only the rows of the pieces that
    /// have come or gone are added or taken away.
    #[inline(always)]
    fn update(&mut self, pieces: Pieces, mover: Side, layer: &QuantisedFirstLayer) -> Sums {
        let mut sums = self.sums;
        for (board, now) in packed_boards(pieces).into_iter().enumerate() {
            let before = self.boards[board];
            for arrived in squares(now & !before) {
                add_row(&mut sums, &layer.rows[input_index(arrived, board, mover)]);
            }
            for left in squares(before & !now) {
                subtract_row(&mut sums, &layer.rows[input_index(left, board, mover)]);
            }
            self.boards[board] = now;
        }
        self.sums = sums;
        sums
    }
}

/// Adds to `sums` the `row` of an input that has come on.
#[inline(always)]
fn add_row(sums: &mut Sums, row: &Sums) {
    for (sum, &weight) in sums.0.iter_mut().zip(&row.0) {
        *sum = sum.wrapping_add(weight);
    }
}

/// Takes from `sums` the `row` of an input that has gone off.
#[inline(always)]
fn subtract_row(sums: &mut Sums, row: &Sums) {
    for (sum, &weight) in sums.0.iter_mut().zip(&row.0) {
        *sum = sum.wrapping_sub(weight);
    }
}

impl TrainedNet<Checkers> for Net {
    /// A scorer that runs this net, for a search of about `nodes` nodes.
    fn scorer(self: Arc<Self>, nodes: u64) -> Box<dyn NetScorer<Checkers>> {
        Box::new(Scorer::new(self, nodes))
    }
}

impl NetScorer<Checkers> for Scorer {
    /// The net's score of `position` for the side to move. Each round of a search meets the last
    /// one's positions again, so the score is often in the cache.
    fn score(&mut self, position: &Checkers) -> i32 {
        let key = position.key();
        let index = key as usize & (self.cache.len() - 1);
        let key_bits = key & !SCORE_BITS;
        let is_cached = self.cache[index] & !SCORE_BITS == key_bits;
        if !is_cached {
            let score = self.run_fastest(position);
            self.cache[index] = key_bits | u64::from(score as u16);
        }
        i32::from((self.cache[index] & SCORE_BITS) as i16)
    }
}

impl Scorer {
    /// A scorer that runs `net`, with a cache to suit a search of about `nodes` nodes.
    fn new(net: Arc<Net>, nodes: u64) -> Self {
        let accumulators = std::array::from_fn(|stage| {
            let empty_board = Accumulator { boards: [0; 2], sums: net.first_layers[stage].biases };
            [empty_board; 2]
        });
        let cache_len = nodes.clamp(SMALLEST_CACHE, LARGEST_CACHE).next_power_of_two();
        Scorer { net, accumulators, cache: vec![0; cache_len as usize] }
    }

    /// Runs the net on `position` with the best instructions that this processor has.
    fn run_fastest(&mut self, position: &Checkers) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2.vectorize(RunWithAvx2 { scorer: self, position, avx2 });
        }
        self.run(position, Baseline)
    }

    /// Runs the net on `position` with these `vectors`, and returns the score for the side to move.
    #[inline(always)]
    fn run(&mut self, position: &Checkers, vectors: impl Vectors) -> i32 {
        let mover = position.turn();
        let pieces = pieces(position);
        let stage = pieces.stage();
        let head = &self.net.heads[pieces.head()];

        let accumulator = &mut self.accumulators[stage][mover as usize];
        let sums = accumulator.update(pieces, mover, &self.net.first_layers[stage]);
        let from_first_layer = vectors.second_layer_sums(&sums, &head.second);
        let output = output(&head.rest, from_first_layer, hints(position));
        base_points(position) + (output * POINTS_PER_OUTPUT) as i32
    }
}

/// The numbers of the three hints of `position`, which are worked out with the mover going up the
/// board.
#[inline(always)]
fn hints(position: &Checkers) -> [usize; 3] {
    let mut pieces = pieces(position);
    let mut empty = position.empty();
    if position.turn() == Side::Second {
        // A byte is a row, so swapping the bytes turns the board over. That also mirrors it, but
        // the hints are the same in a mirror.
        pieces = Pieces {
            own_men: pieces.own_men.swap_bytes(),
            own_kings: pieces.own_kings.swap_bytes(),
            enemy_men: pieces.enemy_men.swap_bytes(),
            enemy_kings: pieces.enemy_kings.swap_bytes(),
        };
        empty = empty.swap_bytes();
    }
    pieces.hints(empty)
}

/// A call of [`Scorer::run`] that is compiled with AVX2. A closure in its place would be compiled
/// without.
#[cfg(target_arch = "x86_64")]
struct RunWithAvx2<'a> {
    scorer: &'a mut Scorer,
    position: &'a Checkers,
    avx2: pulp::x86::V3,
}

#[cfg(target_arch = "x86_64")]
impl pulp::NullaryFnOnce for RunWithAvx2<'_> {
    type Output = i32;

    /// Runs the net with AVX2, and returns the position's score for the side to move.
    #[inline(always)]
    fn call(self) -> i32 {
        self.scorer.run(self.position, self.avx2)
    }
}

#[cfg(test)]
mod tests {
    use super::super::network::BUILT_IN;
    use super::*;
    use crate::core::{BoardSize, CheckersRules};

    #[test]
    fn the_best_instructions_give_the_same_scores_as_the_baseline() {
        let new_scorer = || Scorer::new(BUILT_IN.clone().unwrap(), 0);
        let mut fastest = new_scorer();
        let mut position = Checkers::new(CheckersRules::new(BoardSize::Eight));
        for ply in 0..100 {
            assert_eq!(fastest.score(&position), new_scorer().run(&position, Baseline));
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position = position.play(moves[ply % moves.len()]);
        }
    }
}
