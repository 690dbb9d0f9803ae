//! A search tree as indented text.

use std::io::{self, Write};

use plyboard::{Node, Side, Tree};

use crate::cli::output::Output;
use crate::lesson::labels::{Labelled, title, value_text, window_text};
use crate::lesson::walk::{all_rows, best_line};

/// How much of a tree is filled in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    /// Only the leaves' scores.
    Exercise,
    /// Every value, cut and window.
    Key,
}

impl Sheet {
    /// The value of `node`, or a blank for it.
    pub fn value<G: Labelled>(self, node: &Node<G>) -> String {
        if self == Sheet::Key || node.is_leaf() { value_text(node) } else { "____".into() }
    }

    /// The window with which the search of `tree` entered `node`, if that is to be shown.
    pub fn window<G: Labelled>(self, tree: &Tree<G>, node: &Node<G>) -> Option<String> {
        let is_shown = self == Sheet::Key && tree.settings().pruning() && !node.is_leaf();
        (is_shown && node.value().is_some()).then(|| window_text(node, 0))
    }
}

/// Prints the tree with one node to a line. An exercise asks for cuts if it is about `pruning`.
pub fn print<G: Labelled>(
    tree: &Tree<G>,
    sheet: Sheet,
    pruning: bool,
    out: &mut Output,
) -> io::Result<()> {
    let root = tree.root();
    let [first, second] = Side::BOTH.map(|side| root.position().side_text(side));
    let legend = match (sheet, pruning) {
        (Sheet::Key, true) => {
            "= is exact, ≤ and ≥ are bounds, * marks the best line.\nα and β are those that each node was entered with."
        }
        (Sheet::Key, false) => "* marks the best line.",
        (Sheet::Exercise, true) => {
            "Run alpha-beta, taking the moves in this order.\nGive each node its α, β and value, and strike out what is cut."
        }
        (Sheet::Exercise, false) => "Give each node its minimax value.",
    };
    writeln!(out, "\n{first} maximises and {second} minimises. {legend}")?;
    if sheet == Sheet::Exercise && !G::IS_BARE {
        writeln!(
            out,
            "A line names the player who moved into its node, not the one to move there."
        )?;
    }
    writeln!(out)?;
    let best = best_line(tree);
    for row in all_rows(tree) {
        let value = sheet.value(&row.node);
        let window = sheet.window(tree, &row.node).map_or(String::new(), |it| format!("  ({it})"));
        let (branches, title) =
            (String::from_iter(row.branches(3)), title(&row.node, row.played_by));
        let is_best = sheet == Sheet::Key && !row.path.is_empty() && best.starts_with(&row.path);
        writeln!(out, "{branches}{title} {value}{}{window}", if is_best { " *" } else { "" })?;
    }
    Ok(())
}
