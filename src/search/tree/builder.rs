//! Writing down a search as it runs.

use std::ops::Range;

use super::window::Window;
use crate::core::Outcome;
use crate::search::score::{Bound, Score};

/// The most nodes that a [`Tree`](crate::Tree) keeps, pruned moves included.
pub const MAX_TREE_NODES: usize = 500_000;

/// What the search found out about one position.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub score: Score,
    pub bound: Bound,
    /// Alpha and beta as the search entered it.
    pub window: Window,
    pub is_leaf: bool,
    pub outcome: Option<Outcome>,
}

/// A node as it is stored.
#[derive(Clone, Debug)]
pub struct StoredNode<M> {
    pub mv: Option<M>,
    /// `None` for a pruned move.
    pub visit: Option<Visit>,
    /// Where its children lie in the next level.
    pub children: Range<u32>,
}

/// The finished nodes, in one list for each ply.
///
/// A depth-first search finishes a node's children one after another, so they are neighbours in
/// their list. When the tree outgrows its allowance, dropping the last list leaves its whole top.
#[derive(Clone, Debug)]
pub struct Builder<M> {
    pub levels: Vec<Vec<StoredNode<M>>>,
    pub is_trimmed: bool,
    /// Whether every line so far ran to the end of the game.
    pub is_final: bool,
    kept: usize,
    /// The moves from the root to the node being searched.
    path: Vec<M>,
}

impl<M> Builder<M> {
    /// Starts at the root, with room for `depth` plies.
    pub fn new(depth: u8) -> Self {
        let levels = (0..=depth).map(|_| Vec::new()).collect();
        Builder { levels, is_trimmed: false, is_final: true, kept: 0, path: Vec::new() }
    }

    /// Goes down to the child that `mv` leads to.
    pub fn enter(&mut self, mv: M) {
        self.path.push(mv);
    }

    /// Finishes the current node as a leaf, whose score needs no search and so is exact.
    pub fn finish_leaf(&mut self, score: Score, window: Window, outcome: Option<Outcome>) {
        self.is_final &= outcome.is_some();
        self.finish(Some(Visit { score, bound: Bound::Exact, window, is_leaf: true, outcome }));
    }

    /// Finishes the current node, whose `pruned` moves are listed though they were never searched.
    pub fn finish_branch(&mut self, score: Score, window: Window, pruned: impl Iterator<Item = M>) {
        for mv in pruned {
            self.enter(mv);
            self.finish(None);
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        self.finish(Some(Visit { score, bound, window, is_leaf: false, outcome: None }));
    }

    /// Stores the current node, and goes back up. Its children are the nodes one ply down that have
    /// no parent yet, so none has to be looked for: O(1) time and space, amortised.
    fn finish(&mut self, visit: Option<Visit>) {
        let (ply, mv) = (self.path.len(), self.path.pop());
        let end = self.levels.get(ply + 1).map_or(0, |below| below.len() as u32);
        let Some(level) = self.levels.get_mut(ply) else {
            return;
        };
        let start = level.last().map_or(0, |previous| previous.children.end);
        level.push(StoredNode { mv, visit, children: start..end });
        self.kept += 1;
        while self.kept > MAX_TREE_NODES {
            self.kept -= self.levels.pop().map_or(0, |deepest| deepest.len());
            self.is_trimmed = true;
        }
    }
}
