//! The game tree that a search leaves behind, and how to walk it.
//!
//! A `Tree` owns the stored nodes, in one list for each level below the root. A stored node has
//! only the move that leads to it, what the search found there, and the range of the next list that
//! holds its children.
//!
//! A `Node` is a small view of one stored node, made when it is asked for. It adds the position,
//! which it gets by playing its move in its parent's position. So a walk starts at `tree.root()`,
//! and goes down by `children()`.

use super::builder::{Builder, StoredNode};
use super::settings::TreeSearch;
use super::window::Window;
use crate::core::{Game, Outcome};
use crate::search::score::{Bound, Score};

/// The game tree built by a [`TreeSearch`].
///
/// A search with more than [`MAX_TREE_NODES`](crate::MAX_TREE_NODES) nodes keeps as many whole
/// plies as fit.
#[derive(Clone, Debug)]
pub struct Tree<G: Game> {
    /// The position that was searched.
    pub(super) root: G,
    pub(super) settings: TreeSearch,
    /// The stored nodes, as the search wrote them down.
    pub(super) nodes: Builder<G::Move>,
    /// How many positions the search visited.
    pub(super) searched: u64,
}

impl<G: Game> Tree<G> {
    /// The root of the tree: the node of the position that was searched.
    pub fn root(&self) -> Node<'_, G> {
        let stored = &self.nodes.levels[0][0];
        Node { tree: self, stored, ply: 0, position: self.root }
    }

    /// The minimax value of the searched position.
    pub fn score(&self) -> Score {
        self.root().score().expect("the root is never pruned")
    }

    /// The best move that the search found, or `None` if the game is over.
    pub fn best_move(&self) -> Option<G::Move> {
        self.root().best_child()?.last_move()
    }

    /// The settings of the search that built this tree.
    pub fn settings(&self) -> TreeSearch {
        self.settings
    }

    /// How many positions the search visited, kept or not. Pruned moves are not visited.
    pub fn nodes_searched(&self) -> u64 {
        self.searched
    }

    /// Whether every searched line ran to the end of the game, so that no greater depth could
    /// change the score.
    pub fn is_final(&self) -> bool {
        self.nodes.is_final
    }

    /// How many plies below the root were kept, if the tree was too large to keep whole.
    pub fn trimmed_to(&self) -> Option<u8> {
        let deepest_level = self.nodes.levels.len() as u8 - 1;
        if self.nodes.is_trimmed { Some(deepest_level) } else { None }
    }
}

/// One position in a [`Tree`].
#[derive(Clone, Copy, Debug)]
pub struct Node<'a, G: Game> {
    tree: &'a Tree<G>,
    stored: &'a StoredNode<G::Move>,
    /// How many moves below the root this node is, and so which level it is stored on.
    ply: usize,
    position: G,
}

impl<'a, G: Game> Node<'a, G> {
    /// The move that leads to this node, or `None` at the root.
    pub fn last_move(&self) -> Option<G::Move> {
        self.stored.mv
    }

    /// The position at this node.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// This node's score and whether that is exact or a bound, or `None` if its move was pruned.
    pub fn value(&self) -> Option<(Score, Bound)> {
        let visit = self.stored.visit?;
        Some((visit.score, visit.bound))
    }

    /// This node's score, or `None` if its move was pruned.
    pub(super) fn score(&self) -> Option<Score> {
        Some(self.stored.visit?.score)
    }

    /// Alpha and beta as they stood after the first `children` of this node's moves were searched,
    /// so 0 gives the window that the node began with. `None` if the node's move was pruned.
    pub fn window_after(&self, children: usize) -> Option<Window> {
        let mut window = self.stored.visit?.window;
        // Only the first window is stored. The others are found by narrowing it again as the search
        // did.
        if self.tree.settings.pruning() {
            for child in self.children().take(children) {
                if let Some(score) = child.score() {
                    window = window.narrowed(self.position.turn(), score);
                }
            }
        }
        Some(window)
    }

    /// Whether the search stopped at this node, at its depth or at the end of the game.
    pub fn is_leaf(&self) -> bool {
        self.stored.visit.is_some_and(|visit| visit.is_leaf)
    }

    /// How the game ended, if it is over at this node. A node that was searched also knows of a
    /// draw by repetition, which its position alone cannot show.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.stored.visit {
            Some(visit) => visit.outcome,
            None => self.position.outcome(),
        }
    }

    /// This node's children in the order of the search, with the pruned ones last. A node on the
    /// last level of a trimmed tree has none.
    pub fn children(&self) -> impl ExactSizeIterator<Item = Node<'a, G>> + use<'a, G> {
        let parent = *self;
        self.stored_children().iter().map(move |stored| {
            let mv = stored.mv.expect("only the root has no move");
            let position = parent.position.play(mv);
            Node { tree: parent.tree, stored, ply: parent.ply + 1, position }
        })
    }

    /// The part of the next level that holds this node's children. It is empty if there is no next
    /// level.
    fn stored_children(&self) -> &'a [StoredNode<G::Move>] {
        let Some(next_level) = self.tree.nodes.levels.get(self.ply + 1) else {
            return &[];
        };
        let start = self.stored.children.start as usize;
        let end = self.stored.children.end as usize;
        &next_level[start..end]
    }

    /// The child that gave this node its score.
    ///
    /// A scan takes the first child with that score, since a later one may only be a bound:
    /// O(m) time and O(1) space for m children.
    pub fn best_child(&self) -> Option<Node<'a, G>> {
        let score = self.score()?;
        self.children().find(|child| child.score() == Some(score))
    }
}
