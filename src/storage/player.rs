//! The file `player.json`, which holds the player's name.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use crate::text::printable;

/// The content of the file.
#[derive(Default, Serialize, Deserialize)]
struct Content {
    name: Option<String>,
}

/// The file about the player in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("player.json"), version: 1 }
}

/// Reads the player's name from `folder`, if they have given one.
pub fn name(folder: &Path) -> anyhow::Result<Option<String>> {
    let content: Content = file_in(folder).read()?;
    Ok(content.name.as_deref().map(printable))
}

/// Stores the player's `name` in `folder`, or that they have none.
pub fn keep_name(folder: &Path, name: Option<String>) -> anyhow::Result<()> {
    file_in(folder).update(|_old: Content| Content { name })?;
    Ok(())
}
