//! Naming the house rule that an illegal move breaks.

use crate::core::checkers::board::{Bitboard, Square, between, squares};
use crate::core::checkers::moves::CheckersMove;
use crate::core::checkers::position::{Checkers, Piece};
use crate::core::checkers::refusal::diagonal_distance;
use crate::core::checkers::rules::Captures;
use crate::core::game::Game;
use crate::core::notation::Notation;

impl Checkers {
    /// Why no legal move follows `path`, if that is because its captures take too few pieces.
    pub(in crate::core::checkers) fn longest_capture_fault(
        &self,
        path: &[Square],
    ) -> Option<String> {
        if self.rules().captures() != Captures::Longest {
            return None;
        }
        let mut all_paths = Vec::new();
        self.add_capture_paths(&mut all_paths);
        let follows_path = |mv: &CheckersMove| mv.goes_through(path);
        if !all_paths.iter().any(follows_path)
            || self.legal_capture_paths().iter().any(follows_path)
        {
            return None;
        }
        let longest: Vec<String> =
            self.legal_moves().into_iter().map(|mv| self.write_move(mv)).collect();
        Some(format!("a capture must take the most pieces, as {}", longest.join(" or ")))
    }

    /// Why no legal move follows `path`, if that is because it ends as only a flying king's capture could.
    pub(in crate::core::checkers) fn grounded_fault(&self, path: &[Square]) -> Option<String> {
        let &[.., from, to] = path else { return None };
        diagonal_distance(from, to).filter(|&distance| distance > 2)?;
        let passed = between(from, to);
        let is_flight =
            (passed & self.enemy).count_ones() == 1 && (passed | to.bit()) & self.own == 0;
        if !is_flight || self.flies_on(path, path.len() - 2) {
            return None;
        }
        let rules = self.rules();
        if let Some(Piece::King(_)) = self.piece_at(path[0]) {
            Some("kings do not fly under these rules: a king jumps only a piece next to it".into())
        } else if rules.has_flying_kings() && rules.size().crowns(self.turn(), from) {
            Some("a man that reaches the last row in a capture does not go on as a king".into())
        } else {
            None
        }
    }

    /// Whether the piece that follows `path` is a flying king once it stands on `path[leg]`.
    pub(in crate::core::checkers) fn flies_on(&self, path: &[Square], leg: usize) -> bool {
        let is_crowned_on_the_way = path[..=leg].iter().any(|&stop| self.crowns_at_once(stop));
        self.flying_kings() & path[0].bit() != 0 || is_crowned_on_the_way
    }

    /// What keeps a flying king that started on `start` from going along the diagonal `from` one
    /// square `to` another, if anything does. Of the enemy's pieces, some are `not_yet_jumped`.
    pub(in crate::core::checkers) fn flight_fault(
        &self,
        start: Square,
        [from, to]: [Square; 2],
        not_yet_jumped: Bitboard,
    ) -> Option<String> {
        let passed = between(from, to) & !start.bit();
        let name_of_first =
            |set| squares(set).next().map(|square| self.rules().square_name(square));
        if let Some(name) = name_of_first(passed & self.own) {
            Some(format!("your own piece on {name} is in the way"))
        } else if let Some(name) = name_of_first(passed & self.enemy & !not_yet_jumped) {
            Some(format!("the piece on {name} is taken, but is in the way until the move ends"))
        } else if (passed & self.enemy).count_ones() > 1 {
            Some("a king jumps one piece at a time, and needs a free square behind it".into())
        } else {
            None
        }
    }
}
