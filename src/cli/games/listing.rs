//! Printing a list of games, as a table or as JSON.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use crate::cli::output::Output;
use crate::pdn::collection::Summary;
use crate::pdn::find::{Hit, Selection};
use crate::text::printable_path;

/// One game of a list.
pub struct Row {
    pub game: Summary,
    /// The game's file, if the list's games are in different ones.
    pub file: Option<PathBuf>,
}

impl Row {
    /// The row for a `hit` of `selection`.
    pub fn of(hit: Hit, selection: &Selection) -> Row {
        let path = PathBuf::from(&hit.collection.name);
        let file = if selection.has_several_files() { Some(path) } else { None };
        Row { game: hit.game.into(), file }
    }

    /// The name of the row's file without its folder, if it has a file.
    fn file_name(&self) -> Option<String> {
        Some(printable_path(self.file.as_ref()?.file_name()?.as_ref()))
    }

    /// The `messages` about the row's game, each after the name of any file that it does not name itself.
    pub fn located<'a>(&self, messages: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        let locate = |message: &String| match self.file_name() {
            Some(name) if !message.contains(&name) => format!("{name}: {message}"),
            _ => message.clone(),
        };
        messages.into_iter().map(locate).collect()
    }
}

/// Prints `rows` as a table or as JSON.
pub fn list(rows: impl Iterator<Item = Row>, json: bool, out: &mut Output) -> anyhow::Result<()> {
    if json { print_json(rows, out) } else { print_table(rows, out) }
}

/// Prints the games of `selection` for a person to pick from, numbered on through all its files.
pub fn list_places(selection: &Selection, out: &mut Output) -> anyhow::Result<()> {
    out.warnings(selection.unreadable());
    let rows = selection.hits().map(|hit| {
        let place = hit.place;
        let mut row = Row::of(hit, selection);
        row.game.number = place;
        row
    });
    print_table(rows, out)
}

/// Prints `rows` as a table for a person. Their errors and warnings go to standard error.
fn print_table(rows: impl Iterator<Item = Row>, out: &mut Output) -> anyhow::Result<()> {
    writeln!(out, "{}", Summary::HEADING)?;
    for row in rows {
        match row.file_name() {
            Some(name) => writeln!(out, "{}  ({name})", row.game.row())?,
            None => writeln!(out, "{}", row.game.row())?,
        }
        for error in row.located(&row.game.error) {
            out.warn(&format!("error: {error}"));
        }
        out.warnings(&row.located(&row.game.warnings));
    }
    Ok(())
}

/// Prints `rows` as a JSON array. Each is printed as it is read, on a line of its own.
fn print_json(rows: impl Iterator<Item = Row>, out: &mut Output) -> anyhow::Result<()> {
    writeln!(out, "[")?;
    for (index, row) in rows.enumerate() {
        let game = &row.game;
        let mut tags = Map::new();
        for (name, value) in &game.tags {
            // If a tag is repeated, the first counts.
            tags.entry(name).or_insert(value.as_str().into());
        }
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
            "file": row.file.as_deref().map(Path::to_string_lossy),
            "tags": tags,
        }))?;
        out.warnings(&row.located(&game.warnings));
    }
    writeln!(out, "]")?;
    Ok(())
}
