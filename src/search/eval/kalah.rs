//! The Kalah evaluation: South's beans minus North's, holes and pots together.

use crate::core::kalah::rows;
use crate::core::{Hole, Kalah, Outcome, Side};
use crate::search::{Evaluate, Score, Weights};

/// Each weight's name and usual value.
pub const WEIGHTS: [(&str, i32); 2] = [("pots", 1), ("holes", 1)];

/// South's lead in the pots and in the holes.
#[inline]
pub fn leads(position: &Kalah) -> [i32; 2] {
    let lead = |[south, north]: [u8; 2]| i32::from(south) - i32::from(north);
    [
        lead(Side::BOTH.map(|side| position.pot(side))),
        lead(Side::BOTH.map(|side| rows::total(position.row(side)))),
    ]
}

impl Evaluate for Kalah {
    /// South's beans minus North's.
    #[inline]
    fn evaluate(&self) -> Score {
        Score(leads(self).iter().sum())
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
}
