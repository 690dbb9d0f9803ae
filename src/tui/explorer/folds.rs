//! Which nodes are on show: those that the user opened, and as many more as there is room for.
//!
//! A node is open if its children are on show, and folded if they are hidden. Each node on show is a
//! row of a list, in which parents come before their children.

use std::collections::HashMap;
use std::ops::Range;
use std::slice;

use plyboard::Tree;
use ratatui::layout::Size;

use crate::classroom::labels::Labelled;
use crate::classroom::picture::{Picture, figures};
use crate::classroom::walk::{self, Path, TreeRow};
use crate::tui::canvas::first_shown;

/// The most nodes that are shown without being asked for, so that a frame is quick on any tree.
pub const MOST_ROWS: usize = 1500;
/// The most children of one node that are laid out: more than the largest page shows at once.
const MOST_SIBLINGS: usize = 100;
/// After this many single nodes have not fitted, no more are tried.
const MOST_FAILURES: usize = 6;

/// The two ways to show a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// From the top down, as in a textbook.
    Drawing,
    /// As an indented list, with a line for each node.
    Outline,
}

/// How a tree is shown, and how much room it has.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub view: View,
    pub size: Size,
    /// Whether only ASCII may be used, which makes some labels wider.
    pub ascii: bool,
    /// Whether to open nodes whatever the size, up to [`MOST_ROWS`].
    pub is_all_open: bool,
}

impl Viewport {
    /// The viewport to assume until a frame has been drawn, which is about that of an 80x24 window.
    pub const BEFORE_FIRST_FRAME: Viewport =
        Viewport { view: View::Drawing, size: Size::new(78, 13), ascii: false, is_all_open: false };
}

/// For each node that has been opened or folded on purpose, whether it is open.
pub type Folds = HashMap<Path, bool>;

/// The rows of the root of `tree` and of the children of every open node. Where a node has too many
/// children to lay out, it lists those that are nearest to the path `near`.
pub fn rows_near<'a, G: Labelled>(
    tree: &'a Tree<G>,
    near: &[usize],
    is_open: impl Fn(&Path) -> bool,
) -> Vec<TreeRow<'a, G>> {
    // On a very deep way down, the plies share the rows.
    let most = MOST_SIBLINGS.min(MOST_ROWS / near.len().max(1));
    let children_to_list = |parent: &Path, count: usize| {
        if count > 0 && is_open(parent) {
            nearest_children(parent, count, near, most)
        } else {
            0..0
        }
    };
    walk::rows(tree, children_to_list).collect()
}

/// The indices of at `most` so many of the `count` children of `parent`, the nearest to the path `near`.
fn nearest_children(parent: &[usize], count: usize, near: &[usize], most: usize) -> Range<usize> {
    let nearest = if let Some([child_on_the_way, ..]) = near.strip_prefix(parent) {
        *child_on_the_way
    } else if parent < near {
        // The parent is to the left of that path, so its last child is the nearest.
        count - 1
    } else {
        0
    };
    let first = first_shown(nearest, count, most as u16);
    first..count.min(first + most)
}

/// The rows of `tree` that `folds` asks for, around the path `near`, and as many more as fit in the
/// `viewport`. Whole plies are opened first, then the best line, and then single nodes.
///
/// The choice is greedy, as any readable one will do. Each of t tries lays out the n rows again, so
/// at depth d it takes O(t n d) time and O(n d) space. The viewport bounds t and n, whatever the tree.
pub fn rows_that_fit<'a, G: Labelled>(
    tree: &'a Tree<G>,
    folds: Folds,
    near: &[usize],
    viewport: Viewport,
) -> Vec<TreeRow<'a, G>> {
    let mut unfolding = Unfolding::new(tree, folds, near, viewport);
    unfolding.open_whole_plies();
    // In a typed tree the best line is an answer, which the folds must not give away.
    if !G::IS_BARE {
        unfolding.open_best_line();
    }
    unfolding.open_single_nodes();
    unfolding.rows()
}

/// The columns and lines of the screen that some rows take.
#[derive(Clone, Copy)]
struct Extent {
    width: usize,
    height: usize,
}

