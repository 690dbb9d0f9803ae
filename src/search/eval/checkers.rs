//! The checkers evaluation: material plus position.
//!
//! This is all of it on 4x4. `checkers_fast.rs` adds four terms for the larger boards.

use arrayvec::ArrayVec;

use super::checkers_fast::fast_terms;
use super::checkers_tuning::CheckersTuning;
use super::weights::Weights;
use crate::core::{BoardSize, Checkers, CheckersMove, Game, Side};
use crate::search::evaluate::{Evaluate, Weight};
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// The weights. 4x4 uses the first five, and docs/search.md says what the others count.
const WEIGHTS: [Weight; 9] = [
    Weight { name: "man", term: "men", usual: 100 },
    Weight { name: "king", term: "kings", usual: 140 },
    Weight { name: "advancement", term: "advancement", usual: 2 },
    Weight { name: "centre", term: "centre", usual: 4 },
    Weight { name: "mobility", term: "mobility", usual: 3 },
    Weight { name: "back_row", term: "back row", usual: 12 },
    Weight { name: "runaway", term: "runaways", usual: 20 },
    Weight { name: "trading", term: "trading", usual: 4 },
    Weight { name: "closing_in", term: "closing in", usual: 4 },
];

/// What `side` has, counted piece by piece: men, kings, the rows that its men have advanced, pieces
/// in the centre, and empty squares within a step. O(p^2) time and O(p) space for p pieces.
fn assets(position: &Checkers, side: Side) -> [i32; 5] {
    let width = position.rules().size().width();
    // The middle 2x2, or on 8x8 the middle 4x4.
    let middle = width / 2 - width / 4..width / 2 + width / 4;
    let (mut men, mut kings, mut advanced, mut central) = (0, 0, 0, 0);
    let mut within_a_step = Vec::new();
    for (square, piece) in position.pieces_of(side) {
        if piece.is_king() {
            kings += 1;
        } else {
            let home_row = if side == Side::First { 0 } else { width - 1 };
            men += 1;
            advanced += i32::from(square.row().abs_diff(home_row));
        }
        if middle.contains(&square.row()) && middle.contains(&square.file()) {
            central += 1;
        }
        for to in position.steps_of(piece, square) {
            if !within_a_step.contains(&to) {
                within_a_step.push(to);
            }
        }
    }
    [men, kings, advanced, central, within_a_step.len() as i32]
}

/// The points of the five terms of 4x4: each is the first side's lead in an asset, times its weight.
pub fn plain_terms(position: &Checkers, weights: &[i32]) -> [i32; 5] {
    let (first, second) = (assets(position, Side::First), assets(position, Side::Second));
    std::array::from_fn(|term| weights[term] * (first[term] - second[term]))
}

impl Evaluate for Checkers {
    /// The sum of the terms under the usual weights.
    #[inline]
    fn evaluate(&self) -> Score {
        let usual = WEIGHTS.map(|weight| weight.usual);
        Score(match self.rules().size() {
            BoardSize::Four => plain_terms(self, &usual).iter().sum(),
            _ => fast_terms(self, usual).iter().sum(),
        })
    }

    /// Five terms on 4x4, and nine on the larger boards.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        Weights::default().terms(self)
    }

    /// The depths of the levels, chosen by matches; see docs/measurements.md.
    fn level_depths(&self) -> [u8; 3] {
        if self.rules().size() == BoardSize::Four { [1, 3, 6] } else { [2, 4, 8] }
    }

    /// Captures by their length, and then crownings.
    #[inline]
    fn priority(&self, mv: CheckersMove) -> u16 {
        let is_crowned =
            self.rules().size().crowns(self.turn(), mv.to()) && !self.has_king_on(mv.from());
        2 * mv.jumps() as u16 + u16::from(is_crowned)
    }

    const WEIGHTS: &'static [Weight] = &WEIGHTS;

    /// The points of the five terms of 4x4, or the nine of a larger board, under `weights`.
    fn weighted_terms(&self, weights: &[i32]) -> impl IntoIterator<Item = i32> {
        if self.rules().size() == BoardSize::Four {
            ArrayVec::from_iter(plain_terms(self, weights))
        } else {
            ArrayVec::from(fast_terms(self, std::array::from_fn(|term| weights[term])))
        }
    }

    /// The same score as `evaluate`, counted on whole bitboards even on 4x4.
    #[inline]
    fn fast_evaluate(&self) -> Score {
        let usual = WEIGHTS.map(|weight| weight.usual);
        Score(fast_terms(self, usual).iter().sum())
    }

    /// What the engine and the ladder of strengths know about checkers.
    #[inline]
    fn tuning() -> impl Tuning<Self> {
        CheckersTuning
    }
}
