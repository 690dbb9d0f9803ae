//! Exact values under perfect play: one interface, and a method for each game behind it.

mod checkers;
pub mod exact;
mod kalah;

use super::eval::Evaluate;
use super::limit::Limit;
use crate::core::game::Game;
use exact::{Exact, Unsolved};

/// A game with a method of solving it. Only this crate sees it.
pub trait Solvable: Game {
    /// The method, with what it has learned so far.
    type Method: Method<Self>;
}

/// One game's way to find exact values, always for the side to move.
pub trait Method<G: Game>: Default + Send {
    /// The value of `position`.
    fn value(&mut self, position: &G, limit: &Limit) -> Result<Exact, Unsolved>;

    /// Whether `mv` keeps `value`, the value of `position`.
    fn keeps(
        &mut self,
        position: &G,
        mv: G::Move,
        value: Exact,
        limit: &Limit,
    ) -> Result<bool, Unsolved>;

    /// The chance, from 0 to 1, that an opponent who moves at random gets away after `mv`.
    fn escape_chance(&mut self, position: &G, mv: G::Move, limit: &Limit) -> Result<f32, Unsolved>;

    /// The legal moves, with those likeliest to be best first.
    fn likely_order(&mut self, position: &G, _limit: &Limit) -> Vec<G::Move> {
        position.legal_moves()
    }
}

/// Finds exact values for 4x4 checkers and Kalah, from nothing stored.
///
/// It remembers what it has proved, so later questions about the same game are quick. Every
/// answer is for the side to move.
pub struct Solver<G: Evaluate> {
    method: G::Method,
}

impl<G: Evaluate> Default for Solver<G> {
    /// A solver that knows nothing yet.
    fn default() -> Self {
        Solver { method: G::Method::default() }
    }
}

impl<G: Evaluate> std::fmt::Debug for Solver<G> {
    /// Leaves out the tables, which can be huge.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl<G: Evaluate> Solver<G> {
    /// The value of `position`.
    pub fn value(&mut self, position: &G, limit: &Limit) -> Result<Exact, Unsolved> {
        self.method.value(position, limit)
    }

    /// The value of playing the legal move `mv`, with that move counted in its plies.
    pub fn move_value(
        &mut self,
        position: &G,
        mv: G::Move,
        limit: &Limit,
    ) -> Result<Exact, Unsolved> {
        let next = position.play(mv);
        let turned = next.turn() != position.turn();
        let value = self.value(&next, limit);
        value.map(|value| value.one_ply_earlier(turned)).map_err(|why| why.one_ply_earlier(turned))
    }

    /// A best move, or `None` if the game is over.
    ///
    /// Asking whether a move keeps the known value is cheaper than valuing it, and the scan
    /// stops at the first that does: O(m) such tests for m moves, and usually one.
    pub fn best_move(&mut self, position: &G, limit: &Limit) -> Result<Option<G::Move>, Unsolved> {
        let value = self.value(position, limit)?;
        for mv in self.method.likely_order(position, limit) {
            if self.method.keeps(position, mv, value, limit)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The best moves that set the most traps: those that leave a fallible opponent the least
    /// chance of getting away, or nearly so. Each keeps the value, and wins as fast as possible.
    ///
    /// Every move has to be tried, since any may be best: O(m) tests for m moves.
    pub fn trickiest_moves(
        &mut self,
        position: &G,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        /// A move this much easier to escape than the trickiest is still played, for variety.
        const TOLERANCE: f32 = 0.001;
        let value = self.value(position, limit)?;
        let mut rated = Vec::new();
        for mv in position.legal_moves() {
            if self.method.keeps(position, mv, value, limit)? {
                rated.push((mv, self.method.escape_chance(position, mv, limit)?));
            }
        }
        let least = rated.iter().map(|&(_, chance)| chance).fold(1.0, f32::min);
        rated.retain(|&(_, chance)| chance <= least + TOLERANCE);
        Ok(rated.into_iter().map(|(mv, _)| mv).collect())
    }
}
