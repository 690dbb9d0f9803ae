//! What is said about the selected node.

use plyboard::{Evaluator, Node, Tree, Weights};
use ratatui::text::Line;

use super::focus::Focus;
use crate::lesson::explain;
use crate::lesson::labels::{Labelled, by_turn, mover, name, symbol, window_text};
use crate::lesson::walk::{self, Stage};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::theme::{PLAIN, STRONG};

/// The window of `node` at `stage`: as it stands while the node is open, and as it began once it
/// is done. Plain minimax has none.
pub fn window<G: Labelled>(tree: &Tree<G>, node: &Node<G>, stage: Stage) -> Option<String> {
    let done = match stage {
        Stage::Waiting => return None,
        Stage::Open(done) => done,
        Stage::Done => 0,
    };
    (tree.settings().pruning() && node.value().is_some()).then(|| window_text(node, done))
}

/// A heading that names the selected node and its mover, and the sentences about it, `width` wide.
pub fn lines<G: Labelled>(
    tree: &Tree<G>,
    focus: &Focus,
    weights: &Weights<G>,
    width: u16,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let (node, stage) = (walk::node_at(tree, &focus.selected), focus.stage(&focus.selected));
    let turn = match symbol(&node) {
        None => if G::IS_BARE { "a leaf" } else { "game over" }.into(),
        Some(symbol) if G::IS_BARE => format!("{symbol} {} to move", mover(&node)),
        Some(symbol) => {
            format!("{symbol} {} ({}) to move", mover(&node), by_turn(&node, "MAX", "MIN"))
        }
    };
    let heading = format!("{}: {turn}", name(&node));
    let entered = window(tree, &node, stage)
        .filter(|_| stage == Stage::Done && !node.is_leaf() && !focus.selected.is_empty());
    let entered = entered.map(|_| format!(" It was entered{}.", explain::with_window(&node)));
    let step = focus.step.as_ref().filter(|step| step.path == focus.selected);
    let text = match step {
        Some(step) => explain::step(tree, step),
        None => {
            explain::node(tree, &focus.selected, stage)
                + &entered.or_else(|| terms(&node, stage, weights)).unwrap_or_default()
        }
    };
    // A formula stays on one line: while wrapping, its spaces are characters that no sentence has.
    let glue = |text: String, sign| text.replace(&format!(" {sign} "), &format!("~{sign}~"));
    let text = ["=", "≥", ">="].into_iter().fold(canvas.allowed(&text), glue);
    let lines = wrapped(&text, width, PLAIN)
        .into_iter()
        .map(|line| Line::from(line.to_string().replace('~', " ")));
    wrapped(&canvas.allowed(&heading), width, STRONG).into_iter().chain(lines).collect()
}

/// The parts of the score of `node`, if that is an estimate.
fn terms<G: Labelled>(node: &Node<G>, stage: Stage, weights: &Weights<G>) -> Option<String> {
    let (score, _) = node
        .value()
        .filter(|_| stage == Stage::Done && node.is_leaf() && node.outcome().is_none())?;
    let noise = Some(("noise", score - weights.score(node.position())))
        .filter(|(_, noise)| noise.points() != 0);
    let terms = weights.terms(node.position()).into_iter().chain(noise);
    let terms: Vec<_> = terms.map(|(name, score)| format!("{name}~{score}")).collect();
    Some(format!(" That is {}.", terms.join(", ")))
}
