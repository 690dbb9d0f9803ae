//! Drawing a worksheet's tree as SVG, with a box for each node. All lengths are in millimetres.

use plyboard::{Node, Tree};

use crate::classroom::labels::{Labelled, alpha_text, beta_text, mover, name, symbol, value_text};
use crate::classroom::tree_position::TreePosition;
use crate::classroom::walk::{self, all_rows};

/// The size of the whole drawing.
const WIDTH: f32 = 255.0;
const HEIGHT: f32 = 132.0;
/// The height that is kept for the leaves, at the foot of the drawing.
const LEAVES_HEIGHT: f32 = 16.0;
/// The longest side of the box of a branch.
const LARGEST_BOX: f32 = 24.0;
/// Leaves that have less width each than this are crowded, and take turns in two rows.
const CROWDED_WIDTH: f32 = 6.5;
/// How far the second row of crowded leaves is below the first.
const SECOND_ROW_OFFSET: f32 = 7.0;

/// Where the box of a node is.
#[derive(Clone, Copy)]
struct NodeBox {
    centre: f32,
    top: f32,
    width: f32,
    height: f32,
    /// How far the box is below the top of its ply.
    offset: f32,
}

impl NodeBox {
    /// The box of node number `index`, from the left, of the `count` nodes at `ply` in a tree of this
    /// `depth`. Every ply of a worksheet's tree is full, so its nodes share the width equally.
    fn new(ply: usize, index: usize, count: usize, depth: usize) -> NodeBox {
        let ply_height = (HEIGHT - LEAVES_HEIGHT) / depth as f32;
        let share = WIDTH / count as f32;
        let centre = (index as f32 + 0.5) * share;
        let top = ply as f32 * ply_height + 1.0;
        let widest = share - 1.0;
        if ply < depth {
            let width = widest.min(LARGEST_BOX);
            let height = (ply_height * 0.72).min(LARGEST_BOX);
            NodeBox { centre, top, width, height, offset: 0.0 }
        } else if share >= CROWDED_WIDTH {
            NodeBox { centre, top, width: widest.min(9.0), height: 7.0, offset: 0.0 }
        } else {
            let offset = if index % 2 == 1 { SECOND_ROW_OFFSET } else { 0.0 };
            NodeBox { centre, top: top + offset, width: 4.8, height: 5.0, offset }
        }
    }

    /// Where the left side of this box is.
    fn left(self) -> f32 {
        self.centre - self.width / 2.0
    }

    /// Where the bottom of this box is.
    fn bottom(self) -> f32 {
        self.top + self.height
    }
}

/// The tree at `root` as SVG. It is filled in from the `key` if there is one, and otherwise has blanks.
pub fn drawing(root: TreePosition, key: Option<&Tree<TreePosition>>) -> String {
    let whole = root.searched(false);
    let depth = usize::from(whole.settings().depth());
    let mut nodes_in_ply = vec![0; depth + 1];
    for row in all_rows(&whole) {
        nodes_in_ply[row.path.len()] += 1;
    }

    let mut elements = String::new();
    let mut drawn_in_ply = vec![0; depth + 1];
    // The boxes on the way from the root to the node that is being drawn.
    let mut ancestors: Vec<NodeBox> = Vec::new();
    for row in all_rows(&whole) {
        let ply = row.path.len();
        let place = NodeBox::new(ply, drawn_in_ply[ply], nodes_in_ply[ply], depth);
        drawn_in_ply[ply] += 1;
        ancestors.truncate(ply);

        let solved = key.map(|key| walk::node_at(key, &row.path));
        elements += &draw_node(&row.node, solved.as_ref(), place, ancestors.last().copied());
        elements.push('\n');
        ancestors.push(place);
    }
    let label = format!("A game tree with {} to move", mover(&whole.root()));
    format!(
        "<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" stroke-width=\"0.25\" role=\"img\" aria-label=\"{label}\">\n{elements}</svg>"
    )
}

