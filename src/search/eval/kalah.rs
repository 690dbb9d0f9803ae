//! The Kalah evaluation: South's beans minus North's, holes and pots together.

use super::weights::Weights;
use crate::core::kalah::rows;
use crate::core::{Game, Hole, Kalah, Outcome, Side};
use crate::search::book;
use crate::search::evaluate::{Evaluate, Weight};
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// The weights of the two terms. A bean counts the same in a pot as in a hole.
const WEIGHTS: [Weight; 2] = [
    Weight { name: "pots", term: "pots", usual: 1 },
    Weight { name: "holes", term: "holes", usual: 1 },
];

/// South's lead in the pots and in the holes, each times its weight.
#[inline]
fn terms(position: &Kalah, weights: &[i32]) -> [i32; 2] {
    let in_pot = |side| i32::from(position.pot(side));
    let in_holes = |side| i32::from(rows::total(position.row(side)));
    let pots = in_pot(Side::First) - in_pot(Side::Second);
    let holes = in_holes(Side::First) - in_holes(Side::Second);
    [weights[0] * pots, weights[1] * holes]
}

impl Evaluate for Kalah {
    /// The score of this position: South's beans minus North's, in the pots and in the holes.
    #[inline]
    fn evaluate(&self) -> Score {
        let weights = WEIGHTS.map(|weight| weight.usual);
        Score(terms(self, &weights).iter().sum())
    }

    /// The two terms of the score: South's lead in the pots, and its lead in the holes.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        Weights::default().terms(self)
    }

    /// The score of a finished game: South's margin in beans. A game of Kalah cannot go round in
    /// circles, so a quicker win need not score more.
    #[inline]
    fn final_score(&self, _: Outcome, _: usize) -> Score {
        self.evaluate()
    }

    /// How many plies `easy`, `medium` and `hard` look ahead. Matches chose these; see
    /// docs/measurements.md.
    fn level_depths(&self) -> [u8; 3] {
        let hard = if self.holes().len() <= 6 { 12 } else { 10 };
        [2, 6, hard]
    }

    /// How early a search should try `hole`. Those that earn an extra move come first, the nearest
    /// to the pot before the others, and then captures by their size.
    #[inline]
    fn priority(&self, hole: Hole) -> u16 {
        // This is more than any capture, as a game has at most 255 beans.
        const EXTRA_MOVE: u16 = 256;
        let sown = self.sow(hole);
        if sown.again { EXTRA_MOVE + u16::from(hole.0) } else { u16::from(sown.captured) }
    }

    const WEIGHTS: &'static [Weight] = &WEIGHTS;
    const ENDS_BY_MARGIN: bool = true;

    /// South's lead in the pots and in the holes, under `weights`.
    fn weighted_terms(&self, weights: &[i32]) -> impl IntoIterator<Item = i32> {
        terms(self, weights)
    }

    /// What the engine knows about Kalah.
    #[inline]
    fn tuning() -> impl Tuning<Self> {
        KalahTuning
    }
}

/// The tuning of the searches for Kalah.
struct KalahTuning;

impl Tuning<Kalah> for KalahTuning {
    /// The opening book, which is for the usual board and capture rule.
    fn book(&self, position: &Kalah) -> Option<&'static [u8]> {
        let usual = Kalah::default();
        let potted = i32::from(position.pot(Side::First)) + i32::from(position.pot(Side::Second));
        let has_usual_beans = potted + position.rows.total() == usual.rows.total();
        if position.layout == usual.layout && has_usual_beans { Some(book::KALAH) } else { None }
    }

    /// The number that stands for `hole` in the engine's tables, made of the side to move and the
    /// hole's index.
    #[inline]
    fn slot(&self, position: &Kalah, hole: Hole) -> usize {
        8 * position.turn() as usize + usize::from(hole.0)
    }
}
