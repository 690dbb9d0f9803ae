//! The searches that keep their game tree. Start reading at `alpha_beta.rs`.

mod alpha_beta;
pub mod builder;
pub mod monte_carlo;
pub mod nodes;
mod order;
mod text;

use super::eval::tuning::most_noise;
use crate::core::{History, mix};
use crate::search::{Evaluate, Evaluator, Limit, Meter, Score, Tree};
use alpha_beta::Search;
use builder::Builder;

/// The settings of a fixed-depth search that builds a [`Tree`](crate::Tree).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSearch {
    depth: u8,
    pruning: bool,
    ordering: bool,
    seed: Option<u64>,
}

impl TreeSearch {
    /// The deepest search, in plies.
    pub const MAX_DEPTH: u8 = 64;

    /// A search of `depth` plies, brought into the range 1 to [`MAX_DEPTH`](Self::MAX_DEPTH),
    /// with pruning and move ordering and without noise.
    pub fn new(depth: u8) -> Self {
        TreeSearch { depth: 1, pruning: true, ordering: true, seed: None }.with_depth(depth)
    }

    /// This search at another depth, brought into range.
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        TreeSearch { depth: depth.clamp(1, Self::MAX_DEPTH), ..self }
    }

    /// This search with alpha-beta pruning, or as plain minimax over the whole tree.
    #[must_use]
    pub fn with_pruning(self, pruning: bool) -> Self {
        TreeSearch { pruning, ..self }
    }

    /// This search trying promising moves first, or in the order of their notation.
    #[must_use]
    pub fn with_ordering(self, ordering: bool) -> Self {
        TreeSearch { ordering, ..self }
    }

    /// This search with a little seeded randomness, which varies its choice among close moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        TreeSearch { seed: Some(seed), ..self }
    }

    /// The depth in plies.
    pub fn depth(self) -> u8 {
        self.depth
    }

    /// Whether alpha-beta pruning is on.
    pub fn pruning(self) -> bool {
        self.pruning
    }

    /// Whether move ordering is on.
    pub fn ordering(self) -> bool {
        self.ordering
    }

    /// What the seed adds to a leaf. It is a hash of the seed and the position, so a leaf has the
    /// same score however the search gets there.
    fn noise<G: Evaluate>(self, position: &G) -> Score {
        let most = most_noise::<G>();
        let noise =
            |seed| (mix(mix(seed, 0), position.key()) % (2 * most as u64 + 1)) as i32 - most;
        Score(self.seed.map_or(0, noise))
    }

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
