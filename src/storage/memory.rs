//! Small JSON files beside the saved games, for what the program remembers of its player.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file;
use super::place::Place;
use crate::game::store::Existing;
use crate::puzzle::deck::Progress;
use crate::text::{printable, shown};

/// The version of these files that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

/// A file's content.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// The file is from a later release, so it is neither read nor replaced.
#[derive(Debug, thiserror::Error)]
#[error("it needs a newer plyboard")]
struct Newer;

/// The content of [`Memory::puzzles`].
#[derive(Default, Serialize, Deserialize)]
pub struct PuzzleFile {
    /// By the game's name.
    pub games: BTreeMap<String, Progress>,
}

/// One such file.
pub struct Memory(PathBuf);

impl Memory {
    /// The last choices of the new-game dialog.
    pub fn choices(folder: &Path) -> Memory {
        Memory(folder.join("choices.json"))
    }

    /// The player's progress with puzzles.
    pub fn puzzles(folder: &Path) -> Memory {
        Memory(folder.join("puzzles.json"))
    }

    /// What the file holds, or the default if there is no file.
    pub fn read<T: DeserializeOwned + Default>(&self) -> anyhow::Result<T> {
        let read = || {
            if !self.0.exists() {
                return Ok(T::default());
            }
            ensure!(self.0.is_file(), "it is not an ordinary file");
            let text = file::read(&self.0)?;
            let damaged = |error: serde_json::Error| {
                io::Error::other(format!("it is damaged ({})", printable(&error.to_string())))
            };
            let Versioned { version, content: serde_json::Map { .. } } =
                serde_json::from_str(&text).map_err(damaged)?;
            ensure!(version <= VERSION, Newer);
            Ok(serde_json::from_str::<Versioned<T>>(&text).map_err(damaged)?.content)
        };
        read().with_context(|| format!("cannot use {}", shown(&self.0)))
    }

    /// Makes a `change` to what the file holds now, under the folder's lock. A damaged file starts afresh.
    pub fn update<T: Serialize + DeserializeOwned + Default>(
        &self,
        change: impl FnOnce(&mut T),
    ) -> anyhow::Result<()> {
        let failed = || format!("cannot write {}", shown(&self.0));
        self.0.parent().map_or(Ok(()), std::fs::create_dir_all).with_context(failed)?;
        let place = Place::lock(&self.0).with_context(failed)?;
        let mut content = match self.read() {
            Err(error) if error.is::<Newer>() => return Err(error),
            read => read.unwrap_or_default(),
        };
        change(&mut content);
        let text = serde_json::to_string_pretty(&Versioned { version: VERSION, content })? + "\n";
        place.write(text.as_bytes(), Existing::Replace).with_context(failed)
    }
}
