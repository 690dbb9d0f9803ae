//! The file `drills.json`, which says when each move of the player's repertoires is due.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use crate::drill::{Card, Cards};
use crate::rules::options::Rules;

/// The content of the file: the cards under the name of each game, which includes its house rules.
#[derive(Default, Serialize, Deserialize)]
struct Content {
    games: BTreeMap<String, Cards>,
}

/// The file of progress with drills in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("drills.json"), version: 1 }
}

/// Reads the cards of `game` that are stored in `folder`.
pub fn read(folder: &Path, game: Rules) -> anyhow::Result<Cards> {
    let mut content: Content = file_in(folder).read()?;
    Ok(content.games.remove(&game.name()).unwrap_or_default())
}

/// Stores in `folder` the `card` of `game` that has this `name`.
pub fn keep(folder: &Path, game: Rules, name: &str, card: Card) -> anyhow::Result<()> {
    file_in(folder).update(|mut content: Content| {
        content.games.entry(game.name()).or_default().insert(name.into(), card);
        content
    })?;
    Ok(())
}