/// The SVG of `node` in the box at `place`, with the edge from any `parent`. On a key, `solved` is
/// the same node in the search's tree, or the pruned node above it.
fn draw_node(
    node: &Node<TreePosition>,
    solved: Option<&Node<TreePosition>>,
    place: NodeBox,
    parent: Option<NodeBox>,
) -> String {
    let is_cut = solved.is_some_and(|solved| solved.value().is_none());
    let pen = if is_cut { r##"stroke="#888" stroke-dasharray="1""## } else { r##"stroke="#000""## };
    let ink = if is_cut { "#777" } else { "#000" };

    let mut svg = String::new();
    if let Some(parent) = parent {
        svg += &edge(parent, place, pen);
    }
    svg += &rectangle(place, pen);
    if node.is_leaf() {
        svg += &leaf_text(node, place, ink);
        if is_cut {
            svg += &strike_out(place);
        }
    } else {
        svg += &branch_text(&branch_lines(node, solved), solved.is_none(), place, ink);
    }
    svg
}

/// The lines of text in the box of the branch `node`: its name, and then α, β and its value v. Those
/// are filled in only if the node is `solved`.
fn branch_lines(node: &Node<TreePosition>, solved: Option<&Node<TreePosition>>) -> Vec<String> {
    let title = format!("{} {}", symbol(node).unwrap_or_default(), name(node));
    let Some(solved) = solved else { return vec![title, "α".into(), "β".into(), "v".into()] };
    if solved.value().is_none() {
        return vec![title, "cut".into()];
    }
    let alpha = format!("α {}", alpha_text(solved, 0));
    let beta = format!("β {}", beta_text(solved, 0));
    let value = format!("v {}", value_text(solved));
    vec![title, alpha, beta, value]
}

/// The SVG of the `lines` in a branch's box at `place`. If it `has_blanks`, each line after the first
/// stands at the left, with a rule to write on.
fn branch_text(lines: &[String], has_blanks: bool, place: NodeBox, ink: &str) -> String {
    // A box holds four lines and a small margin.
    let line_height = place.height / 4.2;
    let font_size = (line_height * 0.7).min(place.width / 3.6);
    let mut svg = String::new();
    for (index, line) in lines.iter().enumerate() {
        let baseline = place.top + line_height * (index as f32 + 0.5) + font_size * 0.4;
        if has_blanks && index > 0 {
            let letter_centre = place.left() + font_size * 0.6;
            let rule_start = place.left() + font_size * 1.2;
            let rule_end = place.left() + place.width - 1.0;
            svg += &text(line, letter_centre, baseline, font_size, ink);
            svg += &format!(
                r##"<path d="M{rule_start:.1} {baseline:.1}H{rule_end:.1}" stroke="#999"/>"##
            );
        } else {
            svg += &text(line, place.centre, baseline, font_size, ink);
        }
    }
    svg
}

/// The SVG of the score of `leaf`, in the middle of its box at `place`.
fn leaf_text(leaf: &Node<TreePosition>, place: NodeBox, ink: &str) -> String {
    let Some((score, _)) = leaf.value() else { return String::new() };
    let font_size = (place.height * 0.7).min(4.2);
    let baseline = place.top + place.height * 0.5 + font_size * 0.4;
    text(&TreePosition::score_text(score), place.centre, baseline, font_size, ink)
}

/// The SVG of some `words`, centred on `x` and standing on `baseline`.
fn text(words: &str, x: f32, baseline: f32, font_size: f32, ink: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{font_size:.1}" fill="{ink}">{words}</text>"#
    )
}

/// The SVG of the edge from the box of a `parent` to that of its `child`. It slants to the top of the
/// child's ply, and goes straight down from there to a leaf of the second row.
fn edge(parent: NodeBox, child: NodeBox, pen: &str) -> String {
    let start = format!("{:.1} {:.1}", parent.centre, parent.bottom());
    let bend = format!("{:.1} {:.1}", child.centre, child.top - child.offset);
    format!(r#"<path d="M{start}L{bend}v{}" fill="none" {pen}/>"#, child.offset)
}

/// The SVG of the outline of the box at `place`.
fn rectangle(place: NodeBox, pen: &str) -> String {
    let NodeBox { top, width, height, .. } = place;
    let left = place.left();
    format!(
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="1" fill="none" {pen}/>"#
    )
}

/// The SVG of a line through the box at `place`, from its bottom left to its top right.
fn strike_out(place: NodeBox) -> String {
    let NodeBox { width, height, .. } = place;
    let start = format!("{:.1} {:.1}", place.left(), place.bottom());
    format!(r##"<path d="M{start}l{width:.1} -{height:.1}" stroke="#000"/>"##)
}
