//! `plyboard match`: two levels play each other.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use plyboard::{Computer, Level, Match, Tally};
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use super::values::{millis, positive};
use crate::launch::Usage;
use crate::play::any::each_game;
use crate::play::games::Playable;
use crate::play::session::Session;
use crate::text::counted;

#[derive(Args)]
pub struct MatchArgs {
    /// random, easy, medium, hard, expert, or a depth
    #[arg(value_name = "LEVEL")]
    first: Level,
    /// Its opponent
    #[arg(value_name = "LEVEL")]
    second: Level,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = positive(), default_value = "100")]
    games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time that expert has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &MatchArgs, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.session()?, session => run_on(&session, args, out))
}

/// Plays the games from the session's position, swapping sides each time, and prints the score.
fn run_on<G: Playable>(
    session: &Session<G>,
    args: &MatchArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    let [ours, theirs] = [args.first, args.second].map(|level| match (level, args.time) {
        (Level::Expert(_), Some(time)) => Level::Expert(time),
        _ => level,
    });
    if args.time.is_some() && ![ours, theirs].iter().any(|level| matches!(level, Level::Expert(_)))
    {
        return Err(
            Usage("--time does not apply to these levels; only expert is timed".into()).into()
        );
    }
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let series = Match::new([session.history().clone()]).with_seed(seed);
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
