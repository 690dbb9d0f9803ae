//! How much of a printed tree is filled in.

use plyboard::{Node, Tree};

use crate::classroom::labels::{Labelled, value_text, window_text};

/// The two ways to print a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printout {
    /// An exercise, with only the scores of the leaves.
    Worksheet,
    /// The answers, with every value, cut and window.
    Key,
}

impl Printout {
    /// The value of `node` as this printout shows it, which may be a blank to fill in.
    pub fn value<G: Labelled>(self, node: &Node<G>) -> String {
        if self == Printout::Key || node.is_leaf() { value_text(node) } else { "____".into() }
    }

    /// The window with which the search of `tree` entered `node`, if this printout shows it.
    pub fn window<G: Labelled>(self, tree: &Tree<G>, node: &Node<G>) -> Option<String> {
        let is_searched_branch = !node.is_leaf() && node.value().is_some();
        if self == Printout::Key && tree.settings().pruning() && is_searched_branch {
            Some(window_text(node, 0))
        } else {
            None
        }
    }
}
