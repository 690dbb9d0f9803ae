//! Showing a player's results in a match.

use std::io::Write;

use plyboard::Tally;
use serde_json::{Value, json};

use super::stopping::GameCount;
use crate::cli::output::Output;
use crate::text::counted;

/// How many games `tally` has counted.
pub fn games_in(tally: &Tally) -> usize {
    (tally.wins() + tally.draws() + tally.losses()) as usize
}

/// Whether fewer than half of the games of `tally` were distinct.
pub fn is_mostly_repeats(tally: &Tally) -> bool {
    2 * tally.distinct() < games_in(tally)
}

/// Prints the `tally` of a match between the players with these `names`. It is the first player's.
pub fn print_score(tally: &Tally, names: &[String; 2], out: &mut Output) -> anyhow::Result<()> {
    let wins = counted(tally.wins(), "win");
    let draws = counted(tally.draws(), "draw");
    let losses = counted(tally.losses(), "loss");
    let percent = 100.0 * tally.score();
    writeln!(out, "{wins}, {draws}, {losses}: {} scores {percent:.1}%", names[0])?;

    let [low, high] = tally.interval().map(|share| 100.0 * share);
    let distinct = counted(tally.distinct(), "distinct game");
    writeln!(out, "95% interval: {low:.1}% to {high:.1}%, from {distinct}")?;

    for (name, forfeits) in names.iter().zip(tally.forfeits()) {
        if forfeits > 0 {
            writeln!(out, "{name} forfeited {}", counted(forfeits, "game"))?;
        }
    }
    Ok(())
}

/// The JSON of the `tally` of a match that was played with this `seed`.
pub fn score_json(tally: &Tally, seed: u64, count: GameCount) -> Value {
    let score = if count.played > 0 { Some(tally.score()) } else { None };
    json!({
        "wins": tally.wins(),
        "draws": tally.draws(),
        "losses": tally.losses(),
        "seed": seed,
        "score": score,
        "interval": tally.interval(),
        "distinct": tally.distinct(),
        "forfeits": tally.forfeits(),
        "complete": count.is_complete(),
    })
}
