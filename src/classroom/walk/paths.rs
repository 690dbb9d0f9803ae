//! Paths, which say where a node is in a tree.

use plyboard::{Game, Node, Tree};

use crate::analysis::certainty::best_moves;

/// The way from the root to a node: the index of the child to take at each ply. The root's is empty.
pub type Path = Vec<usize>;

/// The path of child number `index` of the node at `path`.
pub fn below(path: &[usize], index: usize) -> Path {
    let mut child_path = path.to_vec();
    child_path.push(index);
    child_path
}

/// The nodes along `path`, starting with the root, for as far as `tree` has them.
pub fn trail<'a, G: Game>(tree: &'a Tree<G>, path: &[usize]) -> Vec<Node<'a, G>> {
    let mut node = tree.root();
    let mut trail = vec![node];
    for &index in path {
        let Some(child) = node.children().nth(index) else { break };
        trail.push(child);
        node = child;
    }
    trail
}

/// The node at `path`. If `tree` does not go that far, it is the last node on the way.
pub fn node_at<'a, G: Game>(tree: &'a Tree<G>, path: &[usize]) -> Node<'a, G> {
    trail(tree, path).pop().unwrap_or_else(|| tree.root())
}

/// The path that `moves` take from the root, for as far as `tree` has them.
///
/// Children are in no order of their moves, so each node's m are scanned: O(d m) time and O(d)
/// space for d moves.
pub fn path_of<G: Game>(tree: &Tree<G>, moves: &[G::Move]) -> Path {
    let mut path = Path::new();
    let mut node = tree.root();
    for &mv in moves {
        let found = node.children().enumerate().find(|(_, child)| child.last_move() == Some(mv));
        let Some((index, child)) = found else { break };
        path.push(index);
        node = child;
    }
    path
}

/// The path of the best line of `tree`, which is the line that both sides would play.
pub fn best_line<G: Game>(tree: &Tree<G>) -> Path {
    path_of(tree, &best_moves(tree))
}
