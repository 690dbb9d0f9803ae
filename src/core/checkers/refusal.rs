//! Naming the rule that an illegal checkers move breaks.

use super::board::Square;
use super::moves::CheckersMove;
use super::position::{Checkers, Piece};
use crate::core::game::{Game, Side};
use crate::core::notation::{MoveError, Notation};

const COMPULSORY: &str = "a capture is compulsory";

impl Checkers {
    /// Explains why no legal move follows `path`, which has at least one square.
    pub(super) fn refusal(&self, path: &[Square]) -> MoveError {
        let (legal, size) = (self.legal_moves(), self.rules().size());
        let name = size.square_name(path[0]);
        if let [from] = *path {
            let stuck = legal.iter().all(|mv| mv.from() != from);
            return match self.piece_fault(from) {
                Some(cause) => MoveError::Illegal(cause),
                None if stuck && self.must_capture() => {
                    MoveError::Illegal(format!("{name} cannot jump, and {COMPULSORY}"))
                }
                None if stuck => MoveError::Illegal(format!("the piece on {name} is blocked")),
                None => {
                    MoveError::Malformed(format!("give the square that {name} moves to as well"))
                }
            };
        }
        let cause = self.piece_fault(path[0]).unwrap_or_else(|| self.path_fault(path, &legal));
        let is_jump = path[0].row().abs_diff(path[1].row()) == 2;
        MoveError::Illegal(format!("{}: {cause}", size.write_path(path.iter().copied(), is_jump)))
    }

    /// Why the side to move cannot pick up a piece from `from`, if it cannot.
    fn piece_fault(&self, from: Square) -> Option<String> {
        if self.outcome().is_some() {
            return Some("the game is over".into());
        }
        let (name, mover) = (self.rules().size().square_name(from), self.side_name(self.turn()));
        match self.piece_at(from) {
            None => Some(format!("there is no piece on {name}")),
            Some(_) if self.own & from.bit() != 0 => None,
            Some(_) => Some(format!("{name} is not your piece ({mover} is to move)")),
        }
    }

    /// The first rule broken along `path`, which starts on one of the mover's pieces.
    fn path_fault(&self, path: &[Square], legal: &[CheckersMove]) -> String {
        let is_man = matches!(self.piece_at(path[0]), Some(Piece::Man(_)));
        let (size, mut victims) = (self.rules().size(), self.enemy);
        for (hop, ends) in path.windows(2).enumerate() {
            let (from, to) = (ends[0], ends[1]);
            let distance = from.row().abs_diff(to.row());
            let backward = (to.row() > from.row()) != (self.turn() == Side::First);
            let over = Square((from.0 + to.0) / 2);
            if is_man && size.crowns(self.turn(), from) {
                return "crowning ends the move".into();
            } else if distance == 0 || distance != from.file().abs_diff(to.file()) {
                return "pieces move diagonally".into();
            } else if distance > 2 {
                return "too far: a piece steps one square, or jumps over one".into();
            } else if is_man && backward {
                return "men cannot move backward".into();
            } else if to != path[0] && self.piece_at(to).is_some() {
                return format!("square {} is taken", size.square_name(to));
            } else if distance == 1 && hop == 0 && self.must_capture() {
                return COMPULSORY.into();
            } else if distance == 1 && path.len() > 2 {
                return "a move is one step, or jumps only".into();
            } else if distance == 2 && victims & over.bit() == 0 {
                return format!("there is no enemy piece on {} to jump", size.square_name(over));
            }
            victims &= !over.bit();
        }
        let begun = legal.iter().filter(|mv| mv.path().take(path.len()).eq(path.iter().copied()));
        let whole: Vec<_> = begun.map(|&mv| self.write_move(mv)).collect();
        format!("a jump must be finished, as {}", whole.join(" or "))
    }
}
