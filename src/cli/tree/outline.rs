//! Printing a search tree as indented text, with one node to a line.

use std::io::{self, Write};

use plyboard::{Side, Ties, Tree};

use super::printout::Printout;
use crate::classroom::labels::{Labelled, title};
use crate::classroom::walk::{all_rows, best_line};
use crate::cli::output::Output;

/// The columns by which each ply is indented.
const INDENT: usize = 3;

/// Prints `tree` as an outline, under a legend. A worksheet asks for the cuts if it is about `pruning`.
pub fn print<G: Labelled>(
    tree: &Tree<G>,
    printout: Printout,
    pruning: bool,
    out: &mut Output,
) -> io::Result<()> {
    print_legend(tree.root().position(), printout, pruning, out)?;
    let best = best_line(tree);
    for row in all_rows(tree) {
        let mut line: String = row.branches(INDENT).collect();
        line += &format!("{} {}", title(&row.node, row.played_by), printout.value(&row.node));
        let is_best_move = !row.path.is_empty() && best.starts_with(&row.path);
        if printout == Printout::Key && is_best_move {
            line += " *";
        }
        if let Some(window) = printout.window(tree, &row.node) {
            line += &format!("  ({window})");
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Prints what the marks of a key mean, or what a worksheet asks for. `root` gives the sides' names.
fn print_legend<G: Labelled>(
    root: &G,
    printout: Printout,
    pruning: bool,
    out: &mut Output,
) -> io::Result<()> {
    let max = root.side_text(Side::First);
    let min = root.side_text(Side::Second);
    write!(out, "\n{max} maximises and {min} minimises. ")?;
    match printout {
        Printout::Key if pruning => {
            writeln!(out, "= is exact, ≤ and ≥ are bounds, * marks the best line.")?;
            writeln!(out, "α and β are those that each node was entered with.")?;
        }
        Printout::Key => writeln!(out, "* marks the best line.")?,
        Printout::Worksheet if pruning => {
            writeln!(out, "Run alpha-beta, taking the moves in this order.")?;
            if root.ties() == Ties::Search {
                writeln!(out, "Cut only when α > β.")?;
            }
            writeln!(out, "Give each node its α, β and value, and strike out what is cut.")?;
        }
        Printout::Worksheet => writeln!(out, "Give each node its minimax value.")?,
    }
    if printout == Printout::Worksheet && !G::IS_BARE {
        writeln!(out, "Each line gives a move and who played it, not who moves next.")?;
    }
    writeln!(out)
}
