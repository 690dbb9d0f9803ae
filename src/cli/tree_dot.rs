//! A search tree as Graphviz source.

use std::io::{self, Write};

use plyboard::{Node, Side, Tree};

use super::output::Output;
use super::tree_text::{Sheet, marked};
use crate::lesson::labels::{Labelled, by_turn, symbol, written};
use crate::text::grouped;

/// The most nodes side by side that can be read on a page.
const WIDEST: u64 = 40;

/// Prints the tree with a legend: boxes maximise, ovals minimise, and pruned moves are dashed.
pub fn print<G: Labelled>(tree: &Tree<G>, sheet: Sheet, out: &mut Output) -> io::Result<()> {
    let root = tree.root();
    let [first, second] = Side::BOTH.map(|side| root.position().side_text(side));
    let more = match (sheet, tree.settings().pruning()) {
        (Sheet::Exercise, _) => "",
        (Sheet::Key, false) => "    green: the best line",
        (Sheet::Key, true) => {
            "    = exact    ≤ ≥ bounds    ✗ cut\\nα and β: as the node was entered    green: the best line"
        }
    };
    writeln!(out, "digraph search {{\n  ordering=out;\n  fontname=Helvetica;")?;
    writeln!(out, "  label=\"\\n▲ {first} maximises    ▼ {second} minimises{more}\";")?;
    writeln!(out, "  node [fontname=Helvetica];\n  edge [fontname=Helvetica];")?;
    let width = print_node(tree, &root, sheet, sheet == Sheet::Key, &mut 0, out)?;
    writeln!(out, "}}")?;
    if width > WIDEST {
        out.warn(&format!(
            "warning: this drawing is {} nodes wide, too wide to read on a page; about {WIDEST} fit",
            grouped(width)
        ));
    }
    Ok(())
}

/// Prints `node` and everything below it, numbering the nodes from `next`. Returns how many of
/// them have no children.
fn print_node<G: Labelled>(
    tree: &Tree<G>,
    node: &Node<G>,
    sheet: Sheet,
    on_best_line: bool,
    next: &mut usize,
    out: &mut Output,
) -> io::Result<u64> {
    let style = |node: &Node<G>, is_best| match node.value() {
        None => ", style=dashed, color=gray50, fontcolor=gray50",
        Some(_) if is_best => ", penwidth=3, color=forestgreen",
        Some(_) => "",
    };
    let id = *next;
    *next += 1;
    let name = (G::IS_BARE && id == 0).then_some(G::ROOT);
    let mark = node.value().map_or(Some("✗"), |_| symbol(node));
    let value = sheet.value(node);
    let words: Vec<_> = name.into_iter().chain(mark).chain([&*value]).collect();
    let window = sheet.window(tree, node).map_or(String::new(), |window| format!("\\n{window}"));
    let (label, shape) = (words.join(" ") + &window, by_turn(node, "box", "oval"));
    writeln!(out, "  n{id} [label=\"{label}\", shape={shape}{}];", style(node, on_best_line))?;
    let mut width = 0;
    for (child, is_best) in marked(node, on_best_line) {
        let mv = written(&child).unwrap_or_default();
        writeln!(out, "  n{id} -> n{next} [label=\" {mv}\"{}];", style(&child, is_best))?;
        width += print_node(tree, &child, sheet, is_best, next, out)?;
    }
    Ok(width.max(1))
}
