//! The sentences under the explorer's tree, which explain the selected node.

use plyboard::{Evaluator, Node, Weights};
use ratatui::text::Line;

use super::focus::Focus;
use crate::classroom::explain;
use crate::classroom::labels::Labelled;
use crate::classroom::walk::{self, Stage};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::style::{PLAIN, STRONG};

/// A space at which a line is never broken.
const NO_BREAK_SPACE: char = '\u{a0}';

/// A heading that names the selected node, and then the sentences about it, wrapped to `width`.
pub fn lines<G: Labelled>(
    focus: &Focus<G>,
    weights: &Weights<G>,
    width: u16,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let heading = explain::heading(&walk::node_at(&focus.drawn, &focus.selected));
    let text = canvas.allowed(&sentences(focus, weights));
    let mut lines = canvas.wrapped(&heading, width, STRONG);
    lines.extend(wrapped_keeping_formulas(&text, width));
    lines
}

/// The sentences about the step on show if its node is selected, or else about the selected node.
fn sentences<G: Labelled>(focus: &Focus<G>, weights: &Weights<G>) -> String {
    if let Some(step) = focus.selected_step() {
        return explain::step(&focus.tree, step);
    }
    let node = walk::node_at(&focus.tree, &focus.selected);
    let stage = focus.stage(&focus.selected);
    let text = explain::node(&focus.tree, &focus.selected, stage);
    let has_been_searched = stage == Stage::Done && node.value().is_some();
    if !has_been_searched {
        return text;
    }
    if let Some(terms) = terms_of_estimate(&node, weights) {
        return format!("{text} That is the sum of: {terms}.");
    }
    let is_root = focus.selected.is_empty();
    if focus.tree.settings().pruning() && !is_root && !node.is_leaf() {
        return format!("{text} The search came here{}.", explain::with_window(&node));
    }
    text
}

/// The terms that add up to the score of `node`, such as `men +100, kings 0`, if it is a leaf whose
/// score is an estimate.
fn terms_of_estimate<G: Labelled>(node: &Node<G>, weights: &Weights<G>) -> Option<String> {
    if !node.is_leaf() || node.outcome().is_some() {
        return None;
    }
    let (score, _) = node.value()?;
    let mut terms = weights.terms(node.position());
    // Some levels add a random number to each estimate.
    let noise = score - weights.score(node.position());
    if noise.points() != 0 {
        terms.push(("noise", noise));
    }
    let texts: Vec<String> =
        terms.iter().map(|(name, score)| format!("{name}{NO_BREAK_SPACE}{score}")).collect();
    Some(texts.join(", "))
}

/// `text` broken into lines of at most `width` cells, but never inside a formula such as `α = 3`.
fn wrapped_keeping_formulas(text: &str, width: u16) -> Vec<Line<'static>> {
    let mut text = text.to_string();
    for sign in ["=", "≥", ">="] {
        let unbreakable = format!("{NO_BREAK_SPACE}{sign}{NO_BREAK_SPACE}");
        text = text.replace(&format!(" {sign} "), &unbreakable);
    }
    let lines = wrapped(&text, width, PLAIN);
    lines.iter().map(|line| Line::from(line.to_string().replace(NO_BREAK_SPACE, " "))).collect()
}
