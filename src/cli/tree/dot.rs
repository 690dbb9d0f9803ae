//! A search tree as Graphviz source.

use std::io::{self, Write};

use plyboard::{Side, Tree};

use super::outline::Sheet;
use crate::cli::output::Output;
use crate::lesson::labels::{Labelled, by_turn, symbol, written};
use crate::lesson::walk::{TreeRow, all_rows, best_line};
use crate::text::grouped;

/// The most nodes side by side that can be read on a page.
const WIDEST: u64 = 40;

/// `text` as it has to stand in a quoted label, to be shown as it is.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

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
    // The numbers of the nodes on the way down to this one, and how many so far have no children.
    let (best, mut above, mut width) = (best_line(tree), Vec::new(), 0);
    for (id, TreeRow { path, node, .. }) in all_rows(tree).enumerate() {
        let style = match node.value() {
            None => ", style=dashed, color=gray50, fontcolor=gray50",
            _ if sheet == Sheet::Key && best.starts_with(&path) => {
                ", penwidth=3, color=forestgreen"
            }
            _ => "",
        };
        above.truncate(path.len());
        if let Some((parent, mv)) = above.last().zip(written(&node)) {
            writeln!(out, "  n{parent} -> n{id} [label=\" {}\"{style}];", escaped(&mv))?;
        }
        above.push(id);
        width += u64::from(node.children().len() == 0);
        let name = (G::IS_BARE && id == 0).then(|| escaped(&root.position().root_name()));
        let (mark, value) = (node.value().map_or(Some("✗"), |_| symbol(&node)), sheet.value(&node));
        let words: Vec<_> = name.as_deref().into_iter().chain(mark).chain([&*value]).collect();
        let window = sheet.window(tree, &node).map_or(String::new(), |it| format!("\\n{it}"));
        let (label, shape) = (words.join(" ") + &window, by_turn(&node, "box", "oval"));
        writeln!(out, "  n{id} [label=\"{label}\", shape={shape}{style}];")?;
    }
    writeln!(out, "}}")?;
    if width > WIDEST {
        let wide = format!("warning: this drawing is {} nodes wide", grouped(width));
        out.warn(&format!("{wide}, too wide to read on a page; about {WIDEST} fit"));
    }
    Ok(())
}
