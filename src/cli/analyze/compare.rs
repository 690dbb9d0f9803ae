//! `analyze --compare`: how many nodes minimax and alpha-beta visit, depth by depth.

use std::io::{self, Write};

use plyboard::{History, Limit, TreeSearch, Weights};
use serde::Serialize;
use serde_json::json;

use crate::classroom::variants::Variant;
use crate::cli::output::Output;
use crate::rules::Playable;
use crate::text::with_commas;

/// The nodes that each search visits at one depth. A count is `None` if they are too many to count.
#[derive(Clone, Copy, Serialize)]
struct Row {
    depth: u8,
    minimax: Option<u64>,
    alpha_beta: Option<u64>,
    ordered: Option<u64>,
}

impl Row {
    /// The row for depth 0, at which each search visits only the root.
    const ROOT: Row = Row { depth: 0, minimax: Some(1), alpha_beta: Some(1), ordered: Some(1) };

    /// The row for one ply deeper than this one, counted in `game`. A search that has already had too
    /// many nodes is not run again.
    fn deeper<G: Playable>(self, game: &History<G>, weights: &Weights<G>) -> Row {
        let depth = self.depth + 1;
        let count = |variant: Variant, shallower: Option<u64>| match shallower {
            Some(_) => variant.count(TreeSearch::new(depth), weights, game, &Limit::default()),
            None => None,
        };
        Row {
            depth,
            minimax: count(Variant::Minimax, self.minimax),
            alpha_beta: count(Variant::AlphaBeta, self.alpha_beta),
            ordered: count(Variant::Ordered, self.ordered),
        }
    }

    /// Whether any search of this row had few enough nodes to count.
    fn has_count(self) -> bool {
        self.minimax.is_some() || self.alpha_beta.is_some() || self.ordered.is_some()
    }

    /// Prints this row, with the share of minimax's nodes that pruning and ordering together save.
    fn print(self, out: &mut Output) -> io::Result<()> {
        let depth = self.depth;
        let minimax = count_text(self.minimax);
        let alpha_beta = count_text(self.alpha_beta);
        let ordered = count_text(self.ordered);
        let saved = if let Some(all) = self.minimax
            && let Some(fewest) = self.ordered
        {
            format!("{:.1}%", 100.0 * (1.0 - fewest as f64 / all as f64))
        } else {
            "-".into()
        };
        writeln!(out, "{depth:>5} {minimax:>12} {alpha_beta:>12} {ordered:>14} {saved:>7}")?;
        // The next row may take a while.
        out.flush()
    }
}

/// Prints the node counts for `game` at each depth up to `deepest`, or until all are too large to count.
pub fn run<G: Playable>(
    game: &History<G>,
    weights: &Weights<G>,
    deepest: u8,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    if !as_json {
        print_headings(game.position(), out)?;
    }
    let mut rows = Vec::new();
    let mut row = Row::ROOT;
    while row.depth < deepest {
        row = row.deeper(game, weights);
        if !row.has_count() {
            break;
        }
        if !as_json {
            row.print(out)?;
        }
        rows.push(row);
    }
    if as_json {
        out.json(&json!({ "position": game.position().to_string(), "compare": rows }))?;
    }
    Ok(())
}

/// Prints the title of the table for `position`, and the headings of its columns.
fn print_headings<G: Playable>(position: &G, out: &mut Output) -> io::Result<()> {
    let [minimax, alpha_beta, ordered] = Variant::ALL.map(Variant::name);
    writeln!(out, "Nodes visited from {position}\n")?;
    writeln!(out, "depth {minimax:>12} {alpha_beta:>12} {ordered:>14} {:>7}", "saved")
}

/// A `count` of nodes as the table shows it. One that was too large to finish is `>3,000,000`.
fn count_text(count: Option<u64>) -> String {
    match count {
        Some(count) => with_commas(count),
        None => format!(">{}", with_commas(Variant::MOST_COUNTED)),
    }
}
