//! A Kalah move told bean by bean, for showing it to a player.

use super::position::{Hole, Kalah};
use super::rows;
use crate::core::game::{Game, Side};

/// A place that holds beans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pit {
    /// One of this side's holes.
    Hole(Side, Hole),
    /// This side's pot.
    Pot(Side),
}

/// Everything that happens in one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sowing {
    path: Vec<Pit>,
    captured: u8,
    swept: [u8; 2],
}

impl Sowing {
    /// Where each bean falls, in order.
    pub fn path(&self) -> &[Pit] {
        &self.path
    }

    /// The beans captured, the last one sown included; 0 without a capture.
    pub fn captured(&self) -> u8 {
        self.captured
    }

    /// The beans that `side` sweeps into its pot because this move ends the game.
    pub fn swept(&self, side: Side) -> u8 {
        self.swept[side as usize]
    }
}

impl Kalah {
    /// What happens when the side to move sows `hole`.
    pub fn sowing(&self, hole: Hole) -> Sowing {
        let mover = self.turn();
        let row = |side| (0..self.layout.holes).map(move |index| Pit::Hole(side, Hole(index)));
        let ring = row(mover).chain([Pit::Pot(mover)]).chain(row(mover.other())).cycle();
        let hand = usize::from(self.beans(mover, hole));
        let sown = self.sow(hole);
        let left = |side| rows::total(if side == mover { sown.rows.own } else { sown.rows.enemy });
        Sowing {
            path: ring.skip(usize::from(hole.number())).take(hand).collect(),
            captured: sown.captured,
            swept: if sown.rows.is_over() { Side::BOTH.map(left) } else { [0; 2] },
        }
    }
}
