//! A file that this run writes again and again, for as long as nobody else changes it.

use std::io;
use std::path::PathBuf;

use crate::storage::file;
use crate::storage::locked_path::{Existing, LockedPath};
use crate::storage::paths::check_writable;

/// A file, and what this run knows it to hold.
pub struct TrackedFile {
    pub path: PathBuf,
    /// What this run last wrote or read there. It is `None` until the file is made.
    content: Option<String>,
    /// Whether the temporary files of killed runs have been deleted from its folder.
    is_swept: bool,
}

impl TrackedFile {
    /// A file that is still to be made at `path`.
    pub fn new(path: PathBuf) -> TrackedFile {
        TrackedFile { path, content: None, is_swept: false }
    }

    /// The file at `path`, from which `content` has just been read.
    pub fn holding(path: PathBuf, content: String) -> TrackedFile {
        TrackedFile { path, content: Some(content), is_swept: false }
    }

    /// Writes `text` to this file. Fails with `AlreadyExists` if someone else has changed the file,
    /// or made it read-only.
    ///
    /// The first write also deletes the files beside it whose names start with one of `leftovers`.
    pub fn update(&mut self, text: &str, leftovers: &[&str]) -> io::Result<()> {
        file::check_size(text.len() as u64)?;
        let place = LockedPath::lock(&self.path)?;
        if !self.is_swept {
            place.sweep(leftovers);
            self.is_swept = true;
        }
        if !self.is_untouched(&place) {
            place.write(text.as_bytes(), Existing::Keep)?;
        } else if self.content.as_deref() != Some(text) {
            place.write(text.as_bytes(), Existing::Replace)?;
        }
        self.content = Some(text.into());
        Ok(())
    }

    /// Whether this file, which is locked as `place`, surely still holds what this run knows of, and
    /// may still be written.
    fn is_untouched(&self, place: &LockedPath) -> bool {
        let Some(content) = &self.content else { return false };
        if place.is_contested || !place.path.is_file() || check_writable(&place.path).is_err() {
            return false;
        }
        file::read(&place.path).is_ok_and(|now| now == *content)
    }
}
