//! Which nodes are on show: those that the user opened, and as many more as there is room for.

use std::collections::HashMap;

use plyboard::Tree;
use ratatui::layout::Size;

use crate::lesson::labels::Labelled;
use crate::lesson::picture::{Picture, figures};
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

/// Where and how a tree is shown.
#[derive(Clone, Copy)]
pub struct Room {
    pub view: View,
    pub size: Size,
    pub ascii: bool,
    /// Whether to open nodes whatever the size, up to [`MOST_ROWS`].
    pub is_all_open: bool,
}

/// The nodes that the user folded or unfolded, and whether each is open.
pub type Folds = HashMap<Path, bool>;

/// The root and the children of every open node; of too many children, those nearest to `near`.
pub fn rows_near<'a, G: Labelled>(
    tree: &'a Tree<G>,
    near: &[usize],
    is_open: impl Fn(&Path) -> bool,
) -> Vec<TreeRow<'a, G>> {
    // On a very deep way down, the plies share the rows.
    let most = MOST_SIBLINGS.min(MOST_ROWS / near.len().max(1));
    let nearest = |path: &Path, count: usize| {
        let middle = match near.strip_prefix(&path[..]) {
            Some([child, ..]) => *child,
            _ if path[..] < *near => count,
            _ => 0,
        };
        let first = first_shown(middle, count, most as u16);
        if count > 0 && is_open(path) { first..count.min(first + most) } else { 0..0 }
    };
    walk::rows(tree, nearest).collect()
}

/// The rows around `near` that `open` asks for. Then whole plies are opened while they fit the
/// `room`, then the best line, and then single nodes, the shallowest first.
///
/// Greed is enough, as any readable choice will do. Each of t tries lays out the n rows again:
/// O(t n d) time and O(n d) space, with t and n bounded by the room and not by the tree.
/// "Expand all" has no room to keep to, so its tries only count rows.
pub fn filled<'a, G: Labelled>(
    tree: &'a Tree<G>,
    mut open: Folds,
    near: &[usize],
    room: Room,
) -> Vec<TreeRow<'a, G>> {
    const MOST_FAILURES: usize = 6;
    let listed = |open: &Folds| rows_near(tree, near, |path| open.get(path) == Some(&true));
    let folded = |open: &Folds| -> Vec<_> {
        let rows = listed(open).into_iter();
        rows.filter(|row| row.is_folded && !open.contains_key(&row.path)).collect()
    };
    let needed = |rows: &[TreeRow<G>]| {
        let figures = (room.view == View::Drawn).then(|| figures(rows, room.ascii));
        let picture = figures.as_ref().map(|figures| Picture::tight(figures, room.ascii));
        picture.map_or((0, rows.len()), |picture| (picture.width, picture.height()))
    };
    open.entry(Path::new()).or_insert(true);
    let asked = listed(&open);
    let (least, Size { width, height }, mut count) = (needed(&asked), room.size, asked.len());
    let fits = |(x, y)| x <= least.0.max(width.into()) && y <= least.1.max(height.into());
    let mut widen = |open: &mut Folds, more: &[TreeRow<G>]| {
        let children = more.iter().map(|row| row.node.children().len().min(MOST_SIBLINGS));
        let wider = count + children.sum::<usize>();
        open.extend(more.iter().map(|row| (row.path.clone(), true)));
        let is_allowed = count < wider && wider <= MOST_ROWS;
        let is_kept = is_allowed && (room.is_all_open || fits(needed(&listed(open))));
        match is_kept {
            true => count = wider,
            false => more.iter().for_each(|row| _ = open.remove(&row.path)),
        }
        is_kept
    };
    // In a bare tree the best line is an answer, which the folds must not give away.
    let (mut rest, best) =
        (folded(&open), if G::IS_BARE { Path::new() } else { walk::best_line(tree) });
    while widen(&mut open, &rest) {
        rest = folded(&open);
    }
    while let Some(at) = rest.iter().position(|row| best.starts_with(&row.path))
        && widen(&mut open, &rest[at..=at])
    {
        rest = folded(&open);
    }
    // A stable sort, in O(n log n) time, keeps each ply in reading order.
    rest.sort_by_key(|row| row.path.len());
    let mut failures = 0;
    for row in rest.chunks(1) {
        failures += usize::from(failures < MOST_FAILURES && !widen(&mut open, row));
    }
    listed(&open)
}
