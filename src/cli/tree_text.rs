//! A search tree as indented text, as Graphviz source and as JSON.

use std::io::{self, Write};

use plyboard::{Bound, Node, Side, Tree};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::output::Output;
use crate::play::games::Playable;
use crate::play::value::bounded;

/// The move that leads to `node`. Writing a move needs only the rules, which every position has.
fn move_text<G: Playable>(node: &Node<G>) -> Option<String> {
    node.last_move().map(|mv| node.position().write_move(mv))
}

/// Each child of `node`, and whether it continues the best line, given whether `node` is on it.
fn marked<'a, G: Playable>(
    node: &Node<'a, G>,
    on_best_line: bool,
) -> impl ExactSizeIterator<Item = (Node<'a, G>, bool)> {
    let best = node.best_child().filter(|_| on_best_line).and_then(|child| child.last_move());
    node.children().map(move |child| (child, child.last_move() == best))
}

/// Prints the tree with one node to a line.
pub fn indented<G: Playable>(tree: &Tree<G>, out: &mut Output) -> io::Result<()> {
    let root = tree.root();
    let [first, second] = Side::BOTH.map(|side| root.position().side_name(side));
    writeln!(
        out,
        "\n{first} maximises and {second} minimises. = is exact, ≤ and ≥ are bounds, * marks the best line.\n"
    )?;
    writeln!(out, "root {}", bounded(root.value()))?;
    branches(&root, "", true, out)
}

/// Prints everything below `node`, each line after `indent`.
fn branches<G: Playable>(
    node: &Node<G>,
    indent: &str,
    on_best_line: bool,
    out: &mut Output,
) -> io::Result<()> {
    let mover = node.position().side_name(node.position().turn());
    let mut children = marked(node, on_best_line);
    while let Some((child, is_best)) = children.next() {
        let (twig, trunk) =
            if children.len() == 0 { ("└─", "   ") } else { ("├─", "│  ") };
        let (mv, star) = (move_text(&child).unwrap_or_default(), if is_best { " *" } else { "" });
        writeln!(out, "{indent}{twig} {mover} {mv} {}{star}", bounded(child.value()))?;
        branches(&child, &format!("{indent}{trunk}"), is_best, out)?;
    }
    Ok(())
}

/// Prints the tree for Graphviz: boxes maximise, ovals minimise, and pruned moves are dashed.
pub fn dot<G: Playable>(tree: &Tree<G>, out: &mut Output) -> io::Result<()> {
    writeln!(
        out,
        "digraph search {{\n  ordering=out;\n  node [fontname=Helvetica];\n  edge [fontname=Helvetica];"
    )?;
    dot_node(&tree.root(), true, &mut 0, out)?;
    writeln!(out, "}}")
}

/// Prints `node` and everything below it, numbering the nodes from `next`.
fn dot_node<G: Playable>(
    node: &Node<G>,
    on_best_line: bool,
    next: &mut usize,
    out: &mut Output,
) -> io::Result<()> {
    let style = |node: &Node<G>, is_best| match node.value() {
        None => ", style=dashed, color=gray50, fontcolor=gray50",
        Some(_) if is_best => ", penwidth=3, color=forestgreen",
        Some(_) => "",
    };
    let id = *next;
    *next += 1;
    let shape = if node.position().turn() == Side::First { "box" } else { "oval" };
    writeln!(
        out,
        "  n{id} [label=\"{}\", shape={shape}{}];",
        bounded(node.value()),
        style(node, on_best_line)
    )?;
    for (child, is_best) in marked(node, on_best_line) {
        let mv = move_text(&child).unwrap_or_default();
        writeln!(out, "  n{id} -> n{next} [label=\" {mv}\"{}];", style(&child, is_best))?;
        dot_node(&child, is_best, next, out)?;
    }
    Ok(())
}

/// A node that writes itself as JSON, so that a large tree is never copied in memory.
pub struct JsonNode<'a, G: Playable>(pub Node<'a, G>);

impl<G: Playable> Serialize for JsonNode<'_, G> {
    /// Writes `move`, `score`, `bound` and `children`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (score, bound) = self.0.value().unzip();
        let bound = bound.map_or("pruned", |bound| match bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        });
        let mut fields = serializer.serialize_struct("Node", 4)?;
        fields.serialize_field("move", &move_text(&self.0))?;
        fields.serialize_field("score", &score.map(|score| score.points()))?;
        fields.serialize_field("bound", bound)?;
        fields.serialize_field("children", &self.0.children().map(JsonNode).collect::<Vec<_>>())?;
        fields.end()
    }
}
