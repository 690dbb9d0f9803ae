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

    /// Like [`run`](Self::run), with the leaves scored by `evaluator`.
    pub fn run_with<G: Evaluate>(
        self,
        evaluator: &(impl Evaluator<G> + ?Sized),
        game: &History<G>,
        limit: &Limit,
    ) -> Option<Tree<G>> {
        let (tree, meter) = (Builder::new(self.depth()), Meter::new(limit));
        let mut search = Search { settings: self, evaluator, game: game.clone(), tree, meter };
        search.alpha_beta(0, -Score::UNBOUNDED, Score::UNBOUNDED).ok()?;
        let (root, searched) = (*game.position(), search.meter.nodes);
        Some(Tree { root, settings: self, nodes: search.tree, searched })
    }

    /// Searches one ply deeper each time, and returns the deepest tree finished within `limit`.
    /// It stops early once the game has ended on every line.
    ///
    /// There is always an answer, as depth 1 ignores the limit. Trees grow geometrically, so all
    /// the rounds together take the same order of time and space as the last: O(b^d) at worst.
    pub fn deepen<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Tree<G> {
        self.deepen_with(&G::evaluate, game, limit)
    }

    /// Like [`deepen`](Self::deepen), with the leaves scored by `evaluator`.
    pub fn deepen_with<G: Evaluate>(
        self,
        evaluator: &(impl Evaluator<G> + ?Sized),
        game: &History<G>,
        limit: &Limit,
    ) -> Tree<G> {
        let first = self.with_depth(1).run_with(evaluator, game, &Limit::default());
        let mut tree = first.expect("the default limit never stops a search");
        while tree.settings().depth() < self.depth() && !tree.is_final() {
            match self.with_depth(tree.settings().depth() + 1).run_with(evaluator, game, limit) {
                Some(deeper) => tree = deeper,
                None => break,
            }
        }
        tree
    }
}
