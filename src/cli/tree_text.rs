//! A search tree as indented text.

use std::io::{self, Write};

use plyboard::{Node, Side, Tree};

use super::output::Output;
use crate::lesson::labels::{Labelled, mover, name, value_text, window_text, written};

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
        node.window_after(0).filter(|_| is_shown).map(window_text::<G>)
    }
}

/// Each child of `node`, and whether it continues the best line, given whether `node` is on it.
pub fn marked<'a, G: Labelled>(
    node: &Node<'a, G>,
    on_best_line: bool,
) -> impl ExactSizeIterator<Item = (Node<'a, G>, bool)> {
    let best = node.best_child().filter(|_| on_best_line).and_then(|child| child.last_move());
    node.children().map(move |child| (child, child.last_move() == best))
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
            "Run alpha-beta, taking the moves in this order.\nGive each node its α, β and value, and strike out what is cut.\nA line names the player who moved into its node, not the one to move there."
        }
        (Sheet::Exercise, false) => "Give each node its minimax value.",
    };
    writeln!(out, "\n{first} maximises and {second} minimises. {legend}\n")?;
    writeln!(out, "{} {}", name(&root), filled(tree, &root, sheet, false))?;
    branches(tree, &root, sheet, "", sheet == Sheet::Key, out)
}

/// What follows the name of `node` on its line.
fn filled<G: Labelled>(tree: &Tree<G>, node: &Node<G>, sheet: Sheet, is_best: bool) -> String {
    let window = sheet.window(tree, node).map_or(String::new(), |window| format!("  ({window})"));
    format!("{}{}{window}", sheet.value(node), if is_best { " *" } else { "" })
}

/// Prints everything below `node`, each line after `indent`.
fn branches<G: Labelled>(
    tree: &Tree<G>,
    node: &Node<G>,
    sheet: Sheet,
    indent: &str,
    on_best_line: bool,
    out: &mut Output,
) -> io::Result<()> {
    let mut children = marked(node, on_best_line);
    while let Some((child, is_best)) = children.next() {
        let (twig, trunk) =
            if children.len() == 0 { ("└─", "   ") } else { ("├─", "│  ") };
        let (mv, rest) =
            (written(&child).unwrap_or_default(), filled(tree, &child, sheet, is_best));
        writeln!(
            out,
            "{indent}{twig} {} {}{mv} {rest}",
            mover(node),
            if G::IS_BARE { "to " } else { "" }
        )?;
        branches(tree, &child, sheet, &format!("{indent}{trunk}"), is_best, out)?;
    }
    Ok(())
}
