//! The trees that a student's program is asked about.

use std::ops::Range;

use plyboard::Side;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::protocol::request;
use crate::classroom::number_tree::NumberTree;

/// Tiny trees that each test one thing. A cut mostly skips two leaves, so that it is not matched by luck.
const PROBES: [&str; 18] = [
    // The score that a node starts with.
    "(2)",
    // The side that moves at the root.
    "(2 3)",
    // The side that moves below the root.
    "((2 3))",
    // A cut.
    "(3 (2 4 1))",
    // A cut on a tie.
    "(2 (2 3 1))",
    // A cut by a bound from three plies up.
    "(3 (((2 4 1))))",
    // A bound that has to stay after a worse child.
    "(3 (2) (3 4 1))",
    // A bound that has to rise after a better child.
    "((4) (5) (4 2 6))",
    // A best score of zero, which is not the lack of one.
    "(0 -5)",
    // A zero that is better than the score before it, and causes a cut.
    "(-1 0 (-1 4 2))",
    // A bound of zero that has to stay after a worse child, and to cut from further up.
    "(0 -2 (((-1 4 2))))",
    // A bound that is not yet reached.
    "(1 (2 -1))",
    // A bound from higher up that has to stay after a worse child.
    "(3 ((1 (2 4 5))))",
    // The same for a bound of zero.
    "(0 ((-2 (-1 4 2))))",
    // A tie with a bound from three plies up.
    "(2 (((2 3 1))))",
    // A cut that comes late in a wide node.
    "(1 (5 4 3 2 0 6))",
    // A zero from a branch that follows a worse one, below a bound.
    "(-3 ((-2 (0))) (0 5))",
    // Leaves beyond the numbers that are often written for infinity.
    "(20000 (25000 30000))",
];
/// No leaf of a test tree is this far from zero. A search that returns such a value got it from the
/// number that it uses for infinity.
pub const UNUSED_SIZES: Range<f64> = 10.0..20_000.0;
/// How many random trees are asked about.
const RANDOM_TREES: usize = 28;

/// The trees to ask about, the smallest first: the probes, and the random trees that `seed` gives.
///
/// Sorting by size makes the first failure the simplest to study. The sort measures each tree only
/// once, and takes O(t log t) time and O(t) space for t trees.
pub fn test_trees(seed: u64) -> Vec<NumberTree> {
    let mut trees = probe_trees();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for index in 0..RANDOM_TREES {
        let depth = 3 + index % 3;
        let mover = if index % 2 == 0 { Side::First } else { Side::Second };
        trees.push(random_tree(depth, &mut rng).with_mover(mover));
    }
    trees.sort_by_cached_key(|tree| (tree.leaves().len(), request(tree).to_string().len()));
    trees
}

/// Each of the [`PROBES`] in four forms: with either side at the root, and with its leaves negated or not.
fn probe_trees() -> Vec<NumberTree> {
    let mut trees = Vec::new();
    for text in PROBES {
        let probe: NumberTree = text.parse().expect("every probe is a well-formed tree");
        for mover in Side::BOTH {
            trees.push(probe.clone().with_mover(mover));
            trees.push(negated(&probe).with_mover(mover));
        }
    }
    trees
}

/// A copy of `tree` with the sign of every leaf changed.
fn negated(tree: &NumberTree) -> NumberTree {
    if tree.is_leaf() {
        NumberTree::leaf(-tree.score)
    } else {
        NumberTree::branch(tree.children.iter().map(negated))
    }
}

/// A random tree of up to `depth` plies. Near the bottom, a line sometimes ends early.
fn random_tree(depth: usize, rng: &mut Xoshiro256PlusPlus) -> NumberTree {
    if depth == 0 || (depth < 3 && rng.random_ratio(1, 8)) {
        return random_leaf(rng);
    }
    let child_count: i32 = rng.random_range(2..4);
    let mut children = Vec::new();
    for _ in 0..child_count {
        children.push(random_tree(depth - 1, rng));
    }
    NumberTree::branch(children)
}

/// A random leaf from -4 to 4, so that ties, zeros and neighbouring scores are common.
fn random_leaf(rng: &mut Xoshiro256PlusPlus) -> NumberTree {
    NumberTree::leaf(rng.random_range(-4..=4))
}
