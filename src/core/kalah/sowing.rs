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

/// Everything that happens in one move of Kalah.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sowing {
    path: Vec<Pit>,
    captured: u8,
    swept: [u8; 2],
}

impl Sowing {
    /// The pit in which each bean of the move falls, in order.
    pub fn path(&self) -> &[Pit] {
        &self.path
    }

    /// The beans that the move captures, the last one sown included; 0 without a capture.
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
        let mut ring = Vec::new();
        ring.extend(self.holes().map(|hole| Pit::Hole(mover, hole)));
        ring.push(Pit::Pot(mover));
        ring.extend(self.holes().map(|hole| Pit::Hole(mover.other(), hole)));

        let hand = usize::from(self.beans(mover, hole));
        let pits_after_the_hole = ring.into_iter().cycle().skip(usize::from(hole.number()));
        let path = pits_after_the_hole.take(hand).collect();

        let sown = self.sow(hole);
        let mut swept = [0; 2];
        if sown.rows.is_over() {
            swept[mover as usize] = rows::total(sown.rows.own);
            swept[mover.other() as usize] = rows::total(sown.rows.enemy);
        }
        Sowing { path, captured: sown.captured, swept }
    }
}
