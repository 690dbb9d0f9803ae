//! A program's answer for one tree, and what is right about it.

use plyboard::Ties;

use crate::classroom::flawed_search::{FlawedSearch, Returns, SearchAnswer, right_answer};
use crate::classroom::mistakes::Mistake;
use crate::classroom::number_tree::NumberTree;

/// How many leaves of `tree` the right search skips, under this rule for `ties`.
pub fn leaves_to_cut(tree: &NumberTree, ties: Ties) -> usize {
    tree.leaves().len() - right_answer(tree, ties).leaves.len()
}

/// A tree, and the answer that the program gave for it in a course with this rule for `ties`.
#[derive(Clone)]
pub struct Answered {
    pub tree: NumberTree,
    pub ties: Ties,
    pub given: SearchAnswer,
}

impl Answered {
    /// The answer that the program should have given.
    pub fn expected(&self) -> SearchAnswer {
        right_answer(&self.tree, self.ties)
    }

    /// Whether the program gave the right value and looked at the right leaves.
    pub fn is_right(&self) -> bool {
        self.has_right_value() && self.has_right_leaves()
    }

    /// Whether the program gave the right value, whichever leaves it looked at.
    pub fn has_right_value(&self) -> bool {
        self.given.value == self.expected().value
    }

    /// Whether the program looked at the right leaves, whatever value it gave. If ties are searched, the
    /// right ways to return from a node differ in their leaves, and any of them will do.
    pub fn has_right_leaves(&self) -> bool {
        Returns::ALL.into_iter().any(|returns| {
            let search = FlawedSearch { returns, ties: self.ties, mistakes: &[] };
            search.answer(&self.tree).leaves == self.given.leaves
        })
    }

    /// Whether the right search skips any leaf of the tree.
    pub fn has_something_to_cut(&self) -> bool {
        leaves_to_cut(&self.tree, self.ties) > 0
    }

    /// Whether the program has found the right value by pruning. It skips leaves, but no more of them than
    /// alpha-beta could, from the left or from the right.
    pub fn has_pruned_soundly(&self) -> bool {
        let mistakes = &[Mistake::RightToLeft];
        let from_right = FlawedSearch { returns: Returns::BestScore, ties: self.ties, mistakes };
        let fewest = self.expected().leaves.len().min(from_right.answer(&self.tree).leaves.len());
        self.has_right_value() && self.has_skipped_leaves() && self.given.leaves.len() >= fewest
    }

    /// How many fewer leaves the program lists than the tree has.
    pub fn skipped(&self) -> usize {
        self.tree.leaves().len().saturating_sub(self.given.leaves.len())
    }

    /// Whether the program lists some of the tree's leaves, but fewer than all.
    pub fn has_skipped_leaves(&self) -> bool {
        (1..self.tree.leaves().len()).contains(&self.given.leaves.len())
    }
}
