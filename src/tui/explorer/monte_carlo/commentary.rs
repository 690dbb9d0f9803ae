//! The sentences under a Monte Carlo search's tree.

use plyboard::{MonteCarlo, MonteCarloNode};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::stepper::Stepper;
use crate::classroom::playouts::{bounds, ranked};
use crate::rules::Playable;
use crate::text::{counted, with_commas};
use crate::tui::board::Scene;
use crate::tui::canvas::Canvas;
use crate::tui::style::{BAD, GOOD, PLAIN, STRONG};

/// What is said of a node with no visits.
const UNVISITED: &str = "No playout has come through here yet. A playout has four stages: select, expand, simulate and back up.";

/// Some sentences under a heading.
struct Comment {
    heading: String,
    text: String,
}

/// A heading and some sentences, wrapped to `width`. They are about the phase on show if its node is
/// selected, and otherwise about the selected node, whose board is `scene`.
pub fn lines<G: Playable>(
    stepper: &Stepper<G>,
    scene: &Scene<G>,
    width: u16,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let comment = comment_on_phase(stepper).unwrap_or_else(|| comment_on_node(stepper, scene));
    let mut lines = canvas.wrapped(&comment.heading, width, STRONG);
    lines.extend(canvas.wrapped(&comment.text, width, PLAIN));
    lines
}

/// What happens in the phase on show, if the node that it has reached is selected.
fn comment_on_phase<G: Playable>(stepper: &Stepper<G>) -> Option<Comment> {
    let (walkthrough, phase) = stepper.selected_phase()?;
    let (phase_name, text) = walkthrough.told(phase);
    let number = with_commas(stepper.search.root().visits().into());
    Some(Comment { heading: format!("Playout {number}: {phase_name}"), text })
}

/// The visits and the mean of the selected node, whose board is `scene`, and how a playout would go
/// on from there.
fn comment_on_node<G: Playable>(stepper: &Stepper<G>, scene: &Scene<G>) -> Comment {
    let name = match scene.last {
        Some((before, mv)) => before.name_move(mv),
        None => "root".into(),
    };
    let Some(node) = stepper.visited_node(&stepper.selected) else {
        return Comment { heading: name, text: UNVISITED.into() };
    };
    // A mean is for the side that moved to the node. At the root it is for the side to move.
    let side = match scene.last {
        Some((before, _)) => before.mover(),
        None => scene.position.mover(),
    };
    let visits = counted(node.visits(), "visit");
    Comment {
        heading: format!("{name}: {visits}, mean {:.2} for {side}", node.mean()),
        text: next_choice(&scene.position, node),
    }
}

/// A sentence on how the next playout that comes to `node`, at `position`, will choose its move.
fn next_choice<G: Playable>(position: &G, node: &MonteCarloNode<G::Move>) -> String {
    let mover = position.mover();
    let untried = position.legal_moves().len() - node.children().len();
    if untried > 0 {
        format!("{mover} has {} still to try here.", counted(untried, "move"))
    } else if node.children().is_empty() {
        "The game is over.".into()
    } else {
        let sums = bounds(position, node).join(", ");
        format!("{mover} next takes the move with the highest mean + bonus (UCB): {sums}.")
    }
}

/// Names the move that leads in visits, if one does. If the solver knows the `right_moves`, it also
/// says whether that move is one of them.
pub fn draw_most_visited<G: Playable>(
    stepper: &Stepper<G>,
    right_moves: Option<&[G::Move]>,
    area: Rect,
    canvas: &mut Canvas,
) {
    let Some(mv) = clear_leader(stepper.search_on_show()) else { return };
    let (verdict, style) = match right_moves {
        Some(right_moves) if right_moves.contains(&mv) => {
            (" The solver proves it a best move.", GOOD)
        }
        Some(_) => (" The solver proves it a mistake.", BAD),
        None => ("", PLAIN),
    };
    let text = format!("Most visited: {}.{verdict}", stepper.start.name_move(mv));
    canvas.paragraph(area, &text, style);
}

/// The most visited move of `search`, if it has a rival and is ahead of that.
fn clear_leader<G: Playable>(search: &MonteCarlo<G>) -> Option<G::Move> {
    let [(mv, first), (_, second), ..] = ranked(search.root())[..] else { return None };
    if first.visits() > second.visits() { Some(mv) } else { None }
}
