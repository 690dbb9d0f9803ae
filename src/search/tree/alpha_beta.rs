//! Minimax with alpha-beta pruning, to a fixed depth, recording the tree as it goes.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};

use super::nodes::{Finding, Levels, Tree};
use super::window::Window;
use crate::core::hash::mix;
use crate::core::history::History;
use crate::search::eval::evaluate::Evaluate;
use crate::search::limit::{Limit, Meter, Stopped};
use crate::search::score::{Bound, Score};

/// One search in progress.
struct Searcher<'a, G: Evaluate> {
    settings: TreeSearch,
    /// The game so far, followed by the line being searched.
    line: History<G>,
    tree: Levels<G::Move>,
    meter: Meter<'a>,
}

impl<G: Evaluate> Searcher<'_, G> {
    /// Searches the position at the end of the line, `ply` plies below the root.
    ///
    /// A score strictly inside `window` is the exact minimax value. One at or below alpha is an
    /// upper bound, and one at or above beta a lower bound: either way, one player has a choice
    /// at least as good higher up, so the exact value is not needed.
    ///
    /// Alpha-beta finds the same value as minimax while skipping such lines. With b moves a
    /// position and depth d it takes O(b^d) time at worst, and O(b^(d/2)) when the best move
    /// always comes first.
    fn alpha_beta(&mut self, ply: usize, window: Window) -> Result<Finding, Stopped> {
        self.meter.tick()?;
        let position = *self.line.position();

        // The end of the game comes before the depth, or a win on the last ply would be missed.
        if let Some(outcome) = self.line.outcome() {
            return Ok(Finding::leaf(position.final_score(outcome, ply), window));
        }
        if ply == usize::from(self.settings.depth) {
            return Ok(Finding::leaf(self.settings.leaf_score(&position), window));
        }

        // Ask whose turn it is: in Kalah the same side may move twice.
        let mover = position.turn();
        let mut best = Score(-mover.sign() * Score::INFINITY);
        let mut remaining = window;
        for mv in self.settings.moves_in_order(&position, ply) {
            if remaining.is_closed() {
                self.tree.add(ply + 1, Some(mv), None); // Pruned: listed, but never searched.
                continue;
            }
            self.line.push_legal(mv);
            let child = self.alpha_beta(ply + 1, remaining)?;
            self.line.pop();
            self.tree.add(ply + 1, Some(mv), Some(child));

            if mover.sign() * child.score.0 > mover.sign() * best.0 {
                best = child.score;
            }
            if self.settings.pruning {
                remaining = remaining.narrowed(mover, best);
            }
        }
        Ok(Finding { score: best, bound: window.bound(best), window, is_leaf: false })
    }
}

impl Finding {
    /// The finding at a leaf, whose score needs no search and so is exact.
    fn leaf(score: Score, window: Window) -> Finding {
        Finding { score, bound: Bound::Exact, window, is_leaf: true }
    }
}

/// The settings of a fixed-depth search that builds a [`Tree`].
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

    /// Searches the game's current position, or returns `None` if `limit` comes first.
    ///
    /// Alpha-beta gives the minimax value in O(b^(d/2)) to O(b^d) time, for b moves a position.
    pub fn run<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Option<Tree<G>> {
        let mut searcher = Searcher {
            settings: self,
            line: game.clone(),
            tree: Levels::new(self.depth),
            meter: Meter::new(limit),
        };
        let root = searcher.alpha_beta(0, Window::OPEN).ok()?;
        searcher.tree.add(0, None, Some(root));
        Some(Tree::new(*game.position(), self, searcher.tree, searcher.meter.nodes))
    }

    /// Searches one ply deeper each time, and returns the deepest tree finished within `limit`.
    ///
    /// There is always an answer, as depth 1 ignores the limit. Trees grow geometrically, so
    /// all the rounds together cost the same order as the last: O(b^d) at worst.
    pub fn deepen<G: Evaluate>(self, game: &History<G>, limit: &Limit) -> Tree<G> {
        let first = self.with_depth(1).run(game, &Limit::default());
        let shallow = first.expect("the default limit never stops a search");
        (2..=self.depth)
            .map_while(|depth| self.with_depth(depth).run(game, limit))
            .last()
            .unwrap_or(shallow)
    }

    /// The evaluation plus noise. The noise is a hash of the seed and the position, so a leaf
    /// has the same score however the search gets there.
    fn leaf_score<G: Evaluate>(self, position: &G) -> Score {
        let spread = 2 * G::NOISE as u64 + 1;
        let noise = |seed| (mix(mix(seed, 0), position.key()) % spread) as i32 - G::NOISE;
        Score(position.evaluate().0 + self.seed.map_or(0, noise))
    }

    /// The legal moves in the order to try them: captures, crownings and extra moves first, and
    /// then by how the position looks after each.
    ///
    /// Alpha-beta prunes most when the best move comes first. The sort is stable, so a search is
    /// repeatable: O(m log m) for m moves. The first of equally good root moves is the one played,
    /// so a seeded search shuffles those, and never has to mistake a bound for a tie.
    fn moves_in_order<G: Evaluate>(self, position: &G, ply: usize) -> Vec<G::Move> {
        let mut moves = position.legal_moves();
        if let (0, Some(seed)) = (ply, self.seed) {
            moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        } else if self.ordering {
            // Just above the leaves, a glance at each move would be the whole search.
            let is_deep = ply + 1 < usize::from(self.depth);
            let glance = |mv| {
                if is_deep { position.turn().sign() * position.play(mv).evaluate().0 } else { 0 }
            };
            moves.sort_by_cached_key(|&mv| Reverse((position.priority(mv), glance(mv))));
        }
        moves
    }
}
