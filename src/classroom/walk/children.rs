//! What the search did with the children of a node.

use plyboard::{Game, Node, Score, Side};

/// How many children of `node` were searched. They come before the pruned ones.
pub fn searched_count<G: Game>(node: &Node<G>) -> usize {
    node.children().take_while(|child| child.value().is_some()).count()
}

/// How many children of `node` were pruned.
pub fn pruned_count<G: Game>(node: &Node<G>) -> usize {
    node.children().len() - searched_count(node)
}

/// The best score for the side to move at `node`, among its first `done` children.
///
/// They are not in order of score, so each is looked at: O(m) time and O(1) space for m children.
pub fn best_so_far<G: Game>(node: &Node<G>, done: usize) -> Option<Score> {
    let values = node.children().take(done).filter_map(|child| child.value());
    let scores = values.map(|(score, _)| score);
    if node.position().turn() == Side::First { scores.max() } else { scores.min() }
}

/// The index of the child that gave `node` its score.
///
/// A node does not store it, so the m children are scanned: O(m) time and O(1) space.
pub fn best_index<G: Game>(node: &Node<G>) -> Option<usize> {
    let best_move = node.best_child()?.last_move();
    node.children().position(|child| child.last_move() == best_move)
}
