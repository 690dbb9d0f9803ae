//! Running a tree search: once, or deeper and deeper until a limit.

use super::alpha_beta::Search;
use super::builder::Builder;
use super::nodes::Tree;
use super::settings::TreeSearch;
use crate::core::History;
use crate::search::evaluate::{Evaluate, Evaluator};
use crate::search::limit::{Limit, Meter};
use crate::search::score::Score;

impl TreeSearch {
    /// Searches the game's current position, or returns `None` if `limit` comes first.
    ///
    /// Alpha-beta gives the minimax value in O(b^(d/2)) to O(b^d) time, for b moves a position and
    /// depth d. The tree takes as much space, up to its cap.
    pub fn run<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Option<Tree<G>> {
        self.run_with(&G::evaluate, game, limit)
    }

    /// Searches the game's current position with the leaves scored by `evaluator`, or returns
    /// `None` if `limit` comes first.
    ///
    /// This is alpha-beta as in [`run`](Self::run): O(b^d) time and space at worst, for b moves and
    /// depth d.
    pub fn run_with<G: Evaluate>(
        self,
        evaluator: &(impl Evaluator<G> + ?Sized),
        game: &History<G>,
        limit: &Limit,
    ) -> Option<Tree<G>> {
        let mut search = Search {
            settings: self,
            evaluator,
            game: game.clone(),
            tree: Builder::new(self.depth()),
            meter: Meter::new(limit),
        };
        search.alpha_beta(0, -Score::UNBOUNDED, Score::UNBOUNDED).ok()?;
        Some(Tree {
            root: *game.position(),
            settings: self,
            nodes: search.tree,
            searched: search.meter.nodes,
        })
    }

    /// Searches one ply deeper each time, and returns the deepest tree finished within `limit`.
    /// It stops early once the game has ended on every line.
    ///
    /// There is always an answer, as depth 1 ignores the limit. Trees grow geometrically, so all
    /// the rounds together take the same order of time and space as the last: O(b^d) at worst.
    pub fn deepen<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Tree<G> {
        self.deepen_with(&G::evaluate, game, limit)
    }

    /// Searches one ply deeper each time with the leaves scored by `evaluator`, and returns the
    /// deepest tree finished within `limit`.
    ///
    /// As in [`deepen`](Self::deepen), there is always an answer. O(b^d) time and space at worst,
    /// for b moves and depth d.
    pub fn deepen_with<G: Evaluate>(
        self,
        evaluator: &(impl Evaluator<G> + ?Sized),
        game: &History<G>,
        limit: &Limit,
    ) -> Tree<G> {
        let first = self.with_depth(1).run_with(evaluator, game, &Limit::default());
        let mut tree = first.expect("the default limit never stops a search");
        for depth in 2..=self.depth() {
            if tree.is_final() {
                break;
            }
            match self.with_depth(depth).run_with(evaluator, game, limit) {
                Some(deeper) => tree = deeper,
                None => break,
            }
        }
        tree
    }
}
