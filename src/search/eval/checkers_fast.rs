//! The checkers evaluation by whole bitboards: the five terms of `checkers.rs`, tuned for speed,
//! and four more for 6x6 and 8x8. A test holds the five to their plain form.

use crate::core::{Bitboard, BoardSize, Checkers, Direction, Side, Square, squares};

/// An ending has at most this many pieces, so all of 4x4 is one. Before it, advancement does not
/// count, as it pays to hold men back.
pub const ENDING: i32 = 8;

/// The number of squares in `set`.
#[inline]
fn count(set: Bitboard) -> i32 {
    set.count_ones() as i32
}

/// The first side's `measure` minus the second's.
#[inline]
fn lead(measure: impl Fn(Side) -> i32) -> i32 {
    measure(Side::First) - measure(Side::Second)
}

/// The points of every term, in the order of its weight.
#[inline(always)]
pub fn fast_terms(position: &Checkers, weights: [i32; 9]) -> [i32; 9] {
    let [man, king, advancement, central, mobility, back_row, runaway, trading, closing_in] =
        weights;
    let size = position.rules().size();
    let men = |side| position.pieces(side) & !position.kings;
    let men_term = man * lead(|side| count(men(side)));
    let kings_term = king * lead(|side| count(position.pieces(side) & position.kings));
    let pieces = position.total_pieces() as i32;
    let is_ending = pieces <= ENDING;
    let mut terms = [0; 9];
    terms[..5].copy_from_slice(&[
        men_term,
        kings_term,
        if is_ending { advancement * lead(|side| rows_advanced(men(side), side, size)) } else { 0 },
        central * lead(|side| count(position.pieces(side) & centre(size))),
        mobility * lead(|side| count(position.step_targets(side))),
    ]);
    if size != BoardSize::Four {
        let material = men_term + kings_term;
        let guards = |side: Side| match men(side.other()) {
            0 => 0,
            _ => count(men(side) & size.home_rows(side, 1)),
        };
        let leader = if material > 0 { Side::First } else { Side::Second };
        let chasing = material != 0 && is_ending;
        terms[5..].copy_from_slice(&[
            back_row * lead(guards),
            runaway * lead(|side| count(runaways(position, side))),
            trading * material / pieces.max(3),
            if chasing { -closing_in * leader.sign() * chase_left(position, leader) } else { 0 },
        ]);
    }
    terms
}

/// The middle 2x2 of the 4x4 and 6x6 boards, and the middle 4x4 of the 8x8.
#[inline]
fn centre(size: BoardSize) -> Bitboard {
    match size {
        BoardSize::Four => 0x0006_0600,
        BoardSize::Six => 0x0c0c_0000,
        BoardSize::Eight => 0x3c3c_3c3c_0000,
    }
}

/// The rows that `side`'s `men` have advanced, added up.
#[inline]
fn rows_advanced(men: Bitboard, side: Side, size: BoardSize) -> i32 {
    // Swapping bytes turns the board over, so that both sides count up from row 0.
    let men = if side == Side::First { men } else { men.swap_bytes() >> (64 - 8 * size.width()) };
    // Each mask holds the rows whose number has one binary digit set.
    count(men & 0xff00_ff00_ff00_ff00)
        + 2 * count(men & 0xffff_0000_ffff_0000)
        + 4 * count(men & 0xffff_ffff_0000_0000)
}

/// The men of `side` within three steps of crowning that have no enemy on any way there.
#[inline]
fn runaways(position: &Checkers, side: Side) -> Bitboard {
    let size = position.rules().size();
    let [left, right] = match side {
        Side::First => [Direction::DownLeft, Direction::DownRight],
        Side::Second => [Direction::UpLeft, Direction::UpRight],
    };
    let mut watched = position.pieces(side.other());
    for _ in 0..3 {
        watched |= (left.shift(watched) | right.shift(watched)) & size.playable();
    }
    position.pieces(side) & !position.kings & size.home_rows(side.other(), 4) & !watched
}

/// About how many steps `hunter` is from catching its prey. A lone piece is safe for as long as
/// it keeps a double corner, so there the hunter has to crown its men and drive it out.
#[inline]
fn chase_left(position: &Checkers, hunter: Side) -> i32 {
    let (size, prey) = (position.rules().size(), position.pieces(hunter.other()));
    let distance = distance_to_prey(position, hunter);
    let (Some(lone), 1) = (squares(prey).next(), count(prey)) else { return distance };
    let (men, last) = (position.pieces(hunter) & !position.kings, i32::from(size.width()) - 1);
    let to_crown = last * count(men) - rows_advanced(men, hunter, size);
    // The double corners are the squares furthest from the diagonal that starts at A1.
    let off_diagonal = |square: Square| i32::from(square.row()) - i32::from(square.file());
    let shelter = off_diagonal(lone).abs();
    let in_its_corner = |king| off_diagonal(king) * off_diagonal(lone).signum() == last - 1;
    let is_evicted =
        shelter >= last - 3 && squares(position.pieces(hunter) & position.kings).any(in_its_corner);
    // Counted from the best shelter, or the trade that leaves a lone piece would look like a loss.
    2 * distance + 3 * (to_crown + shelter - last) - 6 * i32::from(is_evicted)
}

/// The steps from each of `hunter`'s kings to its nearest enemy, added up.
///
/// An ending has few pieces, so every pair is tried: O(k e) time and O(1) space for k kings and e
/// enemies.
fn distance_to_prey(position: &Checkers, hunter: Side) -> i32 {
    let steps = |a: Square, b: Square| a.row().abs_diff(b.row()).max(a.file().abs_diff(b.file()));
    let nearest =
        |king| squares(position.pieces(hunter.other())).map(|prey| steps(king, prey)).min();
    squares(position.pieces(hunter) & position.kings).filter_map(nearest).map(i32::from).sum()
}
