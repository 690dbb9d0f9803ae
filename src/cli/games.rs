//! `plyboard games`: list a file's games, or the saved ones.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use plyboard::Variant;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::values::variant;
use crate::game::date::Date;
use crate::pdn::collection::{Collection, Summary};
use crate::pdn::query::{SoughtPosition, Words};
use crate::rules::any::each_game;
use crate::storage::file;
use crate::storage::folder::{self, Saved};
use crate::text::printable_path;

#[derive(Args)]
pub struct GamesArgs {
    /// A PDN file [default: your saved games]
    file: Option<PathBuf>,
    /// The rules of the file's games that name none: english, pool, russian or brazilian
    #[arg(long, value_name = "NAME", value_parser = variant(), hide_possible_values = true, ignore_case = true, requires = "file")]
    rules: Option<Variant>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    /// Only the games whose tags, such as the players and the event, have all these words
    #[arg(long, value_name = "TEXT", requires = "file")]
    find: Option<String>,
    /// Only the games that reach this position
    #[arg(long, value_name = "FEN", requires = "file")]
    position: Option<SoughtPosition>,
    /// Only the games that reach the position after these moves, even by another order of moves
    #[arg(long, value_name = "TEXT", requires = "file", conflicts_with = "position")]
    moves: Option<String>,
    /// Print the games as clean PDN, with their tags, comments and variations
    #[arg(long, requires = "file", conflicts_with = "json")]
    pdn: bool,
    /// The order of the games. They keep their numbers
    #[arg(long, value_name = "ORDER", value_enum, default_value_t = Order::Number, requires = "file")]
    sort: Order,
}

/// An order in which a file's games can be printed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Order {
    /// As they stand in the file
    Number,
    /// The earliest first, and those with no date last
    Date,
}

/// Runs `plyboard games`, which lists the games of a file, or else the saved ones.
pub fn run(args: &GamesArgs, out: &mut Output) -> anyhow::Result<()> {
    if let Some(path) = &args.file {
        return print_file(&file::collection(path)?.assuming(args.rules), args, out);
    }
    list_saved(&folder::location()?, args.json, "`plyboard --resume --number N` opens one.", out)
}

/// Lists the saved games in `location`. A person is then told `how_to_open` one.
pub fn list_saved(
    location: &Path,
    json: bool,
    how_to_open: &str,
    out: &mut Output,
) -> anyhow::Result<()> {
    let files = folder::list(location, "")?;
    let place = printable_path(location);
    if files.is_empty() && !json {
        writeln!(out, "There are no saved games yet. They will be kept in {place}")?;
        return Ok(());
    }
    let numbered = files.iter().zip(1..);
    let games = numbered.map(|(saved, number)| (summary(saved, number), Some(&*saved.path)));
    list(games, json, out)?;
    if !json {
        writeln!(out, "\nThese are in {place}\n{how_to_open}")?;
    }
    Ok(())
}

/// Prints the games of `collection` that `args` ask for, as a list or as PDN.
fn print_file(collection: &Collection, args: &GamesArgs, out: &mut Output) -> anyhow::Result<()> {
    let words = Words::of(args.find.as_deref().unwrap_or_default());
    let sought = sought_position(collection, args)?;
    let mut hits = collection.search(words, sought).peekable();
    if hits.peek().is_none() {
        out.warn(&format!("note: no game of {} matches the search", collection.name));
    }
    // The moves are dropped here, so that a sort does not hold every game's tree at once.
    let games = hits.map(|hit| {
        if !args.pdn {
            return (Summary::from(hit.game), String::new());
        }
        let export = hit.export();
        let mut game = Summary::from(hit.game);
        if let Some(notice) = export.notice {
            game.warnings.push(format!("game {}: {notice}", game.number));
        }
        (game, export.text)
    });
    match args.sort {
        Order::Number => print_games(games, args, out),
        Order::Date => print_games(sorted_by_date(games).into_iter(), args, out),
    }
}

/// Sorts `games`, each with its PDN, from the earliest.
///
/// The sort is stable, so that the games of one day keep their order: O(n log n) time and O(n) space.
fn sorted_by_date(games: impl Iterator<Item = (Summary, String)>) -> Vec<(Summary, String)> {
    let mut sorted: Vec<(Summary, String)> = games.collect();
    sorted.sort_by_key(|(game, _pdn)| game.date.rank());
    sorted
}

/// Prints `games` as a list, or prints the PDN that comes with each if `args` ask for that.
fn print_games(
    games: impl Iterator<Item = (Summary, String)>,
    args: &GamesArgs,
    out: &mut Output,
) -> anyhow::Result<()> {
    if !args.pdn {
        return list(games.map(|(game, _pdn)| (game, None)), args.json, out);
    }
    for (index, (game, pdn)) in games.enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write!(out, "{pdn}")?;
        out.warnings(game.error.iter().chain(&game.warnings));
    }
    Ok(())
}

/// The position that `--moves` or `--position` asks the games of `collection` to reach, if either does.
fn sought_position(
    collection: &Collection,
    args: &GamesArgs,
) -> anyhow::Result<Option<SoughtPosition>> {
    if args.moves.is_none() {
        return Ok(args.position.clone());
    }
    let mut flags = GameFlags::default();
    flags.moves = args.moves.clone();
    let any = flags.game_of(collection)?;
    Ok(Some(each_game!(any, game => SoughtPosition::of(game.position()))))
}

/// Sums up a `saved` game, which has this `number` in the list. A damaged file is listed with its error.
fn summary(saved: &Saved, number: usize) -> Summary {
    match saved.read() {
        Ok((game, _)) => Summary { number, ..Summary::from(game) },
        Err(error) => Summary {
            number,
            title: String::new(),
            date: Date::default(),
            plies: 0,
            position: None,
            result: "*",
            error: Some(format!("{error:#}")),
            warnings: Vec::new(),
        },
    }
}

/// Prints `games` as a table or as JSON. Each comes with its own file, if they are in different ones.
pub fn list<'a>(
    games: impl Iterator<Item = (Summary, Option<&'a Path>)>,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    if json { print_json(games, out) } else { print_table(games, out) }
}

/// Prints `games` as a table for a person. Their errors and warnings go to standard error.
fn print_table<'a>(
    games: impl Iterator<Item = (Summary, Option<&'a Path>)>,
    out: &mut Output,
) -> anyhow::Result<()> {
    writeln!(out, "{}", Summary::HEADING)?;
    for (game, file) in games {
        match file.and_then(Path::file_name) {
            Some(name) => writeln!(out, "{}  ({})", game.row(), printable_path(name.as_ref()))?,
            None => writeln!(out, "{}", game.row())?,
        }
        if let Some(error) = &game.error {
            out.warn(&format!("error: {error}"));
        }
        out.warnings(&game.warnings);
    }
    Ok(())
}

/// Prints `games` as a JSON array. Each is printed as it is read, on a line of its own.
fn print_json<'a>(
    games: impl Iterator<Item = (Summary, Option<&'a Path>)>,
    out: &mut Output,
) -> anyhow::Result<()> {
    writeln!(out, "[")?;
    for (index, (game, file)) in games.enumerate() {
        let separator = if index == 0 { " " } else { "," };
        write!(out, "{separator}")?;
        out.json(&json!({
            "number": game.number,
            "plies": game.plies,
            "position": game.position,
            "result": game.result,
            "error": game.error,
            "warnings": game.warnings,
            "title": game.title,
            "date": game.date.shown(),
            "file": file.map(Path::to_string_lossy),
        }))?;
        out.warnings(&game.warnings);
    }
    writeln!(out, "]")?;
    Ok(())
}
