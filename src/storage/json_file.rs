//! Small JSON files beside the saved games, for what the program remembers of its player.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::Value;

use super::locked_path::{Existing, LockedPath};
use super::{file, folder};

/// One such file.
pub struct JsonFile {
    pub path: PathBuf,
    /// The version that this release writes, and the newest that it reads.
    pub version: u64,
}

/// The value after the first `"key":` of `text`, if that value is sound whatever the rest is.
pub fn part(text: &str, key: &str) -> Option<Value> {
    let rest = text.split_once(&format!("\"{key}\""))?.1.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
}

impl JsonFile {
    /// The file's text, if there is a file. One from a later release is neither read nor replaced.
    pub fn read(&self) -> anyhow::Result<Option<String>> {
        if !self.path.exists() {
            return Ok(None);
        }
        ensure!(self.path.is_file(), "it is not an ordinary file");
        let text = file::read(&self.path)?;
        let version = part(&text, "version").and_then(|version| version.as_u64());
        ensure!(version.is_none_or(|version| version <= self.version), "it needs a newer plyboard");
        Ok(Some(text))
    }

    /// Locks the file's folder, which it makes if need be.
    pub fn lock(&self) -> anyhow::Result<LockedPath> {
        self.path.parent().map_or(Ok(()), folder::create)?;
        Ok(LockedPath::lock(&self.path)?)
    }

    /// Writes the fields of `content` after the version.
    pub fn write(&self, place: &LockedPath, content: Value) -> anyhow::Result<()> {
        let mut all = serde_json::Map::from_iter([("version".into(), self.version.into())]);
        all.extend(content.as_object().cloned().unwrap_or_default());
        Ok(place
            .write((serde_json::to_string_pretty(&all)? + "\n").as_bytes(), Existing::Replace)?)
    }
}
