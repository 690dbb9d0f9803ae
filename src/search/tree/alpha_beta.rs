//! Minimax with alpha-beta pruning, to a fixed depth, recording the tree as it goes.
//!
//! A *ply* is one move by one side. The search tries every line of play for a fixed number of
//! plies, and scores the positions that it ends in, the *leaves*. Scores are always from the first
//! side's view, so the first side chooses the move with the highest score and the second side the
//! move with the lowest. That is minimax. Alpha-beta *prunes*, or skips, the moves that cannot
//! change the choice at the root.

use super::builder::Builder;
use super::order::moves_in_order;
use super::settings::{Ties, TreeSearch};
use super::window::Window;
use crate::core::{History, Side};
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::limit::{Meter, Stopped};
use crate::search::score::Score;

/// One search in progress.
pub struct Search<'a, G: Evaluate, E: ?Sized> {
    /// How deep to search, and whether to prune and to order the moves.
    pub settings: TreeSearch,
    /// Scores the leaves.
    pub evaluator: &'a E,
    /// The game so far, followed by the line being searched.
    pub game: History<G>,
    /// Writes down each node for the tree. The search never reads it.
    pub tree: Builder<G::Move>,
    /// Counts the nodes, and says when time is up.
    pub meter: Meter<'a>,
}

impl<G: Evaluate, E: Evaluator<G> + ?Sized> Search<'_, G, E> {
    /// The value of the game's current position, which is `ply` plies below the root.
    ///
    /// The first side, MAX, is already sure of `alpha` by some choice higher up, and the second,
    /// MIN, of `beta`. A result between them is the exact minimax value. One at or below `alpha`
    /// is an upper bound, and one at or above `beta` a lower bound: one player would not come
    /// here, so the exact value is not needed.
    ///
    /// Alpha-beta finds the same value as minimax while skipping such lines. With b moves a
    /// position and depth d it takes O(b^d) time at worst, and O(b^(d/2)) when the best move always
    /// comes first. It needs O(b d) space, and the tree one entry for each node that it keeps.
    pub fn alpha_beta(
        &mut self,
        ply: usize,
        mut alpha: Score,
        mut beta: Score,
    ) -> Result<Score, Stopped> {
        self.meter.tick()?; // If time is up, the error ends the whole search.
        let position = *self.game.position();
        let window = Window { alpha, beta };

        // The end of the game comes before the depth, or a win on the last ply would be missed.
        if let Some(outcome) = self.game.outcome() {
            let score = self.evaluator.final_score(&position, outcome, ply);
            self.tree.finish_leaf(score, window, Some(outcome));
            return Ok(score);
        }
        if ply == usize::from(self.settings.depth()) {
            // The noise is a few random points that vary the games. Without a seed it is zero.
            let score = estimate(self.evaluator, &position) + self.settings.noise(&position);
            self.tree.finish_leaf(score, window, None);
            return Ok(score);
        }

        // Ask whose turn it is: in Kalah the same side may move twice.
        let maximising = position.turn() == Side::First;
        let mut best = if maximising { -Score::UNBOUNDED } else { Score::UNBOUNDED };
        let mut moves = moves_in_order(&position, ply, self.settings, self.evaluator).into_iter();
        for mv in moves.by_ref() {
            self.game.push_legal(mv);
            self.tree.enter(mv);
            let score = self.alpha_beta(ply + 1, alpha, beta)?;
            self.game.pop();

            best = if maximising { best.max(score) } else { best.min(score) };

            // Plain minimax is this function without the next block.
            if self.settings.pruning() {
                if maximising {
                    alpha = alpha.max(best);
                } else {
                    beta = beta.min(best);
                }
                // The usual test is alpha >= beta, but some courses search on after a tie.
                if alpha > beta || (alpha == beta && self.settings.ties() == Ties::Cut) {
                    break;
                }
            }
        }
        self.tree.finish_branch(best, window, moves); // The moves left over were pruned.
        Ok(best)
    }
}
