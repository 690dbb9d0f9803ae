//! Naming the rule that an illegal checkers move breaks.

use super::board::{Bitboard, Square};
use super::position::{Checkers, Piece};
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation};

/// The reason for refusing a step while there is a jump that has to be made.
const COMPULSORY: &str = "a capture is compulsory";

impl Checkers {
    /// Explains why no legal move goes through the squares of `path`, of which there is at least
    /// one. If the move `is_written_as_capture`, some of its landings may have been left out.
    pub(super) fn refusal(&self, path: &[Square], is_written_as_capture: bool) -> MoveError {
        if let [from] = *path {
            return self.refusal_of_one_square(from);
        }
        let can_be_capture = is_written_as_capture || !self.captures_through(path).is_empty();
        let is_short_capture = can_be_capture && leaves_out_landings(path);
        let is_jump = is_short_capture || path[0].row().abs_diff(path[1].row()) == 2;
        let written = self.rules().size().write_path(path.iter().copied(), is_jump);
        let cause = match self.piece_fault(path[0]) {
            Some(cause) => cause,
            None if is_short_capture => self.short_capture_fault(path),
            None => self.path_fault(path),
        };
        MoveError::Illegal(format!("{written}: {cause}"))
    }

    /// The legal captures, in writing, that start where `path` does and land on its other squares
    /// in order. They may land on more squares between those, and go on after the last.
    fn captures_through(&self, path: &[Square]) -> Vec<String> {
        let mut captures = Vec::new();
        for mv in self.legal_moves() {
            let mut landings = mv.path().skip(1);
            // Each `any` goes on from where the last one stopped, which is what checks the order.
            let lands_on_all = path[1..].iter().all(|&wanted| landings.any(|stop| stop == wanted));
            if mv.jumps() > 0 && mv.from() == path[0] && lands_on_all {
                captures.push(self.write_move(mv));
            }
        }
        captures
    }

    /// Why `path` is not a legal move, when it is a capture by a piece of the mover with some of its
    /// landings left out. Those are not known, so no single jump can be blamed.
    fn short_capture_fault(&self, path: &[Square]) -> String {
        let longer = self.captures_through(path);
        if !longer.is_empty() {
            return must_be_finished(&longer);
        }
        let size = self.rules().size();
        let from = size.square_name(path[0]);
        let others = self.captures_through(&path[..1]);
        if others.is_empty() {
            return format!("the piece on {from} has nothing to jump");
        }
        let stops: Vec<String> = path[1..].iter().map(|&square| size.square_name(square)).collect();
        format!(
            "no series of jumps leads from {from} to {}; that piece can play {}",
            stops.join(" and then "),
            others.join(" or ")
        )
    }

    /// Explains why the square `from` alone is not a move: its piece cannot move, or needs a square
    /// to go to.
    fn refusal_of_one_square(&self, from: Square) -> MoveError {
        if let Some(cause) = self.piece_fault(from) {
            return MoveError::Illegal(cause);
        }
        let name = self.rules().size().square_name(from);
        let has_a_move = self.legal_moves().iter().any(|mv| mv.from() == from);
        if has_a_move {
            MoveError::Malformed(format!("give the square that {name} moves to as well"))
        } else if self.must_capture() {
            MoveError::Illegal(format!("{name} cannot jump, and {COMPULSORY}"))
        } else {
            MoveError::Illegal(format!("the piece on {name} is blocked"))
        }
    }

    /// Why the side to move cannot pick up a piece from the square `from`, or `None` if it can.
    fn piece_fault(&self, from: Square) -> Option<String> {
        if self.outcome().is_some() {
            return Some("the game is over".into());
        }
        let name = self.rules().size().square_name(from);
        let Some(piece) = self.piece_at(from) else {
            return Some(format!("there is no piece on {name}"));
        };
        if piece.side() != self.turn() {
            let mover = self.side_name(self.turn());
            return Some(format!("{name} is not your piece ({mover} is to move)"));
        }
        None
    }

    /// The first rule that is broken along `path`, which is not a legal move but starts on a piece
    /// of the mover.
    fn path_fault(&self, path: &[Square]) -> String {
        let mut not_yet_jumped = self.enemy;
        for leg in 0..path.len() - 1 {
            if let Some(cause) = self.leg_fault(path, leg, not_yet_jumped) {
                return cause;
            }
            not_yet_jumped &= !midpoint(path[leg], path[leg + 1]).bit();
        }
        // Every leg is allowed, so the path must stop in the middle of a longer jump.
        must_be_finished(&self.captures_through(path))
    }

    /// The rule, if any, that is broken in going from `path[leg]` to the next square of `path`.
    fn leg_fault(&self, path: &[Square], leg: usize, not_yet_jumped: Bitboard) -> Option<String> {
        let size = self.rules().size();
        let start = path[0];
        let from = path[leg];
        let to = path[leg + 1];
        let over = midpoint(from, to);
        let distance = from.row().abs_diff(to.row());
        let is_diagonal = distance > 0 && distance == from.file().abs_diff(to.file());
        let is_man = matches!(self.piece_at(start), Some(Piece::Man(_)));
        let is_backward = match self.turn() {
            Side::First => to.row() < from.row(),
            Side::Second => to.row() > from.row(),
        };
        if is_man && size.crowns(self.turn(), from) {
            Some("crowning ends the move".into())
        } else if !is_diagonal {
            Some("pieces move diagonally".into())
        } else if distance > 2 {
            Some("too far: a piece steps one square, or jumps over one".into())
        } else if is_man && is_backward {
            Some("men cannot move backward".into())
        } else if to != start && self.piece_at(to).is_some() {
            Some(format!("square {} is taken", size.square_name(to)))
        } else if distance == 1 && leg == 0 && self.must_capture() {
            Some(COMPULSORY.into())
        } else if distance == 1 && path.len() > 2 {
            Some("a move is either one step or a series of jumps".into())
        } else if distance == 2 && not_yet_jumped & over.bit() == 0 {
            Some(format!("there is no enemy piece on {} to jump", size.square_name(over)))
        } else {
            None
        }
    }
}

/// The reason for refusing a capture that stops short of these `whole` ones.
fn must_be_finished(whole: &[String]) -> String {
    format!("a jump must be finished, as {}", whole.join(" or "))
}

/// Whether some square of `path` is neither one step nor one jump from the square before it.
fn leaves_out_landings(path: &[Square]) -> bool {
    path.windows(2).any(|leg| {
        let rows = leg[0].row().abs_diff(leg[1].row());
        let files = leg[0].file().abs_diff(leg[1].file());
        !matches!((rows, files), (1, 1) | (2, 2))
    })
}

/// The square that a jump between `from` and `to` passes over.
fn midpoint(from: Square, to: Square) -> Square {
    Square((from.0 + to.0) / 2)
}
