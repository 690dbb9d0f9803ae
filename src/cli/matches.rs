//! `plyboard match`: two levels play each other.

use std::io::Write;

use plyboard::{Limit, Outcome, Side, Solver};
use rand::RngExt;
use serde_json::json;

use super::args::MatchArgs;
use super::output::{Failure, Output};
use super::progress::Progress;
use crate::play::computer::{dice, think};
use crate::play::games::Playable;
use crate::play::level::Level;
use crate::play::session::Session;
use crate::text::counted;

/// Plays the games from the session's position, swapping sides each time, and prints the score.
pub fn run<G: Playable>(
    session: &Session<G>,
    args: &MatchArgs,
    out: &mut Output,
) -> Result<(), Failure> {
    let [ours, theirs] = [args.first, args.second].map(|level| level.timed(args.time));
    if args.time.is_some() && ![ours, theirs].iter().any(|level| matches!(level, Level::Expert(_)))
    {
        return Err(Failure::Usage(
            "--time does not apply to these levels; only expert is timed".into(),
        ));
    }
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let (mut wins, mut draws, mut losses) = (0_u32, 0_u32, 0_u32);
    let mut solver = Solver::default();
    let mut progress = Progress::start();
    for index in 0..args.games {
        let (side, seed) = (Side::BOTH[index % 2], dice(seed, index).random());
        let mut game = session.history.clone();
        let level = |turn| if turn == side { ours } else { theirs };
        while let Some(thought) =
            think(&game, level(game.position().turn()), seed, &mut solver, &Limit::default())
        {
            game.push(thought.mv).map_err(|error| error.to_string())?;
            progress.bar(index, args.games);
        }
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner == side => wins += 1,
            Some(Outcome::Win(_)) => losses += 1,
            _ => draws += 1,
        }
    }
    drop(progress);
    if args.json {
        return out.json(&json!({ "wins": wins, "draws": draws, "losses": losses, "seed": seed }));
    }
    let percent = 100.0 * (f64::from(wins) + f64::from(draws) / 2.0) / args.games as f64;
    writeln!(
        out,
        "{ours} against {theirs}, {} of {}, seed {seed}",
        counted(args.games, "game"),
        session.position().title()
    )?;
    let tally = [counted(wins, "win"), counted(draws, "draw"), counted(losses, "loss")].join(", ");
    Ok(writeln!(out, "{tally}: {ours} scores {percent:.1}%")?)
}
