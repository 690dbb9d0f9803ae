//! Running the net through a search, in which each position is much like the last.

use std::sync::Arc;

use super::head::output;
use super::inputs::{base, input, packed, sets};
use super::network::Net;
use super::shape::{INPUTS, POINTS, STAGES, hints, parts};
use super::vectors::{Baseline, Sums, Vectors};
use crate::core::{Bitboard, Checkers, Game, Side, squares};
use crate::search::tuning::{NetScorer, TrainedNet};

/// A net in use by one search.
struct Scorer {
    net: Arc<Net>,
    /// For each stage and side to move, the last position that was scored and its sums.
    last: [[([Bitboard; 2], Sums); 2]; STAGES],
    /// Recent scores, each in the low 16 bits of its position's key.
    recent: Vec<u64>,
}

impl TrainedNet<Checkers> for Net {
    /// A scorer that runs this net, for a search of about `nodes` nodes.
    fn scorer(self: Arc<Self>, nodes: u64) -> Box<dyn NetScorer<Checkers>> {
        Box::new(Scorer::new(self, nodes))
    }
}

impl NetScorer<Checkers> for Scorer {
    /// The worth of `position` to the side to move. Each round of a search meets the last one's positions
    /// again, so hashing finds many scores ready: O(1).
    fn score(&mut self, position: &Checkers) -> i32 {
        let key = position.key();
        let place = key as usize & (self.recent.len() - 1);
        if (self.recent[place] ^ key) >> 16 != 0 {
            self.recent[place] = key >> 16 << 16 | u64::from(self.run_fastest(position) as u16);
        }
        (self.recent[place] as i16).into()
    }
}

impl Scorer {
    /// Starts from the empty board, with room for the recent scores of a search of about `nodes` nodes.
    fn new(net: Arc<Net>, nodes: u64) -> Self {
        let empty = |stage: usize| [([0; 2], net.first[stage * (INPUTS + 1) + INPUTS]); 2];
        Scorer {
            last: std::array::from_fn(empty),
            net,
            recent: vec![0; nodes.clamp(1 << 8, 1 << 15).next_power_of_two() as usize],
        }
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
    use super::super::network::BUILT_IN;
    use super::*;
    use crate::core::{BoardSize, CheckersRules};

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
