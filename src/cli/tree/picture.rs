//! Printing a typed tree top-down.

use std::io::{self, Write};

use plyboard::{Node, Tree};

use crate::classroom::picture::{Look, Picture, figures};
use crate::classroom::tree_position::TreePosition;
use crate::classroom::walk::all_rows;
use crate::cli::output::Output;

/// The columns that a picture may spread out over.
const USUAL_WIDTH: usize = 80;
/// The most columns of a picture that is printed at all.
const WIDEST: usize = 100;

/// Prints `tree` top-down with the `look` of each node, unless it is too wide for a page.
pub fn print(
    tree: &Tree<TreePosition>,
    look: impl Fn(&Node<TreePosition>) -> Look,
    out: &mut Output,
) -> io::Result<()> {
    let rows: Vec<_> = all_rows(tree).collect();
    let figures = figures(&rows, out.ascii);
    // A height of 0 asks for as few lines as can be.
    let picture = Picture::fitted(&figures, USUAL_WIDTH, 0, out.ascii);
    if picture.width > WIDEST {
        return Ok(());
    }
    let looks: Vec<_> = rows.iter().map(|row| Some(look(&row.node))).collect();
    writeln!(out, "\n{}", picture.lines(&looks).join("\n"))
}
