//! Exact values under perfect play: one interface, and a method for each game behind it.

mod checkers;
mod draw_rules;
pub mod endings;
pub mod exact;
mod kalah;
mod large;
mod look_up;
pub mod method;
mod prover;
mod small;
mod traps;

use crate::core::{Game, History};
use crate::search::limit::Limit;
use endings::Tables;
use exact::{Exact, Solvability, Unsolved};
use method::{Effort, Method};

/// Finds exact values for Kalah, 4x4 and 6x6 checkers, and 8x8 endings, from nothing stored.
///
/// It builds the endgame [`Tables`] that a question needs, as far as its limit allows.
/// It remembers what it has proved, so later questions about the same game are quick. Every
/// answer is for the side to move. Any other game is [`Unsolved::TooLarge`].
pub struct Solver<G: Game> {
    method: Option<Box<dyn Method<G>>>,
}

impl<G: Game> Default for Solver<G> {
    /// A solver that knows nothing yet.
    fn default() -> Self {
        Solver { method: G::solver() }
    }
}

impl<G: Game> std::fmt::Debug for Solver<G> {
    /// Leaves out the tables, which can be huge.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl<G: Game> Solver<G> {
    /// The game's method, if it has one.
    fn method(&mut self) -> Result<&mut Box<dyn Method<G>>, Unsolved> {
        self.method.as_mut().ok_or(Unsolved::TooLarge)
    }

    /// This solver using `tables`, and adding to them any that it builds.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        self.using(tables, true)
    }

    /// This solver using `tables` as they are, and never stopping to build one.
    #[must_use]
    pub fn with_ready_tables(self, tables: Tables) -> Self {
        self.using(tables, false)
    }

    /// This solver using `tables`, and building the missing ones if it `may_build`.
    fn using(mut self, tables: Tables, may_build: bool) -> Self {
        if let Some(method) = &mut self.method {
            method.use_tables(tables, may_build);
        }
        self
    }

    /// Makes the answers about the current position of `game` and its moves allow for a draw by
    /// repetition. Call it again whenever the game changes.
    pub fn follow(&mut self, game: &History<G>) {
        if let Some(method) = &mut self.method {
            method.follow(game);
        }
    }

    /// Whether `mv` avoids a loss, if earlier questions have settled that. Asking takes no search.
    pub(crate) fn known_safety(&mut self, position: &G, mv: G::Move) -> Option<bool> {
        self.method.as_mut()?.known_safety(position, mv)
    }

    /// Whether this solver can solve `position`. Asking takes no search.
    pub fn solvability(&self, position: &G) -> Solvability {
        self.method.as_ref().map_or(Solvability::TooLarge, |method| method.solvability(position))
    }

    /// Whether a slow solve of `position` usually ends, or gives up, long before a move's time is over.
    pub(crate) fn is_usually_brief(&self, position: &G) -> bool {
        self.method.as_ref().is_some_and(|method| method.is_usually_brief(position))
    }

    /// The value of `position`.
    pub fn value(&mut self, position: &G, limit: &Limit) -> Result<Exact, Unsolved> {
        self.method()?.value(position, limit)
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
    /// stops at the first that does: O(m) such tests for m moves, usually one, and O(m) space.
    pub fn best_move(&mut self, position: &G, limit: &Limit) -> Result<Option<G::Move>, Unsolved> {
        let value = self.value(position, limit)?;
        for mv in self.method()?.likely_order(position, limit) {
            if self.method()?.keeps(position, mv, value, Effort::Full, limit)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The best moves that set the most traps: those that leave a fallible opponent the least
    /// chance of getting away, or nearly so. Each keeps the value, and wins as fast as possible.
    /// Where only the result is proved, a move that is slow to prove may be left out.
    ///
    /// Every move has to be tried, since any may be best: O(m) tests and space for m moves.
    pub fn trickiest_moves(
        &mut self,
        position: &G,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        /// A move this much easier to escape than the trickiest is still played, for variety.
        const TOLERANCE: f32 = 0.001;
        let value = self.value(position, limit)?;
        let (method, mut rated) = (self.method()?, Vec::new());
        for mv in position.legal_moves() {
            if method.keeps(position, mv, value, Effort::Brief, limit)? {
                rated.push((mv, 0.0));
            }
        }
        // Only now, so that the traps are weighed with every one of those proofs in memory.
        for (mv, chance) in &mut rated {
            *chance = method.escape_chance(position, *mv, limit)?;
        }
        let least = rated.iter().map(|&(_, chance)| chance).fold(1.0, f32::min);
        rated.retain(|&(_, chance)| chance <= least + TOLERANCE);
        Ok(rated.into_iter().map(|(mv, _)| mv).collect())
    }
}
