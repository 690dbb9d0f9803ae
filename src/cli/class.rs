//! A class whose students each have a folder, as `--each` reads it.

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, ensure};

use super::output::Output;
use crate::bot::command::BotCommand;
use crate::text::{printable, printable_path};

/// A student's name, which is their folder's, and the command that runs their program there.
pub struct Entrant {
    pub name: String,
    pub command: BotCommand,
}

/// An entrant for each folder in `class`, with `command` run in that folder. A file there gets a
/// warning on `out`. What is hidden or is a tool's own, such as `__pycache__`, is left out.
///
/// They are sorted by name, so that a table is the same on every system: O(n log n) time and O(n) space.
pub fn entrants(
    class: &Path,
    command: &BotCommand,
    out: &mut Output,
) -> anyhow::Result<Vec<Entrant>> {
    let cannot_read = || format!("cannot read {}", printable_path(class));
    let mut entrants = Vec::new();
    for entry in path::absolute(class).and_then(fs::read_dir).with_context(cannot_read)? {
        let entry = entry.with_context(cannot_read)?;
        let name = printable(&entry.file_name().to_string_lossy());
        if name.starts_with('.') || name.starts_with("__") {
            continue;
        }
        if entry.path().is_file() {
            out.warn(&format!("warning: {name} is left out, as it is not a folder"));
        } else {
            entrants.push(Entrant { name, command: command.in_folder(&entry.path()) });
        }
    }
    ensure!(
        !entrants.is_empty(),
        "{} has no folders: it needs one for each student",
        printable_path(class)
    );
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entrants)
}
