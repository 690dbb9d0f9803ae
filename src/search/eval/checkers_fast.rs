//! The checkers evaluation by whole bitboards: the five terms of `checkers.rs`, tuned for speed,
//! and four more for 6x6 and 8x8. A test checks that the five agree with their plain form.

use crate::core::{Bitboard, BoardSize, Checkers, Direction, Side, Square, squares};

/// The most pieces that an ending has, so all of 4x4 is one. Before the ending, advancement does
/// not count, as it pays to hold men back.
pub const ENDING: i32 = 8;

/// The number of squares in `set`.
#[inline]
fn count(set: Bitboard) -> i32 {
    set.count_ones() as i32
}

/// The first side's lead in something: its `measure` minus the second side's.
#[inline]
fn lead(measure: impl Fn(Side) -> i32) -> i32 {
    measure(Side::First) - measure(Side::Second)
}

/// The squares of `side`'s men.
#[inline]
fn men(position: &Checkers, side: Side) -> Bitboard {
    position.pieces(side) & !position.kings
}

/// The squares of `side`'s kings.
#[inline]
fn kings(position: &Checkers, side: Side) -> Bitboard {
    position.pieces(side) & position.kings
}

/// The points of the nine terms of the evaluation, in the order of their `weights`. On 4x4 the last
/// four are 0.
#[inline(always)]
pub fn fast_terms(position: &Checkers, weights: [i32; 9]) -> [i32; 9] {
    let [man, king, advancement, central, mobility, back_row, runaway, trading, closing_in] =
        weights;
    let size = position.rules().size();
    let pieces = position.total_pieces() as i32;
    let is_ending = pieces <= ENDING;

    let mut terms = [0; 9];
    terms[0] = man * lead(|side| count(men(position, side)));
    terms[1] = king * lead(|side| count(kings(position, side)));
    if is_ending {
        terms[2] = advancement * lead(|side| rows_advanced(men(position, side), side, size));
    }
    terms[3] = central * lead(|side| count(position.pieces(side) & centre(size)));
    terms[4] = mobility * lead(|side| count(position.step_targets(side)));
    if size == BoardSize::Four {
        return terms;
    }

    terms[5] = back_row * lead(|side| back_row_guards(position, side));
    terms[6] = runaway * lead(|side| count(runaways(position, side)));
    // A lead is worth more among fewer pieces, so the side that is ahead likes to trade.
    let material = terms[0] + terms[1];
    terms[7] = trading * material / pieces.max(3);
    if is_ending && material != 0 {
        let leader = if material > 0 { Side::First } else { Side::Second };
        terms[8] = -closing_in * leader.sign() * length_of_chase(position, leader);
    }
    terms
}

/// The squares of the centre: the middle 2x2 of the 4x4 and 6x6 boards, and the middle 4x4 of the
/// 8x8.
#[inline]
fn centre(size: BoardSize) -> Bitboard {
    match size {
        BoardSize::Four => 0x0006_0600,
        BoardSize::Six => 0x0c0c_0000,
        BoardSize::Eight => 0x3c3c_3c3c_0000,
    }
}

/// How many rows the `men` of `side` have come from their own edge, added up.
#[inline]
fn rows_advanced(men: Bitboard, side: Side, size: BoardSize) -> i32 {
    // A row's number is a sum of 1, 2 and 4. Counting the men whose row has each of those adds up
    // all their rows.
    const ROWS_WITH_1: Bitboard = 0xff00_ff00_ff00_ff00;
    const ROWS_WITH_2: Bitboard = 0xffff_0000_ffff_0000;
    const ROWS_WITH_4: Bitboard = 0xffff_ffff_0000_0000;
    let men = match side {
        Side::First => men,
        // A row is a byte, so swapping the bytes turns the board over, and this side too counts up
        // from row 0.
        Side::Second => men.swap_bytes() >> (64 - 8 * size.width()),
    };
    count(men & ROWS_WITH_1) + 2 * count(men & ROWS_WITH_2) + 4 * count(men & ROWS_WITH_4)
}

