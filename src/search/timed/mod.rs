//! The timed search, tuned for strength. It keeps no tree; `search/tree` is the one to learn from.

mod order;
mod pvs;
mod table;

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};

use super::eval::evaluate::Evaluate;
use super::limit::{Limit, Stopped};
use super::score::Score;
use super::tree::settings::TreeSearch;
use crate::core::history::History;
use pvs::Searcher;

/// The settings of a search that deepens until its [`Limit`], with a transposition table.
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

/// A root move and its score for the side to move.
type Rated<M> = (M, i32);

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

    /// Finds the best move of the game's current position.
    ///
    /// Iterative deepening always has an answer ready, and each round orders the moves for the
    /// next. The last round dominates the cost: about O(b^(d/2)) for b moves and depth d.
    pub fn run<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Analysis<G::Move> {
        let position = game.position();
        if let Some(outcome) = game.outcome() {
            return Analysis {
                best: None,
                score: position.final_score(outcome, 0),
                depth: 0,
                nodes: 1,
            };
        }
        let mut searcher = Searcher::new(game, limit, self.max_depth);
        let mut moves = self.root_moves(position);
        let mut depth = 0;
        while depth < self.max_depth
            && best_first(&mut searcher, position, &mut moves, depth + 1).is_ok()
        {
            depth += 1;
            // Reductions can hide a quicker win, so look a little past the one found.
            if Score(moves[0].1).forced_win().is_some_and(|(_, plies)| plies + 4 <= depth.into()) {
                break;
            }
        }
        let (best, value) = moves[0];
        let score = Score(position.turn().sign() * value);
        Analysis { best: Some(best), score, depth, nodes: searcher.nodes() }
    }

    /// Scores every legal move at one and the same depth, the best for the mover first.
    ///
    /// Each move gets an open window, as a bound would not do for a label. That costs up to m
    /// times [`run`](Self::run) for m moves, plus O(m log m) for a stable sort.
    pub fn score_moves<G: Evaluate>(
        self,
        game: &History<G>,
        limit: &Limit,
    ) -> Vec<(G::Move, Score)> {
        let position = game.position();
        let mut searcher = Searcher::new(game, limit, self.max_depth);
        let mut moves =
            if game.outcome().is_none() { self.root_moves(position) } else { Vec::new() };
        for depth in 1..=self.max_depth {
            let open = (-Score::INFINITY, Score::INFINITY);
            let rate =
                |&(mv, _): &Rated<_>| Ok((mv, searcher.after(position, mv, depth.into(), open)?));
            match moves.iter().map(rate).collect::<Result<_, Stopped>>() {
                Ok(rated) => moves = rated,
                Err(Stopped) => break,
            }
        }
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves.into_iter().map(|(mv, value)| (mv, Score(position.turn().sign() * value))).collect()
    }

    /// The legal moves, shuffled if there is a seed, each with the score of its static position.
    fn root_moves<G: Evaluate>(self, position: &G) -> Vec<Rated<G::Move>> {
        let mut moves = position.legal_moves();
        if let Some(seed) = self.seed {
            moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        let rate = |mv| (mv, position.turn().sign() * position.play(mv).evaluate().0);
        moves.into_iter().map(rate).collect()
    }
}

/// Runs one round at the root, and moves each new best move to the front as soon as it is
/// proved, so that a round cut short still counts. See [`Searcher`] for the method and cost.
fn best_first<G: Evaluate>(
    searcher: &mut Searcher<G>,
    position: &G,
    moves: &mut [Rated<G::Move>],
    depth: u8,
) -> Result<(), Stopped> {
    let mut alpha = -Score::INFINITY;
    for index in 0..moves.len() {
        let (mv, depth) = (moves[index].0, i32::from(depth));
        if index > 0 && searcher.after(position, mv, depth, (alpha, alpha + 1))? <= alpha {
            continue;
        }
        let value = searcher.after(position, mv, depth, (alpha, Score::INFINITY))?;
        if value > alpha {
            alpha = value;
            moves[index].1 = value;
            moves[..=index].rotate_right(1);
        }
    }
    Ok(())
}
