//! `plyboard openings`: what was played from a position.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use plyboard::Limit;
use serde_json::{Value, json};

use super::files::FindFlags;
use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use crate::pdn::find::Selection;
use crate::pdn::openings::Continuation;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::folder;

#[derive(Args)]
pub struct OpeningsArgs {
    /// One or more PDN files [default: your saved games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    find: FindFlags,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs `plyboard openings`, which prints what was played from the position that the flags describe.
pub fn run(args: &OpeningsArgs, out: &mut Output) -> anyhow::Result<()> {
    let (games, any) = if args.files.is_empty() {
        let own = Arc::new(folder::own_collection(&folder::location()?));
        (Selection::new(vec![own], args.find.filter()), args.game.game()?)
    } else {
        let games = args.find.select(&args.files, args.game.rules)?;
        let any = args.game.game_of(&games)?;
        (games, any)
    };
    if args.find.is_given() && games.hits().next().is_none() {
        out.warn(&format!("note: no game of {} matches the search", games.name));
    }
    each_game!(any, game => print(&games, game.position(), args.json, out))
}

/// Prints each move that `games` have in `position`, with its count and its results.
pub fn print<G: Playable>(
    games: &Selection,
    position: &G,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    out.warnings(games.unreadable());
    let bar = progress::bar(games.total());
    let index = games.openings(&Limit::default(), |done| bar.set_position(done as u64));
    bar.finish_and_clear();
    let continuations = index.map(|index| index.after(position)).unwrap_or_default();
    if json {
        let entries: Vec<Value> =
            continuations.iter().map(|continuation| to_json(continuation, position)).collect();
        return out.json(&entries);
    }
    if continuations.is_empty() {
        writeln!(
            out,
            "No {} game of {} goes on from this position. --size, --rules and --game choose another game.",
            position.kind().short_name(),
            games.name
        )?;
    }
    for continuation in &continuations {
        let label = position.label_move(continuation.mv);
        writeln!(out, "{label:<8} {}", continuation.told(position))?;
    }
    Ok(())
}

/// The JSON for one `continuation` from `position`.
fn to_json<G: Playable>(continuation: &Continuation<G>, position: &G) -> Value {
    let [first_wins, draws, second_wins] = continuation.results;
    json!({
        "move": position.write_move(continuation.mv),
        "games": continuation.games,
        "first_wins": first_wins,
        "draws": draws,
        "second_wins": second_wins,
    })
}
