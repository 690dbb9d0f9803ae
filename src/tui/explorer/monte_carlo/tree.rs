//! The drawing of a Monte Carlo search's tree: which nodes are in it, and how each one looks.

use plyboard::Side;
use ratatui::layout::{Rect, Size};

use super::stepper::Stepper;
use crate::classroom::picture::{Figure, Look, Picture, Tone};
use crate::rules::Playable;
use crate::tui::canvas::Canvas;
use crate::tui::explorer::drawing;
use crate::tui::explorer::marks::Marks;

/// The most plies that are opened without being asked for.
const MOST_PLIES: usize = 6;
/// The columns kept for a node's text, as for `▲9×0.50`, so that the tree stays still as that grows.
const LEAST_TEXT_WIDTH: usize = 7;

/// A node of the drawing.
pub struct ListedNode<G: Playable> {
    /// The moves from the root to the node.
    pub moves: Vec<G::Move>,
    position: G,
    /// Whether it has children that are not in the drawing.
    is_folded: bool,
}

/// The nodes of as many whole plies as fit in `room`, and at least of one.
///
/// There are only a few depths, so each is tried in turn. The time and space are those of listing and
/// laying out the n nodes at the last depth d: O(n d).
pub fn nodes_that_fit<G: Playable>(stepper: &Stepper<G>, room: Size) -> Vec<ListedNode<G>> {
    let mut nodes = nodes_down_to(stepper, 1);
    for plies in 2..=MOST_PLIES {
        let deeper = nodes_down_to(stepper, plies);
        let figures = figures_of(stepper, &deeper);
        let picture = Picture::tight(&figures, false);
        if picture.width > room.width.into() || picture.height() > room.height.into() {
            break;
        }
        nodes = deeper;
    }
    nodes
}

/// The nodes of the top so many `plies`, and the children of every node above the selected one.
///
/// The walk is depth first, since a picture needs each node just before its descendants: O(n d) time
/// and space for n nodes at depth d.
fn nodes_down_to<G: Playable>(stepper: &Stepper<G>, plies: usize) -> Vec<ListedNode<G>> {
    let selected = &stepper.selected;
    let mut nodes = Vec::new();
    let mut stack = vec![(Vec::new(), stepper.start)];
    while let Some((moves, position)) = stack.pop() {
        let is_above_selected = moves.len() < selected.len() && selected.starts_with(&moves);
        let is_open = moves.len() < plies || is_above_selected;
        let moves_to_children = stepper.moves_to_children(&moves);
        if is_open {
            // The last child goes on the stack first, so that the first child comes off it first.
            for &mv in moves_to_children.iter().rev() {
                let mut child_moves = moves.clone();
                child_moves.push(mv);
                stack.push((child_moves, position.play(mv)));
            }
        }
        let is_folded = !is_open && !moves_to_children.is_empty();
        nodes.push(ListedNode { moves, position, is_folded });
    }
    nodes
}

/// Draws the tree of these `nodes` in `area`.
pub fn draw<G: Playable>(
    stepper: &Stepper<G>,
    nodes: &[ListedNode<G>],
    area: Rect,
    canvas: &mut Canvas,
) {
    let mut marks = Marks::default();
    for (index, node) in nodes.iter().enumerate() {
        marks.looks.push(Some(Look { text: text_of(stepper, node), tone: tone_of(stepper, node) }));
        if node.moves == stepper.selected {
            marks.selected = Some(index);
        }
    }
    drawing::draw(&figures_of(stepper, nodes), &marks, area, canvas);
}

/// The room that each of `nodes` needs in a picture.
fn figures_of<G: Playable>(stepper: &Stepper<G>, nodes: &[ListedNode<G>]) -> Vec<Figure> {
    let mut figures = Vec::new();
    for node in nodes {
        let text_width = text_of(stepper, node).chars().count().max(LEAST_TEXT_WIDTH);
        figures.push(Figure {
            ply: node.moves.len(),
            caption: node.moves.last().map(|&mv| node.position.write_move(mv)),
            // A spare column keeps the node apart from its neighbour.
            width: text_width + 1,
            is_folded: node.is_folded,
            ..Figure::default()
        });
    }
    figures
}

/// The text of `node`: a symbol for the side to move, and then its visits and its mean.
fn text_of<G: Playable>(stepper: &Stepper<G>, node: &ListedNode<G>) -> String {
    let symbol = if node.position.outcome().is_some() {
        ""
    } else if node.position.turn() == Side::First {
        "▲"
    } else {
        "▼"
    };
    match stepper.visited_node(&node.moves) {
        Some(visited) => format!("{symbol}{}×{:.2}", visited.visits(), visited.mean()),
        None => format!("{symbol}new"),
    }
}

/// The tone of `node`. The path of the playout on show stands out, or if there is none, the root and
/// the move that would be played.
fn tone_of<G: Playable>(stepper: &Stepper<G>, node: &ListedNode<G>) -> Tone {
    if let Some(path) = stepper.playout_path() {
        return if path.starts_with(&node.moves) { Tone::Open } else { Tone::Done };
    }
    match node.moves[..] {
        [] => Tone::Best,
        [mv] if Some(mv) == stepper.search.best_move() => Tone::Best,
        _ => Tone::Done,
    }
}
