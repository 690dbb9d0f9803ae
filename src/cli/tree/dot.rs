//! Printing a search tree in the DOT language, which Graphviz draws.

use std::io::{self, Write};

use plyboard::{Node, Side, Tree};

use super::printout::Printout;
use crate::classroom::labels::{Labelled, is_max, name, symbol, written_move};
use crate::classroom::walk::{all_rows, best_line};
use crate::cli::output::Output;
use crate::text::with_commas;

/// The most nodes side by side that can be read on a page.
const WIDEST: u64 = 40;
/// The attributes that are added to a pruned node and its edge.
const PRUNED_STYLE: &str = ", style=dashed, color=gray50, fontcolor=gray50";
/// The attributes that are added to the nodes and edges of the best line.
const BEST_STYLE: &str = ", penwidth=3, color=forestgreen";

/// Prints `tree` for Graphviz. MAX's nodes are boxes, MIN's are ovals, and pruned moves are dashed.
pub fn print<G: Labelled>(tree: &Tree<G>, printout: Printout, out: &mut Output) -> io::Result<()> {
    writeln!(out, "digraph search {{")?;
    writeln!(out, "  ordering=out;")?;
    writeln!(out, "  fontname=Helvetica;")?;
    writeln!(out, "  label=\"\\n{}\";", legend(tree, printout))?;
    writeln!(out, "  node [fontname=Helvetica];")?;
    writeln!(out, "  edge [fontname=Helvetica];")?;
    print_nodes(tree, printout, out)?;
    writeln!(out, "}}")?;

    let width = all_rows(tree).filter(|row| row.node.children().len() == 0).count() as u64;
    if width > WIDEST {
        let width = with_commas(width);
        out.warn(&format!(
            "warning: this drawing is {width} nodes wide, too wide to read on a page; about {WIDEST} fit"
        ));
    }
    Ok(())
}

/// The text under the drawing of `tree`, which says what its marks mean.
fn legend<G: Labelled>(tree: &Tree<G>, printout: Printout) -> String {
    let max = tree.root().position().side_text(Side::First);
    let min = tree.root().position().side_text(Side::Second);
    let mut legend = format!("▲ {max} maximises    ▼ {min} minimises");
    if printout == Printout::Key {
        if tree.settings().pruning() {
            legend += "    = exact    ≤ ≥ bounds    ✗ cut\\nα and β: as the node was entered";
        }
        legend += "    green: the best line";
    }
    legend
}

/// Prints each node of `tree`, with the edge that leads to it. The nodes are named n0, n1 and so on.
fn print_nodes<G: Labelled>(
    tree: &Tree<G>,
    printout: Printout,
    out: &mut Output,
) -> io::Result<()> {
    let best = best_line(tree);
    // The numbers of the nodes on the way from the root to the one that is being printed.
    let mut ancestors = Vec::new();
    for (number, row) in all_rows(tree).enumerate() {
        let node = &row.node;
        let style = if node.value().is_none() {
            PRUNED_STYLE
        } else if printout == Printout::Key && best.starts_with(&row.path) {
            BEST_STYLE
        } else {
            ""
        };
        ancestors.truncate(row.path.len());
        if let Some(parent) = ancestors.last()
            && let Some(mv) = written_move(node)
        {
            writeln!(out, "  n{parent} -> n{number} [label=\" {}\"{style}];", escaped(&mv))?;
        }
        ancestors.push(number);

        let label = node_label(tree, node, printout);
        let shape = if is_max(node) { "box" } else { "oval" };
        writeln!(out, "  n{number} [label=\"{label}\", shape={shape}{style}];")?;
    }
    Ok(())
}

/// The text inside a `node` of `tree`: its symbol and its value, over any window.
fn node_label<G: Labelled>(tree: &Tree<G>, node: &Node<G>, printout: Printout) -> String {
    let mut label = String::new();
    // Every other node of a bare tree has its name on the edge that leads to it.
    if G::IS_BARE && node.last_move().is_none() {
        label += &format!("{} ", escaped(&name(node)));
    }
    if node.value().is_none() {
        label += "✗ ";
    } else if let Some(symbol) = symbol(node) {
        label += &format!("{symbol} ");
    }
    label += &printout.value(node);
    if let Some(window) = printout.window(tree, node) {
        label += &format!("\\n{window}");
    }
    label
}

/// `text` with the escapes that make Graphviz show it as it is, inside a quoted label.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
