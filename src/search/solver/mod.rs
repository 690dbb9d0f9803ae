//! Exact values under perfect play: one interface, and a method for each game behind it.
//!
//! | Game | How it is solved | Where |
//! |---|---|---|
//! | Kalah | By searches to the end of the game | `kalah` |
//! | 4x4 checkers | By listing every position, and working back from the ends | `small.rs` |
//! | 6x6 and 8x8 with few pieces | By the same idea, with the results kept in endgame tables | `endings` |
//! | 6x6 and 8x8 with more | By searches that end in those tables | `large.rs`, `prover` |

mod checkers;
mod draw_rules;
pub mod endings;
pub mod exact;
pub mod kalah;
mod large;
mod look_up;
pub mod method;
mod prover;
mod small;
mod traps;

use crate::core::{Game, History};
use crate::search::limit::Limit;
use crate::search::team::Team;
use endings::Tables;
use exact::{Exact, Solvability, Unsolved};
use method::{Effort, Method, MissingTables};

/// A move still counts as one of the trickiest if the chance of escaping it is at most this much
/// higher. That gives the computer's play some variety.
const TRICKINESS_TOLERANCE: f32 = 0.001;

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
    /// Writes only the solver's name, since what it knows can be huge.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl<G: Game> Solver<G> {
    /// Makes the solver use `tables`, and add to them any that it builds.
    #[must_use]
    pub fn with_tables(mut self, tables: Tables) -> Self {
        if let Some(method) = &mut self.method {
            method.use_tables(tables, MissingTables::Build);
        }
        self
    }

    /// Makes the solver use `tables` as they are, and never stop to build one.
    #[must_use]
    pub fn with_ready_tables(mut self, tables: Tables) -> Self {
        if let Some(method) = &mut self.method {
            method.use_tables(tables, MissingTables::DoWithout);
        }
        self
    }

    /// Makes the solver prove Kalah on this many threads, from 1 to 256. The values are the same on any
    /// number, but which of several best moves it gives may vary.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.use_team(Team::of(threads));
        self
    }

    /// Sets whether the solver takes the values of Kalah's openings from the built-in book, which it
    /// made. It does not unless told to.
    #[must_use]
    pub fn with_book(mut self, uses_book: bool) -> Self {
        if let Some(method) = &mut self.method {
            method.use_book(uses_book);
        }
        self
    }

    /// Spends spare time, up to `limit`, on whatever will speed up the proofs that follow `position`.
    pub(super) fn get_ready(&mut self, position: &G, limit: &Limit) {
        if let Some(method) = &mut self.method {
            method.get_ready(position, limit);
        }
    }

    /// Makes the solver work on the threads of `team`, and says whether it will use several.
    pub(super) fn use_team(&mut self, team: Team) -> bool {
        self.method.as_mut().is_some_and(|method| method.use_team(team))
    }

    /// Tells the solver how `game` came to its current position, so that the answers about that
    /// position and its moves allow for a draw by repetition. Call it again whenever the game
    /// changes.
    pub fn follow(&mut self, game: &History<G>) {
        if let Some(method) = &mut self.method {
            method.follow(game);
        }
    }

    /// Whether `mv` avoids a loss, if earlier questions have settled that. Asking takes no search.
    pub(crate) fn known_safety(&mut self, position: &G, mv: G::Move) -> Option<bool> {
        self.method.as_mut()?.known_safety(position, mv)
    }

    /// Whether this solver can solve `position`, and how quickly. Asking takes no search.
    pub fn solvability(&self, position: &G) -> Solvability {
        match &self.method {
            Some(method) => method.solvability(position),
            None => Solvability::TooLarge,
        }
    }

    /// Whether a slow solve of `position` usually ends, or gives up, long before a move's time is
    /// over.
    pub(crate) fn is_usually_brief(&self, position: &G) -> bool {
        self.method.as_ref().is_some_and(|method| method.is_usually_brief(position))
    }

    /// Whether a solve of `position` is known to be unlikely to finish within `limit`.
    #[doc(hidden)]
    pub fn is_out_of_reach(&self, position: &G, limit: &Limit) -> bool {
        self.method.as_ref().is_some_and(|method| method.is_out_of_reach(position, limit))
    }

    /// The value of `position` for the side to move, if both sides play perfectly.
    pub fn value(&mut self, position: &G, limit: &Limit) -> Result<Exact, Unsolved> {
        self.method()?.value(position, limit)
    }

    /// The value of the legal move `mv` for the side that plays it, with that move counted in its
    /// plies.
    pub fn move_value(
        &mut self,
        position: &G,
        mv: G::Move,
        limit: &Limit,
    ) -> Result<Exact, Unsolved> {
        let next = position.play(mv);
        let turn_passed = next.turn() != position.turn();
        match self.value(&next, limit) {
            Ok(value) => Ok(value.one_ply_earlier(turn_passed)),
            Err(unsolved) => Err(unsolved.one_ply_earlier(turn_passed)),
        }
    }

    /// A best move in `position`, or `None` if the game is over.
    ///
    /// Asking whether a move keeps the position's value is cheaper than valuing it, and the scan
    /// stops at the first that does: O(m) such tests for m moves, usually one, and O(m) space.
    pub fn best_move(&mut self, position: &G, limit: &Limit) -> Result<Option<G::Move>, Unsolved> {
        let method = self.method()?;
        let value = method.value(position, limit)?;
        for mv in method.likeliest_first(position, limit) {
            if method.keeps_value(position, mv, value, Effort::Full, limit)? {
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
        let best_moves = self.best_moves(position, limit)?;
        // The traps are weighed afterwards, so that each can draw on all of those proofs.
        self.trickiest_of(position, best_moves, limit)
    }

    /// The moves that keep the value of `position`, but for any that is slow to prove.
    ///
    /// Every move has to be tried, since any may be best: O(m) tests and space for m moves.
    pub(super) fn best_moves(
        &mut self,
        position: &G,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        let method = self.method()?;
        let value = method.value(position, limit)?;
        let mut best_moves = Vec::new();
        for mv in position.legal_moves() {
            if method.keeps_value(position, mv, value, Effort::Brief, limit)? {
                best_moves.push(mv);
            }
        }
        Ok(best_moves)
    }

    /// Those of `moves` that leave a fallible opponent the least chance of getting away, or nearly
    /// so.
    ///
    /// It weighs each one, since any may be the trickiest: O(m) chances and space for m moves.
    pub(super) fn trickiest_of(
        &mut self,
        position: &G,
        moves: Vec<G::Move>,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        let method = self.method()?;
        let mut chances = Vec::new();
        for &mv in &moves {
            chances.push(method.escape_chance(position, mv, limit)?);
        }
        let least_chance = chances.iter().copied().fold(1.0, f32::min);
        let mut trickiest = Vec::new();
        for (mv, chance) in moves.into_iter().zip(chances) {
            if chance <= least_chance + TRICKINESS_TOLERANCE {
                trickiest.push(mv);
            }
        }
        Ok(trickiest)
    }

    /// The game's method of solving, or [`Unsolved::TooLarge`] if it has none.
    fn method(&mut self) -> Result<&mut Box<dyn Method<G>>, Unsolved> {
        self.method.as_mut().ok_or(Unsolved::TooLarge)
    }
}
