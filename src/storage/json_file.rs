//! Small JSON files beside the saved games, for what the program remembers of its player.
//!
//! Only a file that has just been read whole is replaced. So one that is damaged, or comes from a
//! later release, stays as it is.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::locked_path::{Existing, LockedPath};
use super::{file, folder};
use crate::text::{printable, printable_path};

/// A JSON file that says which version of its format it has.
pub struct JsonFile {
    pub path: PathBuf,
    /// The version that this release writes, and the newest that it reads.
    pub version: u64,
}

/// The one field that every version of every file has.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// A whole file: its version, and then the fields of its content.
#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

impl JsonFile {
    /// Reads this file's content, or gives the default if there is no file. An error names the file.
    pub fn read<T: DeserializeOwned + Default>(&self) -> anyhow::Result<T> {
        self.load().with_context(|| self.error_prefix())
    }

    /// Replaces the file's content by what `change` makes of it, and returns that. The folder is
    /// locked meanwhile, so that no change of another run is lost. An error names the file.
    pub fn update<Old: DeserializeOwned + Default, New: Serialize>(
        &self,
        change: impl FnOnce(Old) -> New,
    ) -> anyhow::Result<New> {
        let place = self.lock().with_context(|| self.error_prefix())?;
        let content = change(self.read()?);
        self.store(&place, &content).with_context(|| self.error_prefix())?;
        Ok(content)
    }

    /// The words that every error about this file starts with.
    fn error_prefix(&self) -> String {
        format!("cannot use {}", printable_path(&self.path))
    }

    /// Locks the file's folder, which it makes if need be.
    fn lock(&self) -> anyhow::Result<LockedPath> {
        if let Some(parent) = self.path.parent() {
            folder::create(parent)?;
        }
        Ok(LockedPath::lock(&self.path)?)
    }

    /// Reads the file's content, after checking its version.
    fn load<T: DeserializeOwned + Default>(&self) -> anyhow::Result<T> {
        if !self.path.try_exists()? {
            return Ok(T::default());
        }
        // Opening anything else, such as a named pipe, could wait for ever.
        ensure!(self.path.is_file(), "it is not an ordinary file");
        let text = file::read(&self.path)?;
        let header: Header = parse(&text)?;
        ensure!(header.version <= self.version, "it needs a newer plyboard");
        parse(&text)
    }

    /// Writes the version and `content` to the file, whose `place` is locked.
    fn store(&self, place: &LockedPath, content: &impl Serialize) -> anyhow::Result<()> {
        let whole = Versioned { version: self.version, content };
        let text = serde_json::to_string_pretty(&whole)? + "\n";
        Ok(place.write(text.as_bytes(), Existing::Replace)?)
    }
}

/// Reads the JSON `text` of a file. An error says where the damage is, and what to do about it.
fn parse<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let damage = printable(&error.to_string());
        anyhow!("it is damaged ({damage}), and is left as it is until you mend or delete it")
    })
}
