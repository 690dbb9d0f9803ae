//! Adding, rearranging and removing a record's variations.

use plyboard::Game;

use super::{NodeId, Record};

impl<G: Game> Record<G> {
    /// How many positions have been added, so that a caller can tell whether one more was.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// `node` and the nodes of the other moves from the position before it, the main one first.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        self.origin(node).map_or(&[], |(before, _)| self.children(before))
    }

    /// Whether the move to `node` starts a variation.
    pub fn is_variation(&self, node: NodeId) -> bool {
        self.alternatives(node).first().is_some_and(|&main| main != node)
    }

    /// The node that `mv` leads to from `node`, if the record has that move.
    pub(super) fn child(&self, node: NodeId, mv: G::Move) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self.origin(child) == Some((node, mv)))
    }

    /// The node that `moves` lead to from the start, as far as the record has them.
    pub fn follow(&self, moves: &[G::Move]) -> NodeId {
        let step = |node, &mv| self.child(node, mv).ok_or(node);
        moves.iter().try_fold(NodeId::START, step).unwrap_or_else(|last| last)
    }

    /// Adds the legal `moves` after `node` as analysis, where they are new and until the game is
    /// over, and returns their nodes.
    pub fn analyse(&mut self, mut node: NodeId, moves: &[G::Move]) -> Vec<NodeId> {
        let mut line = Vec::new();
        for &mv in moves {
            node = match self.child(node, mv) {
                Some(known) => known,
                None if self.outcome(node).is_some() => break,
                None => {
                    let new = self.add(node, mv);
                    self.nodes[new.0].is_analysis = true;
                    new
                }
            };
            line.push(node);
        }
        line
    }

    /// Makes the move to `node` the main one of its alternatives.
    pub fn promote(&mut self, node: NodeId) {
        if let Some((before, _)) = self.origin(node) {
            let children = &mut self.nodes[before.0].children;
            children.retain(|&child| child != node);
            children.insert(0, node);
            self.nodes[node.0].is_analysis = false;
        }
    }

    /// Takes the move to `node` out of the tree, with all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((before, _)) = self.origin(node) {
            if self.path(self.cursor).contains(&node) {
                self.go_to(before);
            }
            self.nodes[before.0].children.retain(|&child| child != node);
        }
    }
}
