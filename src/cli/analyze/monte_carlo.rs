//! `analyze --mcts`: what Monte Carlo tree search makes of a position.

use std::io::{self, Write};

use plyboard::{History, Limit, MonteCarlo};
use serde_json::{Value, json};

use crate::classroom::playouts::ranked;
use crate::cli::output::Output;
use crate::cli::progress;
use crate::rules::Playable;
use crate::text::{counted, with_commas};

/// How many playouts are made between updates of the progress bar.
const PLAYOUTS_PER_UPDATE: u32 = 1000;

/// Searches the position of `game` with this many `playouts`, and prints how each move did.
pub fn run<G: Playable>(
    game: &History<G>,
    playouts: u32,
    seed: u64,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = game.position();
    let mut search = MonteCarlo::new(game.clone(), seed);
    run_with_progress(&mut search, playouts);
    let best = search.best_move().map(|mv| position.write_move(mv));
    if as_json {
        return out.json(&json!({
            "position": position.to_string(),
            "best": best,
            "playouts": playouts,
            "seed": seed,
            "moves": moves_json(position, &search),
        }));
    }
    out.position(game)?;
    if let Some(best) = best {
        writeln!(out, "To move:  {}", position.mover())?;
        writeln!(out, "Best:     {best}")?;
        writeln!(out, "Searched: {}, seed {seed}\n", counted(playouts, "playout"))?;
        print(position, &search, out)?;
    }
    Ok(())
}

/// Has `search` make this many `playouts`, under a progress bar.
fn run_with_progress<G: Playable>(search: &mut MonteCarlo<G>, playouts: u32) {
    let bar = progress::bar(playouts as usize);
    let mut done = 0;
    while done < playouts {
        done = playouts.min(done + PLAYOUTS_PER_UPDATE);
        search.run(done, &Limit::default());
        bar.set_position(done.into());
    }
    bar.finish_and_clear();
}

/// Prints a table of the visits and the mean result of each move that `search` has tried in `position`.
pub fn print<G: Playable>(
    position: &G,
    search: &MonteCarlo<G>,
    out: &mut Output,
) -> io::Result<()> {
    writeln!(out, "{:<12} {:>9}  Mean for {}", "Move", "Visits", position.mover())?;
    for (mv, child) in ranked(search.root()) {
        let mv = position.write_move(mv);
        let visits = with_commas(child.visits().into());
        writeln!(out, "{mv:<12} {visits:>9}  {:.2}", child.mean())?;
    }
    Ok(())
}

/// The JSON of the visits and the mean result of each move that `search` has tried in `position`.
fn moves_json<G: Playable>(position: &G, search: &MonteCarlo<G>) -> Vec<Value> {
    let mut moves = Vec::new();
    for (mv, child) in ranked(search.root()) {
        let mv = position.write_move(mv);
        moves.push(json!({ "move": mv, "visits": child.visits(), "mean": child.mean() }));
    }
    moves
}
