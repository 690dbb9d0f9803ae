//! The room that each node needs in a picture.

use plyboard::Node;
use textwrap::core::display_width;

use super::look::Look;
use crate::classroom::labels::{Labelled, written_move};
use crate::classroom::walk::{Stage, TreeRow};
use crate::text;

/// The most children of a node whose scores are tried, to find its widest look.
const MOST_MEASURED: usize = 8;

/// What a picture needs to know of a node in order to place it, whatever its look.
#[derive(Default)]
pub struct Figure {
    /// How many plies below the root the node is.
    pub ply: usize,
    /// The text that stands before the node's look, such as its name.
    pub prefix: String,
    /// The move to write above the node.
    pub caption: Option<String>,
    /// The columns that the node takes at its widest, with its prefix.
    pub width: usize,
    /// Whether the node is as deep as the search went.
    pub is_deepest: bool,
    /// Whether the node has children that are not drawn.
    pub is_folded: bool,
}

impl Figure {
    /// The whole text of this figure's node when it has this `look`, kept to `ascii` if that is asked for.
    pub(super) fn text(&self, look: &Look, ascii: bool) -> String {
        let whole = format!("{}{}", self.prefix, look.text);
        if ascii { text::ascii(&whole) } else { whole }
    }
}

/// The figures of `rows`, each wide enough for the looks that its node has during the search.
pub fn figures<G: Labelled>(rows: &[TreeRow<G>], ascii: bool) -> Vec<Figure> {
    rows.iter().map(|row| figure(row, ascii)).collect()
}

/// The figure of one `row`.
fn figure<G: Labelled>(row: &TreeRow<G>, ascii: bool) -> Figure {
    let node = &row.node;
    let mut figure = Figure {
        ply: row.path.len(),
        prefix: node.position().own_name().map_or(String::new(), |name| format!("{name} ")),
        caption: if G::IS_BARE { None } else { written_move(node) },
        width: 1,
        is_deepest: row.is_deepest,
        is_folded: row.is_folded,
    };
    for look in looks_during_search(node) {
        figure.width = figure.width.max(display_width(&figure.text(&look, ascii)));
    }
    // A spare column keeps a branch apart from its neighbour, and holds the ✗ of a bare leaf.
    if G::IS_BARE || !node.is_leaf() {
        figure.width += 1;
    }
    figure
}

/// The looks that `node` has after each of its first few children, and once it is finished.
fn looks_during_search<G: Labelled>(node: &Node<G>) -> Vec<Look> {
    let mut looks = Vec::new();
    for done in 1..=node.children().len().min(MOST_MEASURED) {
        looks.push(Look::of(node, Stage::Open(done), true));
    }
    looks.push(Look::of(node, Stage::Done, true));
    looks
}
