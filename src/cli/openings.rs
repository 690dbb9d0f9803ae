//! `plyboard openings`: what was played from a position.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use clap::Args;
use plyboard::{Book, History, Limit};
use serde_json::{Value, json};

use super::files::FindFlags;
use super::game_flags::GameFlags;
use super::output::Output;
use super::progress;
use crate::analysis::analyst::{Analyst, Valued};
use crate::analysis::book::book_moves;
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::pdn::find::Selection;
use crate::pdn::openings::{Continuation, add_values};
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
    /// Also give the engine's value of each move, and its own choice
    #[arg(long)]
    engine: bool,
    /// List the moves of the built-in opening book instead: that of 8x8, or of the game that the flags give
    #[arg(long, conflicts_with_all = ["files", "find", "number", "engine"])]
    book: bool,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs `plyboard openings`, which prints what was played from the position that the flags describe.
pub fn run(args: &OpeningsArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    if args.book {
        let any = args.game.or_size("8").game()?;
        return each_game!(any, game => print_book(game.position(), args.json, out));
    }
    let (games, any) = if args.files.is_empty() {
        let own = Arc::new(folder::own_collection(&folder::location()?));
        (Selection::new(vec![own], args.find.filter()), args.game.game()?)
    } else {
        let games = args.find.select(&args.files, args.game.rules)?;
        let any = args.game.game_of(&games)?;
        (games, any)
    };
    if args.find.is_given() && games.hits().next().is_none() {
        out.warn(&format!("note: {}", games.why_empty()));
    }
    let engine = if args.engine { Some(endings) } else { None };
    each_game!(any, game => print(&games, &game, engine, args.json, out))
}

/// Prints each move that `games` have at the end of `game`, with its count and its results. Given the
/// `engine`'s endings, it also prints each move's value.
pub fn print<G: Playable>(
    games: &Selection,
    game: &History<G>,
    engine: Option<&Endings>,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let position = game.position();
    out.warnings(games.unreadable());
    let bar = progress::bar(games.total());
    let index = games.openings(&Limit::default(), |done| bar.set_position(done as u64));
    bar.finish_and_clear();
    let mut continuations = index.map(|index| index.after(position)).unwrap_or_default();
    let has_no_games = continuations.is_empty();
    if let Some(endings) = engine {
        let advice = Analyst::new(endings, game, &Limit::default()).advise(game);
        add_values(&mut continuations, position, &advice);
    }
    if json {
        let entries: Vec<Value> =
            continuations.iter().map(|continuation| to_json(continuation, position)).collect();
        return out.json(&entries);
    }
    if has_no_games {
        writeln!(
            out,
            "No {} game of {} goes on from this position. --size, --rules and --game choose another game.",
            position.kind().short_name(),
            games.name
        )?;
    }
    for continuation in &continuations {
        let label = position.label_move(continuation.mv);
        write!(out, "{label:<8} {}", continuation.told(position))?;
        if let Some(value) = continuation.book_value {
            write!(out, "; book: {}", value.label::<G>())?;
        }
        match continuation.value {
            Some(value) => writeln!(out, "; engine: {}", value.label::<G>())?,
            None => writeln!(out)?,
        }
    }
    if let Some(value) = continuations.iter().find_map(|continuation| continuation.value) {
        writeln!(out, "Values are for {}: {}.", position.mover(), value.legend::<G>())?;
    }
    Ok(())
}

/// Prints each move that the opening book has in `position`, with its value.
fn print_book<G: Playable>(position: &G, json: bool, out: &mut Output) -> anyhow::Result<()> {
    if Book::of(position).is_none() {
        let text = "these rules have no book; there is one for 8x8 checkers and one for Kalah, under their usual rules";
        bail!(Usage(text.into()));
    }
    let moves = book_moves(position);
    if json {
        let entry = |&(mv, value): &Valued<G>| {
            let score = position.turn().sign() * value.uncapped_points();
            json!({ "move": position.write_move(mv), "score": score })
        };
        return out.json(&moves.iter().map(entry).collect::<Vec<Value>>());
    }
    for (mv, value) in &moves {
        writeln!(out, "{:<8} {}", position.label_move(*mv), value.label::<G>())?;
    }
    match moves.first() {
        Some((_, best)) => {
            writeln!(out, "Values are for {}: {}.", position.mover(), best.legend::<G>())?
        }
        None => writeln!(out, "The book has no move in this position.")?,
    }
    if (1..position.legal_moves().len()).contains(&moves.len()) {
        writeln!(out, "The other moves are not in the book.")?;
    }
    Ok(())
}

/// The JSON for one `continuation` from `position`.
fn to_json<G: Playable>(continuation: &Continuation<G>, position: &G) -> Value {
    let [first_wins, draws, second_wins] = continuation.results;
    let mut entry = json!({
        "move": position.write_move(continuation.mv),
        "games": continuation.games,
        "first_wins": first_wins,
        "draws": draws,
        "second_wins": second_wins,
    });
    if let Some(value) = continuation.value {
        entry["engine"] = value.label::<G>().into();
    }
    entry
}
