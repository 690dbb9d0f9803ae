//! Which nodes are on show: those that the user opened, and as many more as there is room for.

use std::collections::{HashMap, HashSet};

use plyboard::Tree;
use ratatui::layout::Size;

use crate::lesson::labels::Labelled;
use crate::lesson::picture::{Picture, is_folded};
use crate::lesson::walk::{self, Path, TreeRow};
use crate::tui::canvas::first_shown;

/// The most nodes that are opened without being asked for, so that a frame is quick on any tree.
pub const MOST_ROWS: usize = 1500;
/// The most children of one node that are laid out: more than the largest page shows at once.
const MOST_SIBLINGS: usize = 100;

/// The two ways to show a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Drawn,
    Outline,
}

/// Where a tree is shown.
#[derive(Clone, Copy)]
pub struct Room {
    pub view: View,
    pub size: Size,
    pub ascii: bool,
}

/// What the user has said about folding.
#[derive(Default)]
pub struct Folds {
    /// Whether each of these nodes was opened or closed.
    pub chosen: HashMap<Path, bool>,
    pub is_all_open: bool,
}

impl Room {
    /// The columns and rows that `rows` need here.
    pub fn needed<G: Labelled>(self, rows: &[TreeRow<G>]) -> (usize, usize) {
        if self.view == View::Outline {
            return (0, rows.len());
        }
        let picture = Picture::tight(rows, self.ascii);
        (picture.width, picture.height())
    }
}

/// The root and the children of every open node; of too many children, those nearest to `near`.
pub fn rows_near<'a, G: Labelled>(
    tree: &'a Tree<G>,
    near: &[usize],
    is_open: impl Fn(&Path) -> bool,
) -> Vec<TreeRow<'a, G>> {
    let nearest = |path: &Path, count: usize| {
        let middle = match near.strip_prefix(&path[..]) {
            Some([child, ..]) => *child,
            _ if path[..] < *near => count,
            _ => 0,
        };
        let first = first_shown(middle, count, MOST_SIBLINGS as u16);
        if count > 0 && is_open(path) { first..count.min(first + MOST_SIBLINGS) } else { 0..0 }
    };
    walk::rows(tree, nearest).collect()
}

impl Folds {
    /// The rows to show, with `selected` among them. They change only when it would not be.
    pub fn rows<'a, G: Labelled>(
        &self,
        tree: &'a Tree<G>,
        selected: &[usize],
        room: Room,
    ) -> Vec<TreeRow<'a, G>> {
        let usual = self.filled(tree, selected, 0, room);
        let is_shown = usual.iter().any(|row| row.path == selected);
        if is_shown { usual } else { self.filled(tree, selected, selected.len(), room) }
    }

    /// The rows around `near`, with the first `plies` on the way there open. Then whole plies are
    /// opened while they fit, then the best line, and then single nodes.
    ///
    /// Greed is enough, as any readable choice will do. Each of t tries lays out the n rows again:
    /// O(t n d) time and O(n d) space, with t and n bounded by the room and not by the tree.
    /// "Expand all" has no room to keep to, so its tries only count rows.
    fn filled<'a, G: Labelled>(
        &self,
        tree: &'a Tree<G>,
        near: &[usize],
        plies: usize,
        room: Room,
    ) -> Vec<TreeRow<'a, G>> {
        const MOST_FAILURES: usize = 6;
        let listed = |open: &HashSet<Path>| {
            rows_near(tree, near, |path| {
                (path.len() < plies && near.starts_with(path))
                    || self.chosen.get(path).copied().unwrap_or_else(|| open.contains(path))
            })
        };
        let mut open = HashSet::from([Path::new()]);
        let mut rows = listed(&open);
        if rows.len() >= MOST_ROWS {
            return rows;
        }
        let (width, height) = room.needed(&rows);
        let (width, height) =
            (width.max(room.size.width.into()), height.max(room.size.height.into()));
        let fits = |(columns, rows)| columns <= width && rows <= height;
        // Opens `more` if they fit, and counts the rows that they add.
        let widen = |open: &mut HashSet<Path>, count: &mut usize, more: &[&TreeRow<G>]| {
            let added: usize =
                more.iter().map(|row| row.node.children().len().min(MOST_SIBLINGS)).sum();
            let paths = || more.iter().map(|row| row.path.clone());
            let wider = || listed(&open.iter().cloned().chain(paths()).collect());
            let is_kept = (1..=MOST_ROWS.saturating_sub(*count)).contains(&added)
                && (self.is_all_open || fits(room.needed(&wider())));
            if is_kept {
                open.extend(paths());
                *count += added;
            }
            is_kept
        };
        while widen(&mut open, &mut rows.len(), &self.folded(&rows)) {
            rows = listed(&open);
        }
        let best = walk::best_line(tree);
        let on_best_line = |row: &&TreeRow<G>| best.starts_with(&row.path);
        while widen(
            &mut open,
            &mut rows.len(),
            self.folded(&rows).into_iter().find(on_best_line).as_slice(),
        ) {
            rows = listed(&open);
        }
        let (mut count, mut failures) = (rows.len(), 0);
        for row in self.folded(&rows) {
            failures += usize::from(!widen(&mut open, &mut count, &[row]));
            if failures == MOST_FAILURES {
                break;
            }
        }
        listed(&open)
    }

    /// Those of `rows` that are folded, but not by the user. A stable sort puts the shallowest
    /// first, and keeps each ply in reading order: O(n log n) time and O(n) space.
    fn folded<'r, 'a, G: Labelled>(&self, rows: &'r [TreeRow<'a, G>]) -> Vec<&'r TreeRow<'a, G>> {
        let folded = (0..rows.len()).filter(|&at| is_folded(rows, at)).map(|at| &rows[at]);
        let mut folded: Vec<_> =
            folded.filter(|row| !self.chosen.contains_key(&row.path)).collect();
        folded.sort_by_key(|row| row.path.len());
        folded
    }
}
