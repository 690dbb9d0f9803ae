//! What the net is told of a position.
//!
//! There is an input for each kind of piece on each of the 32 squares, and it is *on* if such a
//! piece stands there. The mover's men have the inputs from 0, its kings from 32, the opponent's
//! men from 64 and its kings from 96.

use super::pieces::Pieces;
use super::shape::INPUTS;
use crate::core::{Bitboard, Checkers, Game, Side, Square, squares};
use crate::search::evaluate::Evaluate;

/// The number of squares that are played on.
const SQUARES: usize = 32;
/// The files A, C, E and G.
const EVERY_OTHER_FILE: Bitboard = 0x5555_5555_5555_5555;

/// What a man and a king are worth in the count of material.
const MAN_POINTS: i32 = 100;
const KING_POINTS: i32 = 130;
/// A lead is worth more as the board empties. With this many pieces left it would count double.
const DOUBLING_PIECES: i32 = 4;

/// The squares of the mover's men and kings in `position`, and those of the opponent's.
#[inline]
pub fn pieces(position: &Checkers) -> Pieces {
    let Checkers { own, enemy, kings, .. } = *position;
    Pieces {
        own_men: own & !kings,
        own_kings: own & kings,
        enemy_men: enemy & !kings,
        enemy_kings: enemy & kings,
    }
}

/// Both sides' men in one bitboard, and both sides' kings in another, so that finding what has
/// moved takes two comparisons instead of four.
///
/// Only half of the squares are played on, so each of the opponent's pieces is put on the unused
/// square beside its own.
#[inline(always)]
pub fn packed_boards(pieces: Pieces) -> [Bitboard; 2] {
    let men = pieces.own_men | moved_aside(pieces.enemy_men);
    let kings = pieces.own_kings | moved_aside(pieces.enemy_kings);
    [men, kings]
}

/// `set` with the files swapped in pairs: A with B, C with D, and so on.
#[inline(always)]
fn moved_aside(set: Bitboard) -> Bitboard {
    let moved_right = (set & EVERY_OTHER_FILE) << 1;
    let moved_left = (set & !EVERY_OTHER_FILE) >> 1;
    moved_right | moved_left
}

/// The input for a piece on `square` of one of the [`packed_boards`]: `board` is 0 for the men and
/// 1 for the kings. Squares are numbered from the `mover`'s edge, so the same weights serve both
/// sides.
#[inline(always)]
pub fn input_index(square: Square, board: usize, mover: Side) -> usize {
    // The opponent's pieces are on the unused squares, where the row and the file are not both odd
    // or even.
    let owner = usize::from((square.row() ^ square.file()) % 2);
    // Flipping all five bits of a number n gives 31 - n, which turns the board round.
    let flipped_bits = if mover == Side::First { 0 } else { SQUARES - 1 };
    let number = usize::from(square.0 / 2) ^ flipped_bits;
    let index = 2 * SQUARES * owner + SQUARES * board + number;
    // This changes nothing, but shows the compiler that it need not check the index.
    index % INPUTS
}

/// The points that the net's output is added to, for the mover. They are the count of material, or
/// in an ending the readable evaluation, which knows how to close in on a win.
#[inline(always)]
pub fn base_points(position: &Checkers) -> i32 {
    let pieces = pieces(position);
    let is_ending = pieces.stage() == 0;
    if is_ending {
        return position.turn().sign() * position.fast_evaluate().points();
    }
    let men_lead = pieces.own_men.count_ones() as i32 - pieces.enemy_men.count_ones() as i32;
    let king_lead = pieces.own_kings.count_ones() as i32 - pieces.enemy_kings.count_ones() as i32;
    let material = MAN_POINTS * men_lead + KING_POINTS * king_lead;
    material + DOUBLING_PIECES * material / position.total_pieces() as i32
}

/// The inputs that are on in `position`, as one bit for each.
pub fn input_bits(position: &Checkers) -> u128 {
    let mut bits = 0;
    for (board, set) in packed_boards(pieces(position)).into_iter().enumerate() {
        for square in squares(set) {
            bits |= 1 << input_index(square, board, position.turn());
        }
    }
    bits
}
