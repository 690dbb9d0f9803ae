//! A tree as a list of rows, with each node before its children, as in an outline.

use std::ops::Range;

use plyboard::{Game, Node, Side, Tree};

use super::paths::{Path, below};

/// A node as one row of a listing of its tree.
pub struct TreeRow<'a, G: Game> {
    pub path: Path,
    pub node: Node<'a, G>,
    /// For each ply of the path, whether the node there has a later sibling.
    has_later_sibling: Vec<bool>,
    /// The side that made the move that leads here. The root has none.
    pub played_by: Option<Side>,
    /// Whether the node is as deep as the search went.
    pub is_deepest: bool,
    /// Whether the node has children, but none of them is listed.
    pub is_folded: bool,
}

impl<'a, G: Game> TreeRow<'a, G> {
    /// The row of the root of `tree`.
    fn root(tree: &'a Tree<G>) -> Self {
        TreeRow {
            path: Path::new(),
            node: tree.root(),
            has_later_sibling: Vec::new(),
            played_by: None,
            is_deepest: false,
            is_folded: false,
        }
    }

    /// The rows of those children of this row's node whose indices are `picked`, in a search of this `depth`.
    fn child_rows(&self, picked: Range<usize>, depth: u8) -> Vec<Self> {
        let child_count = self.node.children().len();
        let children = self.node.children().skip(picked.start);
        let mut rows = Vec::new();
        for (index, child) in picked.zip(children) {
            let mut has_later_sibling = self.has_later_sibling.clone();
            has_later_sibling.push(index + 1 < child_count);
            rows.push(TreeRow {
                path: below(&self.path, index),
                node: child,
                has_later_sibling,
                played_by: Some(self.node.position().turn()),
                is_deepest: self.path.len() + 1 == usize::from(depth),
                is_folded: false,
            });
        }
        rows
    }

    /// The lines that an outline draws to the left of this row, as one piece for each ply: `│  ` or
    /// `├─ `. Each piece but the last is `indent` wide. A folded row has `+` in place of `─`.
    pub fn branches(&self, indent: usize) -> impl Iterator<Item = String> {
        let mut pieces = Vec::new();
        if let Some((&own_has_later, ancestors)) = self.has_later_sibling.split_last() {
            for &has_later in ancestors {
                let line = if has_later { '│' } else { ' ' };
                pieces.push(format!("{line:indent$}"));
            }
            let corner = if own_has_later { '├' } else { '└' };
            let handle = if self.is_folded { '+' } else { '─' };
            pieces.push(format!("{corner}{handle} "));
        }
        pieces.into_iter()
    }
}

/// The rows of `tree`, depth first from the root. For each node, `pick` is given its path and its
/// number of children, and chooses the indices of those to list. The others are never visited, so
/// a few rows of a huge tree are quick to list.
pub fn rows<'a, G: Game>(
    tree: &'a Tree<G>,
    pick: impl Fn(&Path, usize) -> Range<usize>,
) -> impl Iterator<Item = TreeRow<'a, G>> {
    let mut stack = vec![TreeRow::root(tree)];
    std::iter::from_fn(move || {
        let mut row = stack.pop()?;
        let child_count = row.node.children().len();
        let picked = pick(&row.path, child_count);
        row.is_folded = child_count > 0 && picked.is_empty();
        // The first child goes on last, so that it comes off first.
        let children = row.child_rows(picked, tree.settings().depth());
        stack.extend(children.into_iter().rev());
        Some(row)
    })
}

/// The rows of every node of `tree`, each before its children.
pub fn all_rows<G: Game>(tree: &Tree<G>) -> impl Iterator<Item = TreeRow<'_, G>> {
    rows(tree, |_, child_count| 0..child_count)
}
