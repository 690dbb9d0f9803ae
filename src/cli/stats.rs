//! `plyboard stats`: the player's record and ratings.

use std::io::Write;
use std::path::Path;

use plyboard::Limit;
use serde_json::{Value, json};

use super::output::Output;
use crate::app::stats::{GameStats, gather};

/// The columns that the sentences and the graphs may fill.
const WIDTH: usize = 78;
/// The lines of a graph.
const GRAPH_HEIGHT: usize = 7;

/// Prints the stats of the games in `home`: as JSON, or as a table and a graph of each rating.
pub fn print(home: Option<&Path>, as_json: bool, out: &mut Output) -> anyhow::Result<()> {
    let (all, warnings) = gather(home, &Limit::default());
    out.warnings(&warnings);
    if as_json {
        let entries: Vec<Value> = all.iter().map(json_entry).collect();
        return out.json(&entries);
    }
    writeln!(out, "{}", GameStats::HEADING)?;
    for stats in &all {
        writeln!(out, "{}", stats.row())?;
    }
    for stats in all.iter().filter(|stats| stats.has_been_played()) {
        writeln!(out, "\n{}", textwrap::fill(&stats.details(), WIDTH))?;
        for (label, curve) in stats.graph(WIDTH, GRAPH_HEIGHT) {
            writeln!(out, "{label}{curve}")?;
        }
    }
    Ok(())
}

/// The JSON object for the `stats` under one set of rules.
fn json_entry(stats: &GameStats) -> Value {
    json!({
        "game": stats.rules.to_string(),
        "rating": stats.rating(),
        "rated_games": stats.earned_ratings().len(),
        "wins": stats.unaided.won,
        "draws": stats.unaided.drawn,
        "losses": stats.unaided.lost,
        "puzzle_rating": stats.puzzles.rating,
        "puzzles_solved": stats.puzzles.solved.len(),
        "puzzle_streak": stats.puzzles.streak,
        "problems_solved": stats.puzzles.problems.len(),
        "problems_failed": stats.puzzles.failed_problems.len(),
    })
}