/// The columns and lines that `rows` need in the view of `viewport`.
fn extent_of<G: Labelled>(rows: &[TreeRow<G>], viewport: Viewport) -> Extent {
    match viewport.view {
        View::Drawing => {
            let figures = figures(rows, viewport.ascii);
            let picture = Picture::tight(&figures, viewport.ascii);
            Extent { width: picture.width, height: picture.height() }
        }
        // An outline shifts sideways to fit, so only its height counts.
        View::Outline => Extent { width: 0, height: rows.len() },
    }
}

/// A tree whose nodes are being opened, for as long as they fit.
struct Unfolding<'a, 'p, G: Labelled> {
    tree: &'a Tree<G>,
    folds: Folds,
    near: &'p [usize],
    viewport: Viewport,
    /// How large the rows may grow.
    limit: Extent,
    row_count: usize,
}

impl<'a, 'p, G: Labelled> Unfolding<'a, 'p, G> {
    /// Starts from `folds`, with the root open unless that was folded on purpose.
    fn new(tree: &'a Tree<G>, mut folds: Folds, near: &'p [usize], viewport: Viewport) -> Self {
        folds.entry(Path::new()).or_insert(true);
        let rows = rows_near(tree, near, |path| is_open(&folds, path));
        // What was asked for may overflow the viewport already. The space that it takes can be filled.
        let asked_for = extent_of(&rows, viewport);
        let limit = Extent {
            width: asked_for.width.max(viewport.size.width.into()),
            height: asked_for.height.max(viewport.size.height.into()),
        };
        Unfolding { tree, folds, near, viewport, limit, row_count: rows.len() }
    }

    /// The rows that are on show so far.
    fn rows(&self) -> Vec<TreeRow<'a, G>> {
        rows_near(self.tree, self.near, |path| is_open(&self.folds, path))
    }

    /// The rows on show that may be opened: those that are folded, but not on purpose.
    fn candidates(&self) -> Vec<TreeRow<'a, G>> {
        let mut rows = self.rows();
        rows.retain(|row| row.is_folded && !self.folds.contains_key(&row.path));
        rows
    }

    /// Opens one whole ply after another, until one does not fit.
    fn open_whole_plies(&mut self) {
        loop {
            let ply = self.candidates();
            if !self.try_to_open(&ply) {
                break;
            }
        }
    }

    /// Opens the nodes of the best line from the top down, until one does not fit.
    fn open_best_line(&mut self) {
        let best_line = walk::best_line(self.tree);
        loop {
            let mut on_best_line = self.candidates();
            on_best_line.retain(|row| best_line.starts_with(&row.path));
            if !self.try_to_open(&on_best_line) {
                break;
            }
        }
    }

    /// Opens folded nodes one at a time, the shallowest first, until several have not fitted.
    ///
    /// The sort is a stable one, which keeps each ply in order from left to right. It takes
    /// O(n log n) time and O(n) space for n nodes, besides the tries.
    fn open_single_nodes(&mut self) {
        let mut candidates = self.candidates();
        candidates.sort_by_key(|row| row.path.len());
        let mut failures = 0;
        for row in &candidates {
            if !self.try_to_open(slice::from_ref(row)) {
                failures += 1;
            }
            if failures == MOST_FAILURES {
                break;
            }
        }
    }

    /// Opens all of `rows` if their children fit, and otherwise none. Returns whether it opened any.
    fn try_to_open(&mut self, rows: &[TreeRow<G>]) -> bool {
        let added: usize =
            rows.iter().map(|row| row.node.children().len().min(MOST_SIBLINGS)).sum();
        if added == 0 || self.row_count + added > MOST_ROWS {
            return false;
        }
        for row in rows {
            self.folds.insert(row.path.clone(), true);
        }
        if self.viewport.is_all_open || self.fits() {
            self.row_count += added;
            return true;
        }
        for row in rows {
            self.folds.remove(&row.path);
        }
        false
    }

    /// Whether the rows on show keep within the limit.
    fn fits(&self) -> bool {
        let needed = extent_of(&self.rows(), self.viewport);
        needed.width <= self.limit.width && needed.height <= self.limit.height
    }
}

/// Whether `folds` has the node at `path` open. A node that it does not mention is folded.
fn is_open(folds: &Folds, path: &Path) -> bool {
    folds.get(path) == Some(&true)
}
