//! `plyboard games`: list a file's games, or the saved ones.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use crate::pdn::collection::{Collection, Summary};
use crate::pdn::query::{SoughtPosition, Words};
use crate::rules::any::each_game;
use crate::storage::file;
use crate::storage::folder::{self, Saved};
use crate::text::shown;

#[derive(Args)]
pub struct GamesArgs {
    /// A PDN file [default: your saved games]
    file: Option<PathBuf>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    /// Only the games in which every word of this occurs in a tag
    #[arg(long, value_name = "TEXT", requires = "file")]
    find: Option<String>,
    /// Only the games that reach this position
    #[arg(long, value_name = "FEN", requires = "file")]
    position: Option<SoughtPosition>,
    /// Only the games that reach the position after these moves, in any order
    #[arg(long, value_name = "TEXT", requires = "file", conflicts_with = "position")]
    moves: Option<String>,
    /// Print the games as clean PDN, with their tags, comments and variations
    #[arg(long, requires = "file", conflicts_with = "json")]
    pdn: bool,
}

/// Prints the list that was asked for.
pub fn run(args: &GamesArgs, out: &mut Output) -> anyhow::Result<()> {
    if let Some(path) = &args.file {
        return print_file(&file::collection(path)?, args, out);
    }
    list_saved(&folder::location()?, args.json, "`plyboard --resume --number N` opens one.", out)
}

/// Prints the saved games in `location`, and then `how` to open one.
pub fn list_saved(location: &Path, json: bool, how: &str, out: &mut Output) -> anyhow::Result<()> {
    let (files, place) = (folder::list(location, "")?, shown(location));
    if files.is_empty() && !json {
        return Ok(writeln!(out, "There are no saved games yet. They will be kept in {place}")?);
    }
    list(
        files.iter().zip(1..).map(|(saved, number)| (summary(saved, number), Some(&*saved.path))),
        json,
        out,
    )?;
    Ok(if json { Ok(()) } else { writeln!(out, "\nThese are in {place}\n{how}") }?)
}

/// Prints the games of `collection` that were asked for, as a list or as PDN.
fn print_file(collection: &Collection, args: &GamesArgs, out: &mut Output) -> anyhow::Result<()> {
    let words = Words::of(args.find.as_deref().unwrap_or_default());
    let mut flags = GameFlags::default();
    flags.moves = args.moves.clone();
    let sought = match args.moves {
        Some(_) => Some(
            each_game!(flags.game_of(collection)?, game => SoughtPosition::of(game.position())),
        ),
        None => args.position.clone(),
    };
    let mut found = collection.search(words, sought).peekable();
    if found.peek().is_none() {
        out.warn(&format!("note: no game of {} fits", collection.name));
    }
    if !args.pdn {
        return list(found.map(|found| (found.game.into(), None)), args.json, out);
    }
    for (index, found) in found.enumerate() {
        write!(out, "{}{}", if index > 0 { "\n" } else { "" }, found.pdn())?;
        out.warnings(found.game.error.iter().chain(&found.game.warnings));
    }
    Ok(())
}

/// A saved game as the `number`th of the list. A damaged file is listed with its error.
fn summary(saved: &Saved, number: usize) -> Summary {
    let unreadable = |error: anyhow::Error| Summary {
        number,
        title: String::new(),
        plies: 0,
        position: None,
        result: "*",
        error: Some(format!("{error:#}")),
        warnings: Vec::new(),
    };
    Summary { number, ..saved.read().map_or_else(unreadable, |(record, _)| record.into()) }
}

/// Prints each game, with the file that it is in if they are in different ones.
pub fn list<'a>(
    games: impl Iterator<Item = (Summary, Option<&'a Path>)>,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    write!(out, "{}", if json { "[" } else { Summary::HEADING })?;
    writeln!(out)?;
    for (index, (game, file)) in games.enumerate() {
        if json {
            write!(out, "{}", if index > 0 { "," } else { " " })?;
            let Summary { number, title, plies, position, result, error, warnings } = &game;
            out.json(&json!({
                "number": number, "plies": plies, "position": position, "result": result, "error": error,
                "warnings": warnings, "title": title, "file": file.map(Path::to_string_lossy),
            }))?;
        } else {
            let name = file
                .and_then(Path::file_name)
                .map_or(String::new(), |name| format!("  ({})", shown(name.as_ref())));
            writeln!(out, "{}{name}", game.row())?;
            game.error.iter().for_each(|error| out.warn(&format!("error: {error}")));
        }
        out.warnings(&game.warnings);
    }
    Ok(write!(out, "{}", if json { "]\n" } else { "" })?)
}
