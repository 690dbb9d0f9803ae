//! `analyze --mcts`: what Monte Carlo tree search makes of a position, and how often it is right.

use std::io::{self, Write};

use plyboard::{History, Limit, MonteCarlo};
use serde_json::json;

use crate::app::Usage;
use crate::cli::output::Output;
use crate::cli::progress;
use crate::lesson::accuracy;
use crate::lesson::playouts::ranked;
use crate::rules::Playable;
use crate::text::{counted, grouped};

/// The most playouts that are tried in each of many positions.
const MOST_COMPARED: u32 = 30_000;

/// Searches the position of `game` with this many `playouts`, and prints each move.
pub fn run<G: Playable>(
    game: &History<G>,
    playouts: u32,
    seed: u64,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let (position, mut search) = (game.position(), MonteCarlo::new(game.clone(), seed));
    let bar = progress::bar(playouts as usize);
    for done in (0..playouts).step_by(1000) {
        search.run(playouts.min(done + 1000), &Limit::default());
        bar.set_position(search.root().visits().into());
    }
    bar.finish_and_clear();
    if as_json {
        let moves = ranked(search.root()).into_iter().map(|(mv, it)| json!({ "move": position.write_move(mv), "visits": it.visits(), "mean": it.mean() }));
        let best = search.best_move().map(|mv| position.write_move(mv));
        return out.json(&json!({ "position": position.to_string(), "best": best, "playouts": playouts, "seed": seed, "moves": Vec::from_iter(moves) }));
    }
    out.position(game)?;
    let Some(best) = search.best_move() else { return Ok(()) };
    writeln!(out, "To move:  {}\nBest:     {}", position.mover(), position.write_move(best))?;
    writeln!(out, "Searched: {}, seed {seed}\n", counted(playouts, "playout"))?;
    Ok(print(position, &search, out)?)
}

/// Prints the visits and the mean of each move that `search` has tried in `position`.
pub fn print<G: Playable>(
    position: &G,
    search: &MonteCarlo<G>,
    out: &mut Output,
) -> io::Result<()> {
    writeln!(out, "{:<12} {:>9}  Mean for {}", "Move", "Visits", position.mover())?;
    ranked(search.root()).into_iter().try_for_each(|(mv, it)| {
        writeln!(
            out,
            "{:<12} {:>9}  {:.2}",
            position.write_move(mv),
            grouped(it.visits().into()),
            it.mean()
        )
    })
}

/// Prints how often a search finds a right move near `start`, with 1, 3, 10, 30 and so on up to `most` playouts.
pub fn compare<G: Playable>(
    start: G,
    most: u32,
    seed: u64,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    if most > MOST_COMPARED {
        return Err(
            Usage(format!("--mcts with --compare takes at most {MOST_COMPARED} playouts")).into()
        );
    }
    let needs = "--mcts with --compare needs a game that is solved at once, such as 4x4, in which a move can still be wrong";
    let choices =
        accuracy::choices(start).filter(|all| !all.is_empty()).ok_or(Usage(needs.into()))?;
    let counts = (0..5).flat_map(|power| [1, 3].map(|digit| digit * 10_u32.pow(power)));
    let (counts, total) =
        (Vec::from_iter(counts.filter(|&count| count < most).chain([most])), choices.len());
    let right =
        accuracy::right_counts(progress::bar(total).wrap_iter(choices.into_iter()), &counts, seed);
    let rows = counts.into_iter().zip(right);
    if as_json {
        let rows = Vec::from_iter(
            rows.map(|(playouts, right)| json!({ "playouts": playouts, "right": right })),
        );
        return out.json(&json!({ "position": start.to_string(), "positions": total, "seed": seed, "compare": rows }));
    }
    writeln!(
        out,
        "The {} nearest to {start} that have a wrong move, seed {seed}",
        counted(total, "position")
    )?;
    writeln!(out, "A right move keeps the result that the solver proves.\n\nplayouts   right")?;
    for (count, right) in rows {
        let share = 100.0 * right as f64 / total as f64;
        writeln!(
            out,
            "{:>8}  {share:>5.1}%  {}",
            grouped(count.into()),
            "█".repeat((share * 0.4).round() as usize)
        )?;
    }
    Ok(())
}
