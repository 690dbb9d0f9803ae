//! A file of games that is open, and writing one game into it with the others left byte for byte.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};

use super::file;
use super::locked_path::{Existing, LockedPath, destination};
use crate::pdn::collection::Collection;
use crate::pdn::encoding::{decode, spliced};

/// Some games as they were read, or as this run last wrote them.
pub struct Opened {
    /// Their file, if they have one.
    path: Option<PathBuf>,
    games: Mutex<Arc<Collection>>,
}

impl Opened {
    /// The `games` that were read from any `path`.
    pub fn new(path: Option<&Path>, games: Collection) -> Arc<Opened> {
        Arc::new(Opened { path: path.map(Path::to_owned), games: Mutex::new(Arc::new(games)) })
    }

    /// The games of the file at `path`.
    pub fn read(path: &Path) -> anyhow::Result<Arc<Opened>> {
        Ok(Opened::new(Some(path), file::collection(path)?))
    }

    /// The games as they now stand.
    pub fn games(&self) -> Arc<Collection> {
        Arc::clone(&self.games.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether there is a file to write to.
    pub fn has_file(&self) -> bool {
        self.path.is_some()
    }

    /// Whether `other` leads to this file.
    pub fn is_at(&self, other: &Path) -> bool {
        let [own, other] = [self.path.as_deref(), Some(other)].map(|path| destination(path?).ok());
        own.is_some() && own == other
    }

    /// Puts the game `text` in the place of the game with this number and span, after copying the
    /// file, or else at the end. Returns its number, and any line that names the copy. Nothing is
    /// written unless all would read back as it should.
    pub fn write(
        &self,
        text: &str,
        replaced: Option<(usize, Range<usize>)>,
    ) -> anyhow::Result<(usize, String)> {
        let (number, span) = replaced.unzip();
        let (place, old) =
            (LockedPath::lock(self.path.as_deref().context("there is no file")?)?, self.games());
        ensure!(!place.is_contested, "another run is writing in its folder");
        let bytes = file::bytes(&place.path)?;
        ensure!(decode(&bytes) == old.text, "the file has changed since it was read");
        ensure!(!place.path.metadata()?.permissions().readonly(), "the file is read-only");
        let all = match span {
            Some(span) => {
                let is_sound = !old.text[span.clone()].contains(char::REPLACEMENT_CHARACTER);
                ensure!(is_sound, "this game has bytes that cannot be read, which would be lost");
                spliced(&bytes, span, text.trim_end())?
            }
            None => {
                let (end, gap) =
                    (old.text.len(), if old.text.ends_with('\n') { "\n" } else { "\n\n" });
                spliced(&bytes, end..end, &format!("{gap}{text}"))?
            }
        };
        file::check_size(all.len() as u64)?;
        let (at, new) =
            (number.unwrap_or(old.count + 1), Collection::of_text(old.name.clone(), decode(&all))?);
        let alone = Collection::of_text(String::new(), text.into())?;
        let mut expected = old.outlines(at - 1..at);
        expected.extend(alone.outlines(1..2).into_iter().chain(old.outlines(at + 1..at + 2)));
        let reads_back = new.count == old.count.max(at) && new.outlines(at - 1..at + 2) == expected;
        ensure!(reads_back, "this game or the one beside it would not read back as it is");
        let kept = match number {
            Some(_) => place.replace(&all)?,
            None => place.write(&all, Existing::Replace).map(|()| String::new())?,
        };
        *self.games.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(new);
        Ok((at, kept))
    }
}
