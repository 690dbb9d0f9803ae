//! `plyboard match`: two levels play each other.

use std::io::Write;

use plyboard::{Computer, Match, Tally};
use serde_json::json;

use super::args::MatchArgs;
use super::output::{Failure, Output};
use super::progress;
use crate::play::games::Playable;
use crate::play::session::Session;
use crate::text::counted;
use plyboard::Level;

/// Plays the games from the session's position, swapping sides each time, and prints the score.
pub fn run<G: Playable>(
    session: &Session<G>,
    args: &MatchArgs,
    out: &mut Output,
) -> Result<(), Failure> {
    let [ours, theirs] = [args.first, args.second].map(|level| match (level, args.time) {
        (Level::Expert(_), Some(time)) => Level::Expert(time),
        _ => level,
    });
    if args.time.is_some() && ![ours, theirs].iter().any(|level| matches!(level, Level::Expert(_)))
    {
        return Err(Failure::Usage(
            "--time does not apply to these levels; only expert is timed".into(),
        ));
    }
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let series = Match::new([session.history.clone()]).with_seed(seed);
    let [mut first, mut second] = [ours, theirs].map(Computer::new);
    let games = series.games(&mut first, &mut second).take(args.games);
    let tally: Tally = progress::bar(args.games).wrap_iter(games).collect();
    let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
    if args.json {
        return out.json(&json!({ "wins": wins, "draws": draws, "losses": losses, "seed": seed }));
    }
    let percent = 100.0 * tally.score();
    writeln!(
        out,
        "{ours} against {theirs}, {} of {}, seed {seed}",
        counted(args.games, "game"),
        session.position().title()
    )?;
    let tally = [counted(wins, "win"), counted(draws, "draw"), counted(losses, "loss")].join(", ");
    Ok(writeln!(out, "{tally}: {ours} scores {percent:.1}%")?)
}
