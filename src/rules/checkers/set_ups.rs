//! Listing the ways to place a few pieces on a checkers board.

use std::ops::RangeInclusive;

use plyboard::{BoardSize, Checkers, CheckersRules, Piece, Side, Square};

/// The most pieces that a listed set-up gives one side.
const MOST_PER_SIDE: usize = 3;

/// Some pieces, each with its square.
type Placement = Vec<(Square, Piece)>;

/// The squares of a board that pieces stand on, by row and then by file.
pub fn dark_squares(size: BoardSize) -> impl Iterator<Item = Square> {
    let width = size.width();
    let rows = (0..width).map(move |row| (0..width).filter_map(move |file| Square::new(file, row)));
    rows.flatten().filter(move |&square| size.is_playable(square))
}

/// Lists every position under `rules` whose number of pieces is in the range `pieces`. Each side has
/// one to three of them, and the first side is to move. Turning the board round gives the second side's.
///
/// All of them are wanted, so it goes square by square and extends each placement so far in every way.
/// A square is empty or holds one of four pieces, which gives O(5^s) time and space for s squares.
pub fn all(rules: CheckersRules, pieces: RangeInclusive<usize>) -> Vec<Checkers> {
    let mut placements = vec![Placement::new()];
    for square in dark_squares(rules.size()) {
        let allowed = allowed_on(rules, square);
        let mut extended = Vec::new();
        for placement in &placements {
            if placement.len() < *pieces.end() {
                extended.extend(with_piece_on(square, &allowed, placement));
            }
        }
        placements.append(&mut extended);
    }
    let mut positions = Vec::new();
    for placement in placements {
        let has_both_sides = Side::BOTH.into_iter().all(|side| count(&placement, side) > 0);
        if has_both_sides && pieces.contains(&placement.len()) {
            positions.extend(Checkers::from_pieces(rules, Side::First, placement));
        }
    }
    positions
}

/// The pieces that `rules` allow on `square`. A man may not stand on its crowning row.
fn allowed_on(rules: CheckersRules, square: Square) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for side in Side::BOTH {
        pieces.extend([Piece::Man(side), Piece::King(side)]);
    }
    pieces.retain(|&piece| Checkers::from_pieces(rules, Side::First, [(square, piece)]).is_ok());
    pieces
}

/// Each way to add one of the `allowed` pieces on `square` to `placement`, without giving a side too many.
fn with_piece_on(square: Square, allowed: &[Piece], placement: &Placement) -> Vec<Placement> {
    let mut extended = Vec::new();
    for side in Side::BOTH {
        let has_room = count(placement, side) < MOST_PER_SIDE;
        for piece in [Piece::Man(side), Piece::King(side)] {
            if has_room && allowed.contains(&piece) {
                let mut larger = placement.clone();
                larger.push((square, piece));
                extended.push(larger);
            }
        }
    }
    extended
}

/// How many of the pieces of `placement` belong to `side`.
pub fn count(placement: &[(Square, Piece)], side: Side) -> usize {
    let own = [Piece::Man(side), Piece::King(side)];
    placement.iter().filter(|(_, piece)| own.contains(piece)).count()
}
