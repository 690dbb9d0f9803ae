//! Finding the legal moves of a checkers position, one square at a time.
//!
//! This is how 4x4 lists its moves. `generate_fast.rs` finds the same ones for all pieces at once.

use super::board::{Direction, Square};
use super::moves::CheckersMove;
use super::position::{Checkers, Piece};
use super::rules::Captures;
use crate::core::game::{Game, Side};

impl Piece {
    /// The diagonals along which the piece steps and jumps.
    pub(crate) fn directions(self) -> &'static [Direction] {
        match self {
            Piece::Man(Side::First) => &[Direction::UpLeft, Direction::UpRight],
            Piece::Man(Side::Second) => &[Direction::DownLeft, Direction::DownRight],
            Piece::King(_) => &Direction::ALL,
        }
    }
}

impl Checkers {
    /// The jumps of the side to move, and its steps unless it has to jump.
    ///
    /// Every piece is tried in every direction: O(s + m) time and O(m) space for s squares and m moves.
    pub(super) fn moves_square_by_square(&self) -> Vec<CheckersMove> {
        let (mut jumps, mut steps) = (Vec::new(), Vec::new());
        for (from, piece) in self.pieces_of(self.turn()) {
            self.add_jumps_of(piece, CheckersMove::plain(from, from), &mut jumps);
            for to in self.steps_of(piece, from) {
                steps.push(CheckersMove::plain(from, to));
            }
        }
        if jumps.is_empty() || self.rules().captures() == Captures::Optional {
            jumps.append(&mut steps);
        }
        jumps
    }

    /// The empty squares that `piece` can step to from `from`.
    pub(crate) fn steps_of(&self, piece: Piece, from: Square) -> impl Iterator<Item = Square> {
        let size = self.rules().size();
        let ahead = piece.directions().iter().filter_map(move |&way| size.neighbour(from, way));
        ahead.filter(|&to| self.piece_at(to).is_none())
    }

    /// Appends every way for `piece` to finish the jump `so_far`, which may not have begun.
    ///
    /// 4x4 has no room for a second jump. On larger boards the paths form a tree, so a depth-first
    /// search lists each once: O(p j) time and space for p paths of up to j jumps.
    fn add_jumps_of(&self, piece: Piece, so_far: CheckersMove, jumps: &mut Vec<CheckersMove>) {
        let (size, found_before) = (self.rules().size(), jumps.len());
        for &direction in piece.directions() {
            let Some(over) = size.neighbour(so_far.to(), direction) else { continue };
            let Some(to) = size.neighbour(over, direction) else { continue };
            let is_enemy = self.piece_at(over).is_some_and(|other| other.side() != piece.side());
            let is_free = self.piece_at(to).is_none() || to == so_far.from();
            if is_enemy && is_free && !so_far.captures(over) {
                self.add_jumps_of(piece, so_far.and_jump(direction), jumps);
            }
        }
        // A jump has to go on while it can.
        if so_far.jumps() > 0 && jumps.len() == found_before {
            jumps.push(so_far);
        }
    }
}
