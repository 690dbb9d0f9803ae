//! A labelled position, as the trainer stores it.

use bytemuck::{Pod, Zeroable};
use plyboard::{Checkers, Engine, Game};

/// Changes with the layout of a [`Sample`].
pub const VERSION: u8 = 1;

/// A position as the mover sees it, and the mover's share of the points there, from 0 to 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// The mover's men and kings, then the opponent's.
    pub sets: [u32; 4],
    /// The points that the net's output adds to.
    pub base: f32,
    /// The share by the position's own search, and by the game that followed, in 65,535ths.
    shares: [u16; 2],
}

/// The share of the points that a lead of `output` gives.
pub fn chance(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

impl Sample {
    /// `position` with the first side's shares. There is none if a capture is due, as the search plays that out
    /// before it asks the net.
    pub fn of(position: &Checkers, searched: f32, played: f32) -> Option<Sample> {
        let (inputs, base) = Engine::net_features(position);
        let for_mover = |share: f32| 0.5 + position.turn().sign() as f32 * (share - 0.5);
        let shares = [searched, played].map(|share| (65_535.0 * for_mover(share)).round() as u16);
        let sample = Sample { sets: bytemuck::cast(inputs), base: base as f32, shares };
        (!position.must_capture()).then_some(sample)
    }

    /// The share to learn. The game sees further than the search, but has more luck in it.
    pub fn label(&self) -> f32 {
        const PLAYED: f32 = 0.7;
        let [searched, played] = self.shares.map(|share| f32::from(share) / 65_535.0);
        searched + PLAYED * (played - searched)
    }

    /// The net's inputs that are on.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        let mut bits: u128 = bytemuck::cast(self.sets);
        std::iter::from_fn(move || {
            let input = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            input
        })
    }

    /// The sets with eight bits to a row, and the empty squares.
    pub fn boards(&self) -> ([u64; 4], u64) {
        let boards = self.sets.map(|set| {
            let spread = |bits: u64, (by, keep): (u32, u64)| (bits | bits << by) & keep;
            let masks = [16, 8, 4, 2, 1].map(|by| (by, u64::MAX / ((1 << by) + 1)));
            let even = masks.into_iter().fold(u64::from(set), spread);
            even + (even & 0xff00_ff00_ff00_ff00)
        });
        (boards, boards.iter().fold(0xaa55_aa55_aa55_aa55, |empty, board| empty & !board))
    }
}
