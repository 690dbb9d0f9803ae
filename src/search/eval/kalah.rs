//! The Kalah evaluation: South's beans minus North's, holes and pots together.

use super::evaluate::Evaluate;
use crate::core::game::{Game, Outcome, Side};
use crate::core::kalah::position::{Hole, Kalah};
use crate::core::kalah::rows;
use crate::search::score::Score;

/// South's lead in the pots and in the holes.
#[inline]
fn leads(position: &Kalah) -> [(&'static str, Score); 2] {
    let lead = |[south, north]: [u8; 2]| Score(i32::from(south) - i32::from(north));
    [
        ("pots", lead(Side::BOTH.map(|side| position.pot(side)))),
        ("holes", lead(Side::BOTH.map(|side| rows::total(position.row(side))))),
    ]
}

impl Evaluate for Kalah {
    const SLOTS: usize = 16;

    /// South's beans minus North's.
    #[inline]
    fn evaluate(&self) -> Score {
        Score(leads(self).iter().map(|(_, lead)| lead.0).sum())
    }

    /// The lead in the pots and the lead in the holes.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        leads(self).to_vec()
    }

    /// The final margin. Beans only move toward the pots, so there is no dawdling to discourage.
    fn final_score(&self, _: Outcome, _: usize) -> Score {
        self.evaluate()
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
