//! The file `friends.json`, which holds the invitation of each live game. The secret in an invitation
//! is kept here, and never in a game's own file, which a person may pass on.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use crate::friend::Contact;

/// The content of the file.
#[derive(Default, Serialize, Deserialize)]
struct Content {
    /// The contact of each game, under the ending of its file's name.
    games: BTreeMap<String, Contact>,
}

/// The file of contacts in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("friends.json"), version: 1 }
}

/// Reads from `folder` the contact of each live game, under the ending of its file's name.
pub fn all(folder: &Path) -> anyhow::Result<BTreeMap<String, Contact>> {
    let content: Content = file_in(folder).read()?;
    Ok(content.games)
}

/// Stores in `folder` the `contact` of the game whose file's name has this `ending`. A rematch
/// takes the contact over from the game before it.
pub fn keep(folder: &Path, ending: String, contact: &Contact) -> anyhow::Result<()> {
    file_in(folder).update(|mut content: Content| {
        content.games.retain(|_ending, other| other != contact);
        content.games.insert(ending, contact.clone());
        content
    })?;
    Ok(())
}
