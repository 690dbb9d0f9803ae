//! A game tree that is nothing but its branches and the numbers at its leaves, as in a textbook.

use plyboard::Side;

/// A tree of numbers as it is written down, such as `((3 12)(2 4))`. Each child is such a tree too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NumberTree {
    /// The name of this node, which is empty if it was not given one.
    pub name: String,
    /// Who moves here, if that is stated. Otherwise MAX starts, and the sides alternate.
    pub mover: Option<Side>,
    /// The score of a leaf. A branch's is not used.
    pub score: i32,
    pub children: Vec<NumberTree>,
}

impl NumberTree {
    /// A leaf with this `score` and no name.
    pub fn leaf(score: i32) -> NumberTree {
        NumberTree { score, ..NumberTree::default() }
    }

    /// A branch with these `children` and no name.
    pub fn branch(children: impl IntoIterator<Item = NumberTree>) -> NumberTree {
        NumberTree { children: children.into_iter().collect(), ..NumberTree::default() }
    }

    /// This tree, with `mover` to move at its root.
    pub fn with_mover(self, mover: Side) -> NumberTree {
        NumberTree { mover: Some(mover), ..self }
    }

    /// Whether this tree is a single leaf.
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// The scores of this tree's leaves, from left to right.
    pub fn leaves(&self) -> Vec<i32> {
        if self.is_leaf() {
            vec![self.score]
        } else {
            self.children.iter().flat_map(NumberTree::leaves).collect()
        }
    }
}
