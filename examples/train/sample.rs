//! A labelled position, as the trainer stores it.
//!
//! A *result* here is a number from 0 to 1: 1 for a sure win, 0 for a sure loss, and a half for an
//! even game.

use bytemuck::{Pod, Zeroable};
use plyboard::{Checkers, Engine, Game};

use crate::pieces::Pieces;

/// The version of the layout of a [`Sample`].
pub const VERSION: u8 = 1;

/// What a result of 1 is stored as.
const STORED_ONE: f32 = u16::MAX as f32;
/// How much of a label comes from the game that followed, and not from the position's own search.
/// The game sees further, but has more luck in it.
const GAME_SHARE: f32 = 0.7;
/// The squares that are played on, with one bit for each square and eight bits to a row.
const PLAYABLE: u64 = 0xaa55_aa55_aa55_aa55;

/// A position as the mover sees it, and the result that the mover can expect from it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// The mover's men and kings, then the opponent's, each with one bit for each playable square.
    sets: [u32; 4],
    /// The points that the net's output is added to.
    pub base_points: f32,
    /// The result by the position's own search.
    by_search: u16,
    /// The result by the game that followed.
    by_game: u16,
}

/// The result that can be expected from a `lead`, in the units of the net's output. This is the
/// logistic curve.
pub fn expected_result(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}

/// The playable squares on which none of `pieces` stands.
pub fn empty_squares(pieces: Pieces) -> u64 {
    PLAYABLE & !pieces.all()
}

impl Sample {
    /// The sample of `position`, given the first side's result `by_search` and `by_game`. There is
    /// none if a capture is due, since the engine plays that out before it asks the net.
    pub fn new(position: &Checkers, by_search: f32, by_game: f32) -> Option<Sample> {
        if position.must_capture() {
            return None;
        }
        let (inputs, base_points) = Engine::net_features(position);
        let stored = |result: f32| {
            let for_mover = 0.5 + position.turn().sign() as f32 * (result - 0.5);
            (STORED_ONE * for_mover).round() as u16
        };
        Some(Sample {
            sets: bytemuck::cast(inputs),
            base_points: base_points as f32,
            by_search: stored(by_search),
            by_game: stored(by_game),
        })
    }

    /// The mover's result that the net should learn to predict for this sample.
    pub fn label(&self) -> f32 {
        let by_search = f32::from(self.by_search) / STORED_ONE;
        let by_game = f32::from(self.by_game) / STORED_ONE;
        by_search + GAME_SHARE * (by_game - by_search)
    }

    /// The numbers of the net's inputs that are on in this sample.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        set_bits(bytemuck::cast(self.sets))
    }

    /// The pieces of this sample on a whole board, with the mover going up.
    pub fn pieces(&self) -> Pieces {
        let [own_men, own_kings, enemy_men, enemy_kings] = self.sets.map(on_whole_board);
        Pieces { own_men, own_kings, enemy_men, enemy_kings }
    }
}

/// Turns a `set` with one bit for each playable square into one with a bit for each of the 64
/// squares.
fn on_whole_board(set: u32) -> u64 {
    let mut board = 0;
    for number in set_bits(u128::from(set)) {
        // Each row has four playable squares, and every other row starts with one that is not.
        let row = number / 4;
        board |= 1 << (2 * number + row % 2);
    }
    board
}

/// The positions of the ones in `bits`, from the lowest up.
fn set_bits(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        // This clears the lowest one.
        bits &= bits - 1;
        Some(lowest)
    })
}
