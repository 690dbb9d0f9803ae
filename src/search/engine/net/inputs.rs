//! What the net is told of a position.

use super::shape::{INPUTS, parts};
use crate::core::{Bitboard, Checkers, Game, Side, Square, squares};
use crate::search::evaluate::Evaluate;

/// The mover's men and kings, then the opponent's.
#[inline]
pub fn sets(position: &Checkers) -> [Bitboard; 4] {
    let Checkers { own, enemy, kings, .. } = *position;
    [own & !kings, own & kings, enemy & !kings, enemy & kings]
}

/// The mover's men and the opponent's in one word, and their kings in another. The opponent's pieces
/// stand beside their squares, on the colour that is not played on.
#[inline(always)]
pub fn packed(sets: [Bitboard; 4]) -> [Bitboard; 2] {
    const EVEN_FILES: Bitboard = u64::MAX / 3;
    let beside = |set: Bitboard| (set & EVEN_FILES) << 1 | (set & !EVEN_FILES) >> 1;
    [sets[0] | beside(sets[2]), sets[1] | beside(sets[3])]
}

/// The input for a `square` of the `kind`th [`packed`] word, as `mover` sees it.
#[inline(always)]
pub fn input(square: Square, kind: usize, mover: Side) -> usize {
    let is_enemy = usize::from((square.row() ^ square.file()) % 2);
    (64 * is_enemy + 32 * kind + (usize::from(square.0 / 2) ^ (31 * mover as usize))) % INPUTS
}

/// The points that the net adds to, for the mover: material, or in an ending the readable
/// evaluation, which knows how to close in on a win.
#[inline(always)]
pub fn base(position: &Checkers, counts: [usize; 4]) -> i32 {
    if parts(counts).0 == 0 {
        return position.turn().sign() * position.fast_evaluate().points();
    }
    let lead = |kind: usize| counts[kind] as i32 - counts[2 + kind] as i32;
    let material = 100 * lead(0) + 130 * lead(1);
    material + 4 * material / position.total_pieces() as i32
}

/// What a trainer needs of a position: the inputs that are on, a bit each, and the base points.
pub fn features(position: &Checkers) -> (u128, i32) {
    let sets = sets(position);
    let on = (0..2).flat_map(|kind| {
        squares(packed(sets)[kind]).map(move |square| input(square, kind, position.turn()))
    });
    let counts = sets.map(|set| set.count_ones() as usize);
    (on.fold(0, |bits, input| bits | 1 << input), base(position, counts))
}
