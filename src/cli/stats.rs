//! `plyboard stats`: the player's record and ratings.

use std::io::Write;
use std::path::Path;

use plyboard::Limit;
use serde_json::json;

use super::output::Output;
use crate::app::stats::{GameStats, gather};

/// Prints the stats of the games in `home`: for programs, or as a table and a graph of each rating.
pub fn print(home: Option<&Path>, json: bool, out: &mut Output) -> anyhow::Result<()> {
    let (all, warnings) = gather(home, &Limit::default());
    out.warnings(&warnings);
    if json {
        let entry = |stats: &GameStats| {
            let ([wins, draws, losses], puzzles) = (stats.unaided, &stats.puzzles);
            json!({
                "game": stats.rules.to_string(), "rating": stats.rating(), "rated_games": stats.ratings.len() - 1,
                "wins": wins, "draws": draws, "losses": losses,
                "puzzle_rating": puzzles.rating, "puzzles_solved": puzzles.solved.len(), "puzzle_streak": puzzles.streak,
            })
        };
        return out.json(&all.iter().map(entry).collect::<Vec<_>>());
    }
    writeln!(out, "{}", GameStats::HEADING)?;
    all.iter().try_for_each(|stats| writeln!(out, "{}", stats.row()))?;
    for stats in
        all.iter().filter(|it| [it.unaided, it.helped] != [[0; 3]; 2] || it.puzzles.attempted > 0)
    {
        writeln!(out, "\n{}", textwrap::fill(&stats.details(), 78))?;
        stats.graph(78, 7).iter().try_for_each(|(label, curve)| writeln!(out, "{label}{curve}"))?;
    }
    Ok(())
}
