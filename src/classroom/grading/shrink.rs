//! Making a tree that a program gets wrong as small as it can be.

use plyboard::Side;

use super::answered::Answered;
use crate::classroom::number_tree::NumberTree;

/// The most trees that a program is asked about in making one smaller.
const MOST_TRIES: usize = 300;

/// An example that is as small as can be found, and is wrong in the same way as `example`: in its value,
/// or else only in its leaves. `ask` gets the program's answer for a tree, if it gives one.
///
/// Trying every smaller tree would take far too long, so this greedily takes the first small change that
/// keeps the fault, and starts again. That asks O(n^2) times at worst for n nodes, in O(n^2) space.
pub fn shrink(
    mut example: Answered,
    mut ask: impl FnMut(NumberTree) -> Option<Answered>,
) -> Answered {
    let mut untried = simpler_trees(&example.tree).into_iter();
    for _ in 0..MOST_TRIES {
        let Some(answer) = untried.next().and_then(&mut ask) else { break };
        if !answer.is_right() && answer.has_right_value() == example.has_right_value() {
            example = answer;
            untried = simpler_trees(&example.tree).into_iter();
        }
    }
    example
}

/// The trees that are one change simpler than `tree`, the boldest changes first. The root stays a branch.
fn simpler_trees(tree: &NumberTree) -> Vec<NumberTree> {
    let mover = tree.mover.unwrap_or(Side::First);
    let branches = tree.children.iter().filter(|child| !child.is_leaf());
    let mut trees: Vec<NumberTree> =
        branches.map(|child| child.clone().with_mover(mover.other())).collect();
    trees.extend(with_simpler_children(tree));
    trees
}

/// Each copy of `branch` in which one child is left out, or is made simpler.
fn with_simpler_children(branch: &NumberTree) -> Vec<NumberTree> {
    let mut trees = Vec::new();
    for (index, child) in branch.children.iter().enumerate() {
        if branch.children.len() > 1 {
            let mut without = branch.clone();
            without.children.remove(index);
            trees.push(without);
        }
        if child.is_leaf() {
            continue;
        }
        let leaves = child.leaves().into_iter().map(NumberTree::leaf);
        for replacement in leaves.chain(with_simpler_children(child)) {
            let mut changed = branch.clone();
            changed.children[index] = replacement;
            trees.push(changed);
        }
    }
    trees
}
