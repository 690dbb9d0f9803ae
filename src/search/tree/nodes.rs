//! The game tree that a search leaves behind.

use super::builder::{Builder, StoredNode};
use super::settings::TreeSearch;
use super::window::Window;
use crate::core::{Game, Outcome};
use crate::search::score::{Bound, Score};

/// The game tree built by a [`TreeSearch`].
///
/// A search with more than [`MAX_TREE_NODES`](crate::MAX_TREE_NODES) nodes keeps as many whole
/// plies as fit. It takes O(n) space for n kept nodes, and stores moves rather than positions.
#[derive(Clone, Debug)]
pub struct Tree<G: Game> {
    pub(super) root: G,
    pub(super) settings: TreeSearch,
    pub(super) nodes: Builder<G::Move>,
    pub(super) searched: u64,
}

impl<G: Game> Tree<G> {
    /// The node of the searched position.
    pub fn root(&self) -> Node<'_, G> {
        Node { tree: self, stored: &self.nodes.levels[0][0], ply: 0, position: self.root }
    }

    /// The minimax value of the searched position.
    pub fn score(&self) -> Score {
        self.root().value().map_or(Score(0), |(score, _)| score)
    }

    /// The move to play, or `None` if the game is over.
    pub fn best_move(&self) -> Option<G::Move> {
        self.root().best_child()?.last_move()
    }

    /// The search that built this tree.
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

    /// The plies kept, if the tree was too large to keep whole.
    pub fn trimmed_to(&self) -> Option<u8> {
        self.nodes.is_trimmed.then(|| self.nodes.levels.len() as u8 - 1)
    }
}

/// One position in a [`Tree`].
#[derive(Clone, Copy, Debug)]
pub struct Node<'a, G: Game> {
    tree: &'a Tree<G>,
    stored: &'a StoredNode<G::Move>,
    ply: usize,
    position: G,
}

impl<'a, G: Game> Node<'a, G> {
    /// The move that leads here, or `None` at the root.
    pub fn last_move(&self) -> Option<G::Move> {
        self.stored.mv
    }

    /// The position at this node.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The score and whether it is exact or a bound, or `None` if the move was pruned.
    pub fn value(&self) -> Option<(Score, Bound)> {
        self.stored.visit.map(|visit| (visit.score, visit.bound))
    }

    /// The window after the first `children` of this node's moves were searched, so 0 gives the
    /// window that the node began with. `None` if the move was pruned.
    ///
    /// It is replayed from their scores rather than stored: O(m) time and O(1) space for m moves.
    pub fn window_after(&self, children: usize) -> Option<Window> {
        let counted = if self.tree.settings.pruning() { children } else { 0 };
        let scores = self.children().take(counted).filter_map(|child| child.value());
        let narrow = |window: Window, (score, _)| window.narrowed(self.position.turn(), score);
        Some(scores.fold(self.stored.visit?.window, narrow))
    }

    /// Whether the search stopped here, at its depth or at the end of the game.
    pub fn is_leaf(&self) -> bool {
        self.stored.visit.is_some_and(|visit| visit.is_leaf)
    }

    /// How the game ended, if it is over here. Unlike its position, a searched node knows of a
    /// draw by repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        self.stored.visit.map_or_else(|| self.position.outcome(), |visit| visit.outcome)
    }

    /// The kept children in the order of the search, with the pruned ones last.
    ///
    /// They are neighbours in memory, so each takes O(1) time and space, to play its move.
    pub fn children(&self) -> impl ExactSizeIterator<Item = Node<'a, G>> + use<'a, G> {
        let Node { tree, stored, ply, position } = *self;
        let range = stored.children.start as usize..stored.children.end as usize;
        let below = tree.nodes.levels.get(ply + 1).map_or(&[][..], |level| &level[range]);
        below.iter().map(move |stored| {
            let position = stored.mv.map_or(position, |mv| position.play(mv));
            Node { tree, stored, ply: ply + 1, position }
        })
    }

    /// The child that gave this node its score: the first with that score, since a later one may
    /// only be a bound. One scan of the m children: O(m) time and O(1) space.
    pub fn best_child(&self) -> Option<Node<'a, G>> {
        let (score, _) = self.value()?;
        self.children().find(|child| child.value().is_some_and(|(other, _)| other == score))
    }
}
