//! `analyze --mcts --compare`: how often Monte Carlo tree search picks a right move, by its playouts.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::app::Usage;
use crate::classroom::accuracy::{TestPosition, count_right, test_positions};
use crate::cli::output::Output;
use crate::cli::progress;
use crate::rules::Playable;
use crate::text::{counted, with_commas};

/// The most playouts that are made in each of the many positions.
const MOST_PLAYOUTS: u32 = 30_000;
/// The numbers of playouts that are tried on the way up to the number that is asked for.
const PLAYOUT_STEPS: [u32; 9] = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];
/// The length of the bar for each percent of right moves, in columns.
const BAR_PER_PERCENT: f64 = 0.4;

/// In how many positions a search of this many playouts picked a right move.
#[derive(Serialize)]
struct Row {
    playouts: u32,
    right: usize,
}

/// Prints how often a search picks a right move in the positions near `start`, with more and more
/// playouts up to `most`.
pub fn run<G: Playable>(
    start: G,
    most: u32,
    seed: u64,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    if most > MOST_PLAYOUTS {
        let why = format!("--mcts with --compare takes at most {MOST_PLAYOUTS} playouts");
        return Err(Usage(why).into());
    }
    let tests = tests_near(start)?;
    let total = tests.len();
    let rows = measure(tests, most, seed);
    if as_json {
        return out.json(&json!({
            "position": start.to_string(),
            "positions": total,
            "seed": seed,
            "compare": rows,
        }));
    }
    let positions = counted(total, "position");
    writeln!(out, "How often Monte Carlo tree search picks a right move, with seed {seed}.")?;
    writeln!(out, "A move is right if the solver proves that it gives away no win or draw.")?;
    writeln!(out, "Tested in the {positions} nearest to {start} where a move can be wrong.\n")?;
    print_chart(&rows, total, out)?;
    Ok(())
}

/// The positions near `start` to test a search in. It is an error if there are none.
fn tests_near<G: Playable>(start: G) -> Result<Vec<TestPosition<G>>, Usage> {
    let why = match test_positions(start) {
        Some(tests) if !tests.is_empty() => return Ok(tests),
        Some(_) => "a game in which a move can still be wrong: try an earlier position",
        None => "a game that is small enough to solve at once, such as 4x4 checkers",
    };
    Err(Usage(format!("--mcts with --compare needs {why}")))
}

/// Runs the `tests` under a progress bar, and returns a row for each number of playouts up to `most`.
fn measure<G: Playable>(tests: Vec<TestPosition<G>>, most: u32, seed: u64) -> Vec<Row> {
    let mut playout_counts: Vec<u32> =
        PLAYOUT_STEPS.into_iter().filter(|&playouts| playouts < most).collect();
    playout_counts.push(most);

    let bar = progress::bar(tests.len());
    let right_counts = count_right(bar.wrap_iter(tests.into_iter()), &playout_counts, seed);
    let pairs = playout_counts.into_iter().zip(right_counts);
    pairs.map(|(playouts, right)| Row { playouts, right }).collect()
}

/// Prints `rows` as a bar chart of the share of right moves, out of `total` positions.
fn print_chart(rows: &[Row], total: usize, out: &mut Output) -> io::Result<()> {
    writeln!(out, "playouts   right")?;
    for row in rows {
        let percent = 100.0 * row.right as f64 / total as f64;
        let bar = "█".repeat((percent * BAR_PER_PERCENT).round() as usize);
        writeln!(out, "{:>8}  {percent:>5.1}%  {bar}", with_commas(row.playouts.into()))?;
    }
    Ok(())
}
