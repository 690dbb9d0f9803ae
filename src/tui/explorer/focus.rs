//! Where the user is in a tree: the selected node, the folds, and the step of the search.

use std::sync::Arc;

use plyboard::{History, Limit, Tree};

use super::folds::{Folds, Viewport, rows_that_fit};
use super::marks::Marks;
use crate::classroom::labels::{Labelled, window_text};
use crate::classroom::picture::{Look, Tone};
use crate::classroom::walk::{self, Path, Stage, Step, TreeRow};

/// A tree, and the user's place in it.
pub struct Focus<G: Labelled> {
    /// The tree as it was searched.
    pub tree: Arc<Tree<G>>,
    /// The tree that is drawn. A typed one is drawn whole, so that its shape gives no cut away.
    pub drawn: Arc<Tree<G>>,
    pub selected: Path,
    /// The moment of the search that is shown, while stepping through it.
    pub step: Option<Step>,
    pub folds: Folds,
}

/// A step in one tree, kept so that a changed search can take up from there.
pub struct Bookmark<G: Labelled> {
    pub tree: Arc<Tree<G>>,
    pub step: Step,
}

impl<G: Labelled> Focus<G> {
    /// A place in `tree`. It selects and opens the node that `moves` lead to, as far as the tree has
    /// them, and steps to the moment that is nearest to any `bookmark`.
    pub fn new(tree: Arc<Tree<G>>, moves: &[G::Move], bookmark: Option<&Bookmark<G>>) -> Self {
        let drawn = tree_to_draw(&tree);
        let selected = walk::path_of(&drawn, moves);
        let step = bookmark.map(|bookmark| bookmark.step.carried(&bookmark.tree, &tree));
        // The node may have been cut in the earlier tree, so that its children are new.
        let folds = Folds::from([(selected.clone(), true)]);
        Focus { tree, drawn, selected, step, folds }
    }

    /// The step on show, if its node is the selected one.
    pub fn selected_step(&self) -> Option<&Step> {
        self.step.as_ref().filter(|step| step.path == self.selected)
    }

    /// Whether the search has been stepped through to its last step, which finishes the root.
    pub fn is_at_last_step(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.is_done && step.path.is_empty())
    }

    /// How far the search has got with the node at `path`. Unless stepping, every node is done.
    pub fn stage(&self, path: &[usize]) -> Stage {
        self.step.as_ref().map_or(Stage::Done, |step| step.stage(path))
    }

    /// Whether the search is shown as over, as it is unless it is being stepped through.
    pub fn is_search_over(&self) -> bool {
        self.stage(&[]) == Stage::Done
    }

    /// Whether the node at `path` can be seen yet. In a game's tree it can once the search has
    /// entered its parent, and in a typed tree it always can.
    pub fn is_visible(&self, path: &[usize]) -> bool {
        let Some((_, parent)) = path.split_last() else { return true };
        G::IS_BARE || self.stage(parent) != Stage::Waiting
    }

    /// The rows to show in `viewport`. The selected node is always among them.
    pub fn rows(&self, viewport: Viewport) -> Vec<TreeRow<'_, G>> {
        let needed = self.path_to_show();
        let rows = rows_that_fit(&self.drawn, self.folds.clone(), &needed, viewport);
        if rows.iter().any(|row| row.path == needed) {
            return rows;
        }
        // That node is hidden, so try again with every node above it open.
        let mut folds = self.folds.clone();
        for ply in 0..needed.len() {
            folds.insert(needed[..ply].to_vec(), true);
        }
        rows_that_fit(&self.drawn, folds, &needed, viewport)
    }

    /// The path of the node that has to be on show. That is the selected node, or at a step its
    /// first child, so that a cut among the children can be seen.
    fn path_to_show(&self) -> Path {
        let has_children = walk::node_at(&self.drawn, &self.selected).children().len() > 0;
        let is_folded_on_purpose = self.folds.get(&self.selected) == Some(&false);
        if self.selected_step().is_some() && has_children && !is_folded_on_purpose {
            walk::below(&self.selected, 0)
        } else {
            self.selected.clone()
        }
    }

    /// The index of the selected node among `rows`.
    ///
    /// Only the rows on show are listed, so they are scanned: O(n d) time for n rows at depth d, and
    /// O(1) space.
    pub fn selected_index(&self, rows: &[TreeRow<G>]) -> usize {
        rows.iter().position(|row| row.path == self.selected).unwrap_or(0)
    }

    /// How each of `rows` is to look at this step. The best line is marked once the search is over.
    pub fn marks(&self, rows: &[TreeRow<G>]) -> Marks {
        let best_line = walk::best_line(&self.tree);
        let mut marks = Marks { selected: Some(self.selected_index(rows)), ..Marks::default() };
        for (index, row) in rows.iter().enumerate() {
            let mut look = self.look(row);
            if self.is_search_over() && best_line.starts_with(&row.path) {
                look.tone = Tone::Best;
            }
            marks.looks.push(if self.is_visible(&row.path) { Some(look) } else { None });
            if let Some(window) = self.window(row) {
                marks.windows.insert(index, window);
            }
        }
        marks
    }

    /// The text and the tone of the node of `row`, at this step of the search.
    fn look(&self, row: &TreeRow<G>) -> Look {
        let stage = self.stage(&row.path);
        if G::IS_BARE {
            let as_searched = walk::node_at(&self.tree, &row.path);
            Look::unsolved(&row.node, &as_searched, stage)
        } else {
            Look::of(&row.node, stage, self.tree.settings().pruning())
        }
    }

    /// The α and β of the node of `row` as text, if an alpha-beta search is now inside that node.
    fn window(&self, row: &TreeRow<G>) -> Option<String> {
        let Stage::Open(mut children_done) = self.stage(&row.path) else { return None };
        if !self.tree.settings().pruning() {
            return None;
        }
        // In a typed tree, the window after the last child would give the node's value away.
        if G::IS_BARE {
            children_done = children_done.min(row.node.children().len() - 1);
        }
        Some(window_text(&walk::node_at(&self.tree, &row.path), children_done))
    }
}

/// The tree to draw for one that was `searched`: the same one, or for a typed tree all of it, unpruned.
fn tree_to_draw<G: Labelled>(searched: &Arc<Tree<G>>) -> Arc<Tree<G>> {
    if G::IS_BARE {
        let minimax = searched.settings().with_pruning(false);
        let game = History::new(*searched.root().position());
        if let Some(whole) = minimax.run(&game, &Limit::default()) {
            return Arc::new(whole);
        }
    }
    Arc::clone(searched)
}
