//! The Kalah evaluation: South's beans minus North's, holes and pots together.

use super::evaluate::Evaluate;
use crate::core::game::{Game, Side};
use crate::core::kalah::position::{Hole, Kalah};
use crate::core::kalah::rows;
use crate::search::score::Score;

/// South's lead in the pots and in the holes.
#[inline]
fn leads(position: &Kalah) -> [i32; 2] {
    let lead = |[south, north]: [u8; 2]| i32::from(south) - i32::from(north);
    [
        lead(Side::BOTH.map(|side| position.pot(side))),
        lead(Side::BOTH.map(|side| rows::total(position.row(side)))),
    ]
}

impl Evaluate for Kalah {
    const WEIGHTS: &'static [(&'static str, i32)] = &[("pots", 1), ("holes", 1)];
    /// Beans only move toward the pots, so there is no dawdling to discourage.
    const ENDS_ON_MARGIN: bool = true;
    const SLOTS: usize = 16;

    /// South's beans minus North's.
    #[inline]
    fn evaluate(&self) -> Score {
        Score(leads(self).iter().sum())
    }

    /// The lead in the pots and the lead in the holes.
    fn weigh(&self, weights: &[i32], mut term: impl FnMut(&'static str, i32)) {
        for ((&(name, _), weight), lead) in Self::WEIGHTS.iter().zip(weights).zip(leads(self)) {
            term(name, weight * lead);
        }
    }

    /// Chosen by matches; see docs/measurements.md.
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

    /// The side and the hole.
    #[inline]
    fn slot(&self, hole: Hole) -> usize {
        8 * self.turn() as usize + usize::from(hole.0)
    }
}