/// How many of `side`'s men guard its back row against a crowning. None do once the enemy has no
/// men left to crown.
#[inline]
fn back_row_guards(position: &Checkers, side: Side) -> i32 {
    if men(position, side.other()) == 0 {
        return 0;
    }
    let back_row = position.rules().size().home_rows(side, 1);
    count(men(position, side) & back_row)
}

/// The men of `side` within three steps of crowning that have no enemy on any way there.
#[inline]
fn runaways(position: &Checkers, side: Side) -> Bitboard {
    let size = position.rules().size();
    let [back_left, back_right] = match side {
        Side::First => [Direction::DownLeft, Direction::DownRight],
        Side::Second => [Direction::UpLeft, Direction::UpRight],
    };
    // Spreading the enemy's pieces three steps back toward `side` marks the squares that have an
    // enemy ahead.
    let mut has_enemy_ahead = position.pieces(side.other());
    for _ in 0..3 {
        let one_step_back = back_left.shift(has_enemy_ahead) | back_right.shift(has_enemy_ahead);
        has_enemy_ahead |= one_step_back & size.playable();
    }
    let near_the_crown = size.home_rows(side.other(), 4);
    men(position, side) & near_the_crown & !has_enemy_ahead
}

/// About how many steps the side `hunter` is from catching its enemy's pieces.
#[inline]
fn length_of_chase(position: &Checkers, hunter: Side) -> i32 {
    let prey = position.pieces(hunter.other());
    let distance = distance_to_prey(position, hunter);
    if count(prey) == 1
        && let Some(last_piece) = squares(prey).next()
    {
        2 * distance + work_to_corner(position, hunter, last_piece)
    } else {
        distance
    }
}

/// What the side `hunter` still has to do, beyond coming near, to trap its enemy's last piece on
/// the square `prey`.
///
/// A lone piece is safe for as long as it can shuttle in a *double corner*, a corner with two
/// playable squares. So the hunter has to crown its men, and put a king into that corner to drive
/// the piece out.
#[inline]
fn work_to_corner(position: &Checkers, hunter: Side, prey: Square) -> i32 {
    let size = position.rules().size();
    let last_row = i32::from(size.width()) - 1;
    let hunters_men = men(position, hunter);
    let steps_to_crown = last_row * count(hunters_men) - rows_advanced(hunters_men, hunter, size);

    // The double corners are the squares furthest from the long diagonal, one on each side of it.
    let corner = last_row - 1;
    let shelter = off_long_diagonal(prey).abs();
    let preys_corner = corner * off_long_diagonal(prey).signum();
    let is_near_corner = shelter >= corner - 2;
    let is_driven_out = is_near_corner
        && squares(kings(position, hunter)).any(|king| off_long_diagonal(king) == preys_corner);

    // Shelter is counted down from the best, or the trade that leaves a lone piece would look like
    // a loss.
    let work = 3 * (steps_to_crown + shelter - last_row);
    if is_driven_out { work - 6 } else { work }
}

/// How far `square` is from the long diagonal that starts at A1: positive above it, and negative
/// below.
#[inline]
fn off_long_diagonal(square: Square) -> i32 {
    i32::from(square.row()) - i32::from(square.file())
}

/// The steps from each of `hunter`'s kings to its nearest enemy, added up.
///
/// An ending has few pieces, so every pair is tried: O(k e) time and O(1) space for k kings and e
/// enemies.
fn distance_to_prey(position: &Checkers, hunter: Side) -> i32 {
    let prey = position.pieces(hunter.other());
    let mut total = 0;
    for king in squares(kings(position, hunter)) {
        let nearest = squares(prey).map(|enemy| king_steps(king, enemy)).min();
        total += i32::from(nearest.unwrap_or(0));
    }
    total
}

/// How many steps a king needs between two playable squares of an empty board.
#[inline]
fn king_steps(from: Square, to: Square) -> u8 {
    let rows = from.row().abs_diff(to.row());
    let files = from.file().abs_diff(to.file());
    rows.max(files)
}
