//! The checkers evaluation: material plus position.
//!
//! A search cannot see to the end of the game, so where it stops it *evaluates*: it guesses who is
//! ahead. The guess is a sum of *terms*. Each term counts something for both sides, and multiplies
//! the first side's lead in it by a *weight*. A positive sum is good for the first side, Green, and
//! a negative one for Red.
//!
//! ```text
//!      A B C D                     Green   Red   weight   points
//!   4  r . r .     men               2      2     100        0
//!   3  . . . .     kings             0      0     140        0
//!   2  . . g .     rows advanced     1      0       2       +2
//!   1  . g . .     in the centre     1      0       4       +4
//!                  mobility          3      2       3       +3     in all, +9
//! ```
//!
//! These five terms are all of it on 4x4. `checkers_fast.rs` adds four for the larger boards.

use arrayvec::ArrayVec;

use super::checkers_house::{has_plain_terms, nine_terms};
use super::checkers_tuning::CheckersTuning;
use super::weights::Weights;
use crate::core::{BoardSize, Checkers, CheckersMove, Game, Side};
use crate::search::evaluate::{Evaluate, Weight};
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// The weight of each term, in the order of the terms. 4x4 uses the first five.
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

/// What the evaluation counts for one side.
#[derive(Default)]
struct Counts {
    men: i32,
    kings: i32,
    /// How many rows the men have come from their own edge, added up.
    rows_advanced: i32,
    /// The pieces in the middle of the board.
    in_centre: i32,
    /// The empty squares that some piece can step to.
    mobility: i32,
}

/// Counts what `side` has in `position`, piece by piece.
fn count_side(position: &Checkers, side: Side) -> Counts {
    let width = position.rules().size().width();
    let home_row = if side == Side::First { 0 } else { width - 1 };
    // The rows and columns of the centre: the middle two, or on 8x8 the middle four.
    let middle = (width / 2 - width / 4)..(width / 2 + width / 4);

    let mut counts = Counts::default();
    let mut reachable = Vec::new();
    for (square, piece) in position.pieces_of(side) {
        if piece.is_king() {
            counts.kings += 1;
        } else {
            counts.men += 1;
            counts.rows_advanced += i32::from(square.row().abs_diff(home_row));
        }
        if middle.contains(&square.row()) && middle.contains(&square.file()) {
            counts.in_centre += 1;
        }
        for to in position.steps_of(piece, square) {
            // A square that two pieces can reach counts once.
            if !reachable.contains(&to) {
                reachable.push(to);
            }
        }
    }
    counts.mobility = reachable.len() as i32;
    counts
}

/// The points of the five terms of 4x4. Each is the first side's lead in one count, times its
/// weight.
pub fn plain_terms(position: &Checkers, weights: &[i32]) -> [i32; 5] {
    let first = count_side(position, Side::First);
    let second = count_side(position, Side::Second);
    [
        weights[0] * (first.men - second.men),
        weights[1] * (first.kings - second.kings),
        weights[2] * (first.rows_advanced - second.rows_advanced),
        weights[3] * (first.in_centre - second.in_centre),
        weights[4] * (first.mobility - second.mobility),
    ]
}

impl Evaluate for Checkers {
    /// The score of this position: the sum of its terms, under the usual weights.
    #[inline]
    fn evaluate(&self) -> Score {
        if has_plain_terms(self) {
            let weights = WEIGHTS.map(|weight| weight.usual);
            Score(plain_terms(self, &weights).iter().sum())
        } else {
            self.fast_evaluate()
        }
    }

    /// The name and the points of each term of the score: five on 4x4, and nine on the larger
    /// boards.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        Weights::default().terms(self)
    }

    /// How many plies `easy`, `medium` and `hard` look ahead. Matches chose these; see
    /// docs/measurements.md.
    fn level_depths(&self) -> [u8; 3] {
        if self.rules().size() == BoardSize::Four { [1, 3, 6] } else { [2, 4, 8] }
    }

    /// How early a search should try `mv`: 2 for each piece that it captures, and 1 more if it
    /// crowns a man.
    #[inline]
    fn priority(&self, mv: CheckersMove) -> u16 {
        let reaches_far_row = self.rules().size().crowns(self.turn(), mv.to());
        let crowns_a_man = reaches_far_row && !self.has_king_on(mv.from());
        let for_captures = 2 * mv.jumps() as u16;
        if crowns_a_man { for_captures + 1 } else { for_captures }
    }

    // A first reading can stop here. The rest serves changed weights and the engine.

    const WEIGHTS: &'static [Weight] = &WEIGHTS;

    /// The points of the five terms of 4x4, or the nine of a larger board, under `weights`.
    fn weighted_terms(&self, weights: &[i32]) -> impl IntoIterator<Item = i32> {
        if has_plain_terms(self) {
            return ArrayVec::from_iter(plain_terms(self, weights));
        }
        let weights = weights.try_into().expect("there is a value for each weight");
        let mut terms = ArrayVec::from(nine_terms(self, weights));
        if self.rules().size() == BoardSize::Four {
            terms.truncate(5);
        }
        terms
    }

    /// The score of this position under the usual weights, by the fast code of `checkers_fast.rs`.
    #[inline]
    fn fast_evaluate(&self) -> Score {
        let usual = WEIGHTS.map(|weight| weight.usual);
        Score(nine_terms(self, usual).iter().sum())
    }

    /// What the engine and the ladder of strengths know about checkers.
    #[inline]
    fn tuning() -> impl Tuning<Self> {
        CheckersTuning
    }
}
