//! Finding the legal moves of a checkers position, one square at a time.
//!
//! A piece moves along diagonals. It can *step* to an empty square next to it, or *jump* over an
//! enemy piece next to it to the empty square beyond, which captures that piece. After a jump it
//! must jump again if it can, and all of those jumps are one move.
//!
//! ```text
//!   3  . . . x     The green man on B1 can step to A2,
//!   2  x . r .     or jump over the red man on C2 to D3.
//!   1  . g . .
//!      A B C D
//! ```
//!
//! This is how 4x4 lists its moves under the usual rules. `generate_fast.rs` finds the same ones for all pieces at once.

use super::board::{Direction, Square};
use super::moves::CheckersMove;
use super::position::{Checkers, Piece};
use crate::core::game::{Game, Side};

impl Piece {
    /// The directions in which this piece steps and jumps. The first side starts at the bottom, and
    /// so goes up.
    pub(crate) fn directions(self) -> &'static [Direction] {
        match self {
            Piece::Man(Side::First) => &[Direction::UpLeft, Direction::UpRight],
            Piece::Man(Side::Second) => &[Direction::DownLeft, Direction::DownRight],
            Piece::King(_) => &Direction::ALL,
        }
    }
}

impl Checkers {
    /// Finds the moves of the side to move: its jumps, and its steps unless it has to jump.
    ///
    /// The board is small, so every piece is tried in every direction: O(p + m) time and O(m) space
    /// for p pieces and m moves.
    pub(super) fn moves_square_by_square(&self) -> Vec<CheckersMove> {
        let mut jumps = Vec::new();
        let mut steps = Vec::new();
        for (from, piece) in self.pieces_of(self.turn()) {
            self.add_jumps_of(piece, CheckersMove::starting_at(from), &mut jumps);
            for to in self.steps_of(piece, from) {
                steps.push(CheckersMove::step(from, to));
            }
        }
        let must_jump = !jumps.is_empty() && self.rules().forces_captures();
        let mut moves = jumps;
        if !must_jump {
            moves.append(&mut steps);
        }
        moves
    }

    /// The empty squares that `piece` can step to from the square `from`.
    pub(crate) fn steps_of(&self, piece: Piece, from: Square) -> impl Iterator<Item = Square> {
        let size = self.rules().size();
        // `neighbour` gives nothing for a direction that leads off the board.
        let neighbours =
            piece.directions().iter().filter_map(move |&direction| size.neighbour(from, direction));
        neighbours.filter(|&to| self.piece_at(to).is_none())
    }

    /// Appends to `jumps` every way for `piece` to finish the move `so_far`, which has made no jump
    /// yet or some.
    ///
    /// 4x4 has no room for a second jump. On larger boards the paths branch like a tree, so a
    /// depth-first search lists each once: O(p j) time and space for p paths of up to j jumps.
    fn add_jumps_of(&self, piece: Piece, so_far: CheckersMove, jumps: &mut Vec<CheckersMove>) {
        let size = self.rules().size();
        let mut can_jump_on = false;
        for &direction in piece.directions() {
            let Some(over) = size.neighbour(so_far.to(), direction) else { continue };
            let Some(landing) = size.neighbour(over, direction) else { continue };
            // The board does not change until the move is played. So it still shows the pieces that
            // have been jumped, and the moving piece on the square where it began.
            let is_enemy = self.piece_at(over).is_some_and(|other| other.side() != piece.side());
            let is_already_jumped = so_far.captures(over);
            let can_land = self.piece_at(landing).is_none() || landing == so_far.from();
            if is_enemy && !is_already_jumped && can_land {
                can_jump_on = true;
                self.add_jumps_of(piece, so_far.and_jump(direction), jumps);
            }
        }
        // A piece has to go on jumping while it can, so only a path that has ended is a move.
        if so_far.jumps() > 0 && !can_jump_on {
            jumps.push(so_far);
        }
    }
}
