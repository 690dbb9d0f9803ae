//! What is kept only for programs written against an earlier release.

use super::search::eval::tuning::fast_evaluate;
use crate::core::History;
use crate::search::{Engine, Evaluate, Limit, Score, TreeSearch};

/// The settings of a search that deepens until its [`Limit`], with a transposition table.
///
/// Each search is a new [`Engine`] with the game's readable evaluation. New code should use the
/// engine itself, which also reports its lines and learns from move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedSearch {
    max_depth: u8,
    seed: Option<u64>,
}

/// What a [`TimedSearch`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The best move found, or `None` if the game is over.
    pub best: Option<M>,
    /// The position's score.
    pub score: Score,
    /// The deepest round finished, in plies.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
}

impl Default for TimedSearch {
    /// A search that goes as deep as its limit allows.
    fn default() -> Self {
        TimedSearch { max_depth: TreeSearch::MAX_DEPTH, seed: None }
    }
}

impl TimedSearch {
    /// This search, ending after the round of `depth` plies, brought into the range 1 to 64.
    #[must_use]
    pub fn with_max_depth(self, depth: u8) -> Self {
        TimedSearch { max_depth: depth.clamp(1, TreeSearch::MAX_DEPTH), ..self }
    }

    /// This search with a seeded choice among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        TimedSearch { seed: Some(seed), ..self }
    }

    /// Finds the best move of the game's current position, as [`Engine::search`] does.
    pub fn run<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Analysis<G::Move> {
        let report = self.engine().search(game, limit, |_| {});
        let (depth, nodes) = (report.depth(), report.nodes());
        Analysis { best: report.best_move(), score: report.score(), depth, nodes }
    }

    /// Scores every legal move at one and the same depth, the best for the mover first, as
    /// [`Engine::search_lines`] does.
    pub fn score_moves<G: Evaluate>(
        self,
        game: &History<G>,
        limit: &Limit,
    ) -> Vec<(G::Move, Score)> {
        let report = self.engine().search_lines(game, usize::MAX, limit, |_| {});
        report.lines().iter().map(|line| (line.moves()[0], line.score())).collect()
    }

    /// An engine with these settings.
    fn engine<G: Evaluate>(self) -> Engine<G> {
        let engine = Engine::default().with_evaluator(fast_evaluate).with_max_depth(self.max_depth);
        self.seed.into_iter().fold(engine, Engine::with_seed)
    }
}
