//! The Kalah evaluation: South's beans minus North's, holes and pots together.

use super::weights::Weights;
use crate::core::kalah::rows;
use crate::core::{Game, Hole, Kalah, Outcome, Side};
use crate::search::evaluate::{Evaluate, Weight};
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// A bean counts the same in a pot as in a hole.
const WEIGHTS: [Weight; 2] = [
    Weight { name: "pots", term: "pots", usual: 1 },
    Weight { name: "holes", term: "holes", usual: 1 },
];

/// South's lead in the pots and in the holes, each times its weight.
#[inline]
fn terms(position: &Kalah, weights: &[i32]) -> [i32; 2] {
    let lead = |[south, north]: [u8; 2]| i32::from(south) - i32::from(north);
    let pots = lead(Side::BOTH.map(|side| position.pot(side)));
    let holes = lead(Side::BOTH.map(|side| rows::total(position.row(side))));
    [weights[0] * pots, weights[1] * holes]
}

impl Evaluate for Kalah {
    /// South's beans minus North's.
    #[inline]
    fn evaluate(&self) -> Score {
        Score(terms(self, &WEIGHTS.map(|weight| weight.usual)).iter().sum())
    }

    /// The lead in the pots and the lead in the holes.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        Weights::default().terms(self)
    }

    /// The final margin. Beans only move toward the pots, so there is no dawdling to discourage.
    #[inline]
    fn final_score(&self, _: Outcome, _: usize) -> Score {
        self.evaluate()
    }

    /// The depths of the levels, chosen by matches; see docs/measurements.md.
    fn level_depths(&self) -> [u8; 3] {
        [2, 6, if self.holes().len() <= 6 { 12 } else { 10 }]
    }

    /// Extra moves first, the one nearest the pot before the others, and then captures by size.
    #[inline]
    fn priority(&self, hole: Hole) -> u16 {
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
    /// A number made of the side to move and the hole, of which a side has at most eight.
    #[inline]
    fn slot(&self, position: &Kalah, hole: Hole) -> usize {
        8 * position.turn() as usize + usize::from(hole.0)
    }
}
