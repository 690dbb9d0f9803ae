//! Choosing among perfect moves as a good player would: keep your pieces, and set a trap.
//!
//! The solver rates every drawing move alike, even one that gives a piece away. A person who is
//! shown such a move learns the wrong thing from it.

use crate::search::evaluate::Evaluate;
use crate::search::exchange::{greediest, safe_moves};
use crate::search::limit::Limit;
use crate::search::solver::Solver;
use crate::search::solver::exact::{Solvability, Unsolved, Verdict};

impl<G: Evaluate> Solver<G> {
    /// The best moves that keep the most pieces, and of those the ones that set the most traps.
    ///
    /// Any move may be best, and any reply may be the one that goes wrong: O(m^2) values and O(m)
    /// space for m moves a turn.
    #[doc(hidden)]
    pub fn soundest_moves(
        &mut self,
        position: &G,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        let value = self.value(position, limit)?;
        let mut moves = self.best_moves(position, limit)?;
        // Wins of unknown length are not equal: only following the proof is sure to make progress.
        if value.plies().is_some() || value.verdict() == Verdict::Draw {
            moves = greediest(position, moves);
        }
        if self.solvability(position) == Solvability::Instant {
            let mut traps = moves.clone();
            traps.retain(|&mv| self.sets_trap(position, mv, limit) == Ok(true));
            if !traps.is_empty() {
                moves = traps;
            }
        }
        self.trickiest_of(position, moves, limit)
    }

    /// Whether `mv` sets a trap: the opponent has a reply that looks safe, but spoils their result.
    ///
    /// It stops at the first such reply: O(m) values and space for m replies.
    fn sets_trap(&mut self, position: &G, mv: G::Move, limit: &Limit) -> Result<bool, Unsolved> {
        let next = position.play(mv);
        if next.turn() == position.turn() {
            return Ok(false);
        }
        let with_best_play = self.value(&next, limit)?.verdict();
        for reply in safe_moves(&next) {
            if self.move_value(&next, reply, limit)?.verdict() < with_best_play {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
