//! How the game tree is stored, and how it is written down as the search runs.
//!
//! A node does not point to its children. The tree is one list of nodes for each *level*, or
//! distance from the root, and each node holds the range of the next list in which its children
//! lie:
//!
//! ```text
//!        R           levels[0] = [ R 0..2 ]
//!      /   \
//!     A     B        levels[1] = [ A 0..3, B 3..5 ]
//!    /|\   / \
//!   c d e f   g      levels[2] = [ c, d, e, f, g ]
//! ```
//!
//! A node is stored when the search has *finished* it, as only then is its score known. The search
//! is depth first, so here the order is c, d, e, A, f, g, B, R. When B is finished, its children
//! are just those that have been added to the next list since A was finished. So B's range starts
//! where A's ended, and ends where that list now ends.
//!
//! This form needs no allocation for each node. It also makes a tree that grows too large easy to
//! trim: dropping the last list leaves the whole top of the tree.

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
    /// Whether the score is the position's value, or only a bound on it because moves could be
    /// pruned.
    pub bound: Bound,
    /// Alpha and beta as they were when the search came to the position.
    pub window: Window,
    /// Whether the search stopped here, at its depth or at the end of the game.
    pub is_leaf: bool,
    /// How the game ended, if it is over here.
    pub outcome: Option<Outcome>,
}

/// A node as it is stored. It has no position, as that can be found again by playing the moves from
/// the root.
#[derive(Clone, Debug)]
pub struct StoredNode<M> {
    /// The move that leads to this node, or `None` at the root.
    pub mv: Option<M>,
    /// What the search found here, or `None` if the move was pruned and so never searched.
    pub visit: Option<Visit>,
    /// Where this node's children lie in the list of the next level.
    pub children: Range<u32>,
}

/// The tree so far, for a game whose moves have the type `M`.
///
/// The search calls `enter` as it goes down to a node, and `finish_leaf` or `finish_branch` as it
/// comes back.
#[derive(Clone, Debug)]
pub struct Builder<M> {
    /// The finished nodes, in one list for each level. `levels[0]` gets the root.
    pub levels: Vec<Vec<StoredNode<M>>>,
    /// Whether the deepest levels have been dropped, because there were too many nodes.
    pub is_trimmed: bool,
    /// Whether every line so far ran to the end of the game.
    pub is_final: bool,
    /// The number of nodes in all the levels together.
    node_count: usize,
    /// The moves from the root to the node that is being searched, which is called the current
    /// node.
    path: Vec<M>,
}

impl<M> Builder<M> {
    /// An empty tree for a search of `depth` plies, whose current node is the root.
    pub fn new(depth: u8) -> Self {
        let levels = (0..=depth).map(|_| Vec::new()).collect();
        Builder { levels, is_trimmed: false, is_final: true, node_count: 0, path: Vec::new() }
    }

    /// Goes down from the current node to the child that `mv` leads to.
    pub fn enter(&mut self, mv: M) {
        self.path.push(mv);
    }

    /// Stores the current node as a leaf, and goes back up to its parent. A leaf's score is never a
    /// bound.
    pub fn finish_leaf(&mut self, score: Score, window: Window, outcome: Option<Outcome>) {
        if outcome.is_none() {
            self.is_final = false;
        }
        let visit = Visit { score, bound: Bound::Exact, window, is_leaf: true, outcome };
        self.finish(Some(visit));
    }

    /// Stores the current node, whose moves have been searched, and goes back up to its parent. The
    /// `pruned` moves become its last children, though they were never searched, so that the tree
    /// can show them.
    pub fn finish_branch(&mut self, score: Score, window: Window, pruned: impl Iterator<Item = M>) {
        for mv in pruned {
            self.enter(mv);
            self.finish(None);
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        let visit = Visit { score, bound, window, is_leaf: false, outcome: None };
        self.finish(Some(visit));
    }

    /// Adds the current node to the list of its level, unless that level was dropped, and goes back
    /// up to its parent.
    fn finish(&mut self, visit: Option<Visit>) {
        let level = self.path.len();
        let mv = self.path.pop();
        if level >= self.levels.len() {
            return;
        }
        let children = self.unclaimed_children(level);
        self.levels[level].push(StoredNode { mv, visit, children });
        self.node_count += 1;
        self.trim();
    }

    /// The range of the nodes below `level` that have no parent yet. They are the children of the
    /// next node to be finished on `level`.
    fn unclaimed_children(&self, level: usize) -> Range<u32> {
        let start = match self.levels[level].last() {
            Some(previous) => previous.children.end,
            None => 0,
        };
        let end = match self.levels.get(level + 1) {
            Some(below) => below.len() as u32,
            None => 0,
        };
        start..end
    }

    /// Drops the deepest levels until the tree has at most [`MAX_TREE_NODES`] nodes. The search
    /// itself goes on as deep as before.
    fn trim(&mut self) {
        while self.node_count > MAX_TREE_NODES
            && let Some(deepest) = self.levels.pop()
        {
            self.node_count -= deepest.len();
            self.is_trimmed = true;
        }
    }
}
