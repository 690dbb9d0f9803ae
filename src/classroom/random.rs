//! Random trees of numbers that are worth working by hand.

use plyboard::{Node, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::flawed_search::has_deep_cut;
use super::labels::is_max;
use super::number_tree::NumberTree;
use super::tree_position::TreePosition;

/// The leaves of a random tree are drawn from 1 to this, or to their own number if that is higher.
const USUAL_HIGHEST_SCORE: usize = 20;

/// The shape of a random tree: everything about it but the scores of its leaves.
#[derive(Clone, Copy)]
pub struct TreeShape {
    pub depth: u8,
    /// How many children every branch has. If that is not given, the root has three and the others two.
    pub branching: Option<u8>,
    /// The side to move at the root.
    pub root: Side,
}

impl Default for TreeShape {
    /// The usual shape has three plies and twelve leaves, which fit on a projector.
    fn default() -> Self {
        TreeShape { depth: 3, branching: None, root: Side::First }
    }
}

impl TreeShape {
    /// How many children the root has.
    fn root_branching(self) -> usize {
        self.branching.unwrap_or(3).into()
    }

    /// How many children each branch below the root has.
    fn lower_branching(self) -> usize {
        self.branching.unwrap_or(2).into()
    }

    /// How many leaves a tree of this shape has.
    pub fn leaf_count(self) -> usize {
        let lower_plies = u32::from(self.depth) - 1;
        let under_each_child = self.lower_branching().saturating_pow(lower_plies);
        under_each_child.saturating_mul(self.root_branching())
    }

    /// Whether a tree of this shape can have both something to cut and something to reorder. One ply
    /// is too small for either, and a root with two pairs of leaves is too small for both.
    pub fn can_cut_and_reorder(self) -> bool {
        self.depth > 1 && self.leaf_count() > 4
    }

    /// The random tree of this shape that `seed` gives.
    pub fn random_tree(self, seed: u64) -> NumberTree {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.shuffled_tree(|scores| scores.shuffle(&mut rng))
    }

    /// A tree of this shape that is worth working, and whose leaves all differ. They are the first of
    /// some scores that `shuffle` has put in another order.
    ///
    /// Most trees will do, so it is enough to shuffle again until one does. Each try takes O(n log b)
    /// time and O(n) space, for n nodes with b children each.
    pub fn shuffled_tree(self, mut shuffle: impl FnMut(&mut [i32])) -> NumberTree {
        let highest = self.leaf_count().max(USUAL_HIGHEST_SCORE) as i32;
        let mut scores: Vec<i32> = (1..=highest).collect();
        loop {
            shuffle(&mut scores);
            let tree = self.with_leaves(&scores[..self.leaf_count()]);
            if self.is_worth_working(&tree) {
                return tree;
            }
        }
    }

    /// The tree of this shape whose leaves have these `scores`, from left to right.
    fn with_leaves(self, scores: &[i32]) -> NumberTree {
        let mut row: Vec<NumberTree> = scores.iter().copied().map(NumberTree::leaf).collect();
        for _ in 1..self.depth {
            let families = row.chunks(self.lower_branching());
            row = families.map(|family| NumberTree::branch(family.to_vec())).collect();
        }
        NumberTree::branch(row).with_mover(self.root)
    }

    /// Whether `tree` has all that this shape is large enough for: something to cut, something to
    /// reorder, and from four plies on a deep cut-off.
    fn is_worth_working(self, tree: &NumberTree) -> bool {
        if self.depth == 1 {
            return true;
        }
        if !has_cut(tree) {
            return false;
        }
        if self.can_cut_and_reorder() && !can_be_reordered(tree) {
            return false;
        }
        self.depth < 4 || has_deep_cut(tree)
    }
}

/// How many nodes of `tree` alpha-beta visits.
fn nodes_visited(tree: &NumberTree) -> u64 {
    TreePosition::new(tree).searched(true).nodes_searched()
}

/// Whether alpha-beta skips any node of `tree`.
fn has_cut(tree: &NumberTree) -> bool {
    let all_nodes = TreePosition::new(tree).searched(false).nodes_searched();
    nodes_visited(tree) < all_nodes
}

/// Whether alpha-beta would visit fewer nodes of `tree` in another order.
fn can_be_reordered(tree: &NumberTree) -> bool {
    nodes_visited(&best_order(tree)) < nodes_visited(tree)
}

/// A copy of `tree` with each mover's best child first, which is the order in which alpha-beta cuts most.
pub fn best_order(tree: &NumberTree) -> NumberTree {
    let minimax = TreePosition::new(tree).searched(false);
    let mut reordered = sorted_best_first(&minimax.root());
    reordered.mover = tree.mover;
    reordered
}

/// The tree below `node`, with the children of each branch sorted from the mover's best to its worst.
///
/// The sort is stable, so ties keep their order. It takes O(n log b) time and O(n) space for n
/// nodes with b children each.
fn sorted_best_first(node: &Node<TreePosition>) -> NumberTree {
    if node.is_leaf() {
        return NumberTree::leaf(points(node));
    }
    let mut children: Vec<_> = node.children().collect();
    if is_max(node) {
        children.sort_by_key(|child| -points(child));
    } else {
        children.sort_by_key(points);
    }
    NumberTree::branch(children.iter().map(sorted_best_first))
}

/// The score that the search gave to `node`, as a number.
fn points(node: &Node<TreePosition>) -> i32 {
    node.value().map_or(0, |(score, _)| score.points())
}
