//! The file `lessons.json`, which says which lessons the player has done.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use crate::rules::options::GameKind;

/// The content of the file.
#[derive(Default, Serialize, Deserialize)]
struct Content {
    /// The names of the lessons that are done, under the name of each game.
    done: BTreeMap<String, BTreeSet<String>>,
}

/// The file of progress with lessons in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("lessons.json"), version: 1 }
}

/// Reads from `folder` the names of the lessons of `game` that the player has done.
pub fn done(folder: &Path, game: GameKind) -> anyhow::Result<BTreeSet<String>> {
    let mut content: Content = file_in(folder).read()?;
    Ok(content.done.remove(&game.to_string()).unwrap_or_default())
}

/// Stores in `folder` that the player has done the lesson of `game` with this `name`.
pub fn mark_done(folder: &Path, game: GameKind, name: &str) -> anyhow::Result<()> {
    file_in(folder).update(|mut content: Content| {
        content.done.entry(game.to_string()).or_default().insert(name.into());
        content
    })?;
    Ok(())
}
