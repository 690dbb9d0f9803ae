//! Choosing among perfect moves as a good player would: keep your pieces, and set a trap.
//!
//! The solver rates every drawing move alike, even one that gives a piece away. A person who is
//! shown such a move learns the wrong thing from it.

use crate::search::evaluate::Evaluate;
use crate::search::exchange::{gain, greediest, safe_moves, with_highest};
use crate::search::limit::Limit;
use crate::search::solver::Solver;
use crate::search::solver::exact::{Solvability, Unsolved, Verdict};
use crate::search::tuning::Tuning;

/// How many plies of best play after a move are checked for a piece that has to be given up: the reply,
/// and the mover's next move.
const PIECE_HORIZON: u8 = 2;

impl<G: Evaluate> Solver<G> {
    /// The best moves that keep the most pieces, and of those the ones that set the most traps.
    ///
    /// Any move may be best, so it looks three plies along them all: O(m^3) values and O(m) space
    /// for m moves a turn.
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
            // A move that is safe now may leave only a sacrifice to hold the draw.
            let mut merits = Vec::new();
            for &mv in &moves {
                let gained = self.lasting_gain(position, mv, PIECE_HORIZON, limit)?;
                merits.push((gained, self.sets_trap(position, mv, limit)?));
            }
            moves = with_highest(moves, &merits);
        }
        self.trickiest_of(position, moves, limit)
    }

    /// The pieces that `mv` wins, less those that it loses, over this many more `plies` of best play.
    ///
    /// This is minimax on the count of pieces, over best moves only: O(m^p) values and O(m p) space
    /// for m moves a turn and p plies.
    fn lasting_gain(
        &mut self,
        position: &G,
        mv: G::Move,
        plies: u8,
        limit: &Limit,
    ) -> Result<i32, Unsolved> {
        let next = position.play(mv);
        if plies == 0 || next.turn() == position.turn() {
            return Ok(gain(position, mv));
        }
        let mut losses = Vec::new();
        for reply in self.best_moves(&next, limit)? {
            losses.push(self.lasting_gain(&next, reply, plies - 1, limit)?);
        }
        let lost = losses.into_iter().max().unwrap_or(0);
        Ok(G::tuning().pieces_won(position, mv) - lost)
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
