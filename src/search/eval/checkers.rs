//! The checkers evaluation: material plus position.
//!
//! This is all of it on 4x4. `checkers_fast.rs` adds four terms for the larger boards.

use super::checkers_fast::fast_terms;
use super::weights::Weight;
use crate::core::{BoardSize, Checkers, CheckersMove, Game, Side};
use crate::search::{Evaluate, Score, Weights};

/// The weights. 4x4 uses the first five, and docs/search.md says what the others count.
pub const WEIGHTS: [Weight; 9] = [
    ("man", "men", 100),
    ("king", "kings", 140),
    ("advancement", "advancement", 2),
    ("centre", "centre", 4),
    ("mobility", "mobility", 3),
    ("back_row", "back row", 12),
    ("runaway", "runaways", 20),
    ("trading", "trading", 4),
    ("closing_in", "closing in", 4),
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
        let usual = WEIGHTS.map(|(.., value)| value);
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
}
