//! Naming the rule that an illegal checkers move breaks.

use super::board::{Bitboard, Square, between};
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
        let is_short_capture = can_be_capture && self.leaves_out_landings(path);
        let is_jump = is_short_capture || self.starts_with_jump(path);
        let written = self.rules().write_path(path.iter().copied(), is_jump);
        let cause = match self.piece_fault(path[0]).or_else(|| self.longest_capture_fault(path)) {
            Some(cause) => cause,
            None if is_short_capture => self.short_capture_fault(path),
            None => self.path_fault(path),
        };
        MoveError::Illegal(format!("{written}: {cause}"))
    }

    /// The legal captures, in writing, that start where `path` does and land on its other squares
    /// in order. They may land on more squares between those, and go on after the last.
    fn captures_through(&self, path: &[Square]) -> Vec<String> {
        let mut captures = self.legal_moves();
        captures.retain(|mv| mv.jumps() > 0 && mv.goes_through(path));
        if captures.is_empty() && self.rules().has_house_moves() {
            // The path may follow another way of making a legal capture.
            captures = self.legal_capture_paths();
            captures.retain(|mv| mv.goes_through(path));
        }
        captures.into_iter().map(|mv| self.write_move(mv)).collect()
    }

    /// Whether some square of `path` is neither one step nor one jump from the square before it.
    fn leaves_out_landings(&self, path: &[Square]) -> bool {
        (0..path.len() - 1).any(|leg| match diagonal_distance(path[leg], path[leg + 1]) {
            Some(distance) => distance > 2 && !self.flies_on(path, leg),
            None => true,
        })
    }

    /// Whether the first two squares of `path` are meant as a jump, and not as a step.
    fn starts_with_jump(&self, path: &[Square]) -> bool {
        if self.flies_on(path, 0) && diagonal_distance(path[0], path[1]).is_some() {
            between(path[0], path[1]) & self.enemy != 0
        } else {
            path[0].row().abs_diff(path[1].row()) == 2
        }
    }

    /// Why `path` is not a legal move, when it is a capture by a piece of the mover with some of its
    /// landings left out. Those are not known, so no single jump can be blamed.
    fn short_capture_fault(&self, path: &[Square]) -> String {
        let longer = self.captures_through(path);
        if !longer.is_empty() {
            return must_be_finished(&longer);
        }
        if let Some(cause) = self.grounded_fault(path) {
            return cause;
        }
        let rules = self.rules();
        let from = rules.square_name(path[0]);
        let others = self.captures_through(&path[..1]);
        if others.is_empty() {
            let takes_too_few = self.longest_capture_fault(&path[..1]);
            return takes_too_few.unwrap_or(format!("the piece on {from} has nothing to jump"));
        }
        let stops: Vec<String> =
            path[1..].iter().map(|&square| rules.square_name(square)).collect();
        format!(
            "no series of jumps leads from {from} to {}; that piece can play {}",
            stops.join(" and then "),
            others.join(" or ")
        )
    }

    /// Explains why the square `from` alone is not a move: its piece cannot move, or needs a square
    /// to go to.
    fn refusal_of_one_square(&self, from: Square) -> MoveError {
        if let Some(cause) = self.piece_fault(from).or_else(|| self.longest_capture_fault(&[from]))
        {
            return MoveError::Illegal(cause);
        }
        let name = self.rules().square_name(from);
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
        let name = self.rules().square_name(from);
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
            not_yet_jumped &= !between(path[leg], path[leg + 1]);
        }
        // Every leg is allowed, so the path must stop where a longer jump has to be made.
        let longer = self.captures_through(path);
        if !longer.is_empty() {
            return must_be_finished(&longer);
        }
        let others = self.captures_through(&path[..1]).join(" or ");
        let cause = format!("a king must land where it can go on capturing, as {others}");
        self.longest_capture_fault(&path[..1]).unwrap_or(cause)
    }

    /// The rule, if any, that is broken in going from `path[leg]` to the next square of `path`.
    fn leg_fault(&self, path: &[Square], leg: usize, not_yet_jumped: Bitboard) -> Option<String> {
        let rules = self.rules();
        let start = path[0];
        let from = path[leg];
        let to = path[leg + 1];
        let flies = self.flies_on(path, leg);
        let is_man = matches!(self.piece_at(start), Some(Piece::Man(_))) && !flies;
        if is_man && rules.size().crowns(self.turn(), from) && !rules.has_backward_captures() {
            return Some("crowning ends the move".into());
        }
        let Some(distance) = diagonal_distance(from, to) else {
            return Some("pieces move diagonally".into());
        };
        let passed = between(from, to);
        let is_step = if flies { passed & self.enemy == 0 } else { distance == 1 };
        let is_backward = match self.turn() {
            Side::First => to.row() < from.row(),
            Side::Second => to.row() > from.row(),
        };
        if distance > 2 && !flies {
            let piece = if rules.has_flying_kings() { "a man" } else { "a piece" };
            Some(format!("too far: {piece} steps one square, or jumps over one"))
        } else if is_man && is_backward && !rules.has_backward_captures() {
            Some("men cannot move backward".into())
        } else if is_man && is_backward && is_step {
            Some("men capture backward, but step only forward".into())
        } else if to != start && self.piece_at(to).is_some() {
            Some(format!("square {} is taken", rules.square_name(to)))
        } else if flies && let Some(cause) = self.flight_fault(start, [from, to], not_yet_jumped) {
            Some(cause)
        } else if is_step && leg == 0 && self.must_capture() {
            Some(COMPULSORY.into())
        } else if is_step && path.len() > 2 {
            Some("a move is either one step or a series of jumps".into())
        } else if !is_step && not_yet_jumped & passed == 0 {
            let over = Square((from.0 + to.0) / 2);
            Some(format!("there is no enemy piece on {} to jump", rules.square_name(over)))
        } else {
            None
        }
    }
}

/// The reason for refusing a capture that stops short of these `whole` ones.
fn must_be_finished(whole: &[String]) -> String {
    format!("a jump must be finished, as {}", whole.join(" or "))
}

/// How many steps lie between two different squares, if they are on one diagonal.
pub(super) fn diagonal_distance(from: Square, to: Square) -> Option<u8> {
    let rows = from.row().abs_diff(to.row());
    if rows > 0 && rows == from.file().abs_diff(to.file()) { Some(rows) } else { None }
}
