//! Which nodes are on show: those that the user opened, and as many more as there is room for.

use std::collections::{HashMap, HashSet};

use plyboard::Tree;
use ratatui::layout::Size;

use crate::lesson::labels::Labelled;
use crate::lesson::picture::{Picture, Spacing};
use crate::lesson::walk::{self, Path, Row};

/// The most nodes that "expand all" shows.
const MOST_EXPANDED: usize = 1500;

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
    pub fn needed<G: Labelled>(self, rows: &[Row<G>]) -> (usize, usize) {
        match self.view {
            View::Outline => (0, rows.len()),
            View::Drawn => {
                let picture = Picture::new(rows, Spacing::tight(self.ascii));
                (picture.width, picture.height())
            }
        }
    }
}

impl Folds {
    /// The rows to show, with `selected` among them. They change only when it would not be.
    pub fn rows<'a, G: Labelled>(
        &self,
        tree: &'a Tree<G>,
        selected: &[usize],
        room: Room,
    ) -> Vec<Row<'a, G>> {
        let usual = self.filled(tree, &[], room);
        match selected.split_last() {
            Some((_, parent)) if usual.iter().all(|row| row.path != selected) => {
                self.filled(tree, parent, room)
            }
            _ => usual,
        }
    }

    /// The rows with the way down to `focus` open. Then whole plies are opened while they fit,
    /// then the best line, and then single nodes.
    ///
    /// Greed is enough, as any readable choice will do. Each of t tries lays out the n rows again:
    /// O(t n d) time and O(n d) space, with t and n bounded by the room and not by the tree.
    fn filled<'a, G: Labelled>(
        &self,
        tree: &'a Tree<G>,
        focus: &[usize],
        room: Room,
    ) -> Vec<Row<'a, G>> {
        const MOST_FAILURES: usize = 6;
        let listed = |open: &HashSet<Path>| {
            walk::rows(tree, |path| {
                focus.starts_with(path) && !focus.is_empty()
                    || self.chosen.get(path).copied().unwrap_or_else(|| open.contains(path))
            })
        };
        let mut open = HashSet::from([Path::new()]);
        let (width, height) = room.needed(&listed(&open));
        let most = (width.max(room.size.width.into()), height.max(room.size.height.into()));
        let fits = |rows: &[Row<G>]| {
            rows.len() <= MOST_EXPANDED
                && (self.is_all_open || {
                    let (width, height) = room.needed(rows);
                    width <= most.0 && height <= most.1
                })
        };
        let closed = |open: &HashSet<Path>| -> Vec<Path> {
            let branches = listed(open).into_iter().filter(|row| row.node.children().len() > 0);
            branches.map(|row| row.path).filter(|path| !open.contains(path)).collect()
        };
        let widen = |open: &mut HashSet<Path>, more: Vec<Path>| {
            let wider: HashSet<_> = open.iter().cloned().chain(more).collect();
            let is_kept = wider.len() > open.len() && fits(&listed(&wider));
            if is_kept {
                *open = wider;
            }
            is_kept
        };
        let mut is_growing = true;
        while is_growing {
            let ply = closed(&open);
            is_growing = widen(&mut open, ply);
        }
        for path in walk::prefixes(&walk::best_line(tree)) {
            widen(&mut open, vec![path]);
        }
        let mut rest = closed(&open);
        rest.sort_by_key(Vec::len);
        let mut failures = 0;
        for path in rest {
            failures += usize::from(!widen(&mut open, vec![path]));
            if failures == MOST_FAILURES {
                break;
            }
        }
        listed(&open)
    }
}
