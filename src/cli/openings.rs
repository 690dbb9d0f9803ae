//! `plyboard openings`: what was played from a position.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use plyboard::Limit;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use crate::pdn::collection::Collection;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::{file, folder};

#[derive(Args)]
pub struct OpeningsArgs {
    /// A PDN file [default: your saved games]
    file: Option<PathBuf>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Prints the moves from the position that the flags describe.
pub fn run(args: &OpeningsArgs, out: &mut Output) -> anyhow::Result<()> {
    let (games, game) = match &args.file {
        Some(path) => {
            let games = file::collection(path)?;
            let game = args.game.game_of(&games)?;
            (games, game)
        }
        None => (folder::own_collection(&folder::location()?)?, args.game.game()?),
    };
    each_game!(game, game => print(&games, game.position(), args.json, out))
}

/// Prints each move that `games` have in `position`, with its count and its results.
pub fn print<G: Playable>(
    games: &Collection,
    position: &G,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let bar = progress::bar(games.count);
    let index = games.openings(&Limit::default(), |done| bar.set_position(done as u64));
    bar.finish_and_clear();
    let moves = index.map(|index| index.after(position)).unwrap_or_default();
    if json {
        let entries = moves.iter().map(|it| {
            json!({
                "move": position.write_move(it.mv), "games": it.games,
                "first_wins": it.results[0], "draws": it.results[1], "second_wins": it.results[2],
            })
        });
        return out.json(&entries.collect::<Vec<_>>());
    } else if moves.is_empty() {
        writeln!(
            out,
            "No {} game of {} goes on from this position. --size and --game choose another game.",
            position.kind().short_name(),
            games.name
        )?;
    }
    Ok(moves.iter().try_for_each(|it| {
        writeln!(out, "{:<8} {}", position.label_move(it.mv), it.told(position))
    })?)
}
