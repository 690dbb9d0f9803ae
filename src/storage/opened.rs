//! A file of games that is open, and writing one game into it with the others left byte for byte.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};
use plyboard::Variant;

use super::backup::Backups;
use super::file;
use super::locked_path::LockedPath;
use super::paths::are_same_file;
use crate::pdn::collection::Collection;
use crate::pdn::encoding::{decode, spliced};

/// Some games as they were read, or as this run last wrote them.
pub struct Opened {
    /// The file that the games are in. Pasted games have none.
    path: Option<PathBuf>,
    /// A write puts a new collection here, so a thread that is reading the old one can finish.
    games: Mutex<Arc<Collection>>,
}

impl Opened {
    /// Holds `games` open. They are the content of the file at `path`, if there is one.
    pub fn new(path: Option<&Path>, games: Collection) -> Arc<Opened> {
        Arc::new(Opened { path: path.map(Path::to_owned), games: Mutex::new(Arc::new(games)) })
    }

    /// Opens the file of games at `path`.
    pub fn read(path: &Path) -> anyhow::Result<Arc<Opened>> {
        Opened::read_as(path, None)
    }

    /// Opens the file of games at `path`. Those that do not name their rules are of any `variant` given.
    pub fn read_as(path: &Path, variant: Option<Variant>) -> anyhow::Result<Arc<Opened>> {
        Ok(Opened::new(Some(path), file::collection(path)?.assuming(variant)))
    }

    /// The open games, as they now stand.
    pub fn games(&self) -> Arc<Collection> {
        Arc::clone(&self.games.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether these games have a file that they can be written back to.
    pub fn has_file(&self) -> bool {
        self.path.is_some()
    }

    /// Whether `path` leads to the file of these games.
    pub fn is_at(&self, path: &Path) -> bool {
        self.path.as_ref().is_some_and(|own| are_same_file(own, path))
    }

    /// Adds the game `text` at the end of the file. Returns its number there, and a line that names the
    /// file's backup, to add to a message.
    pub fn append(&self, text: &str, backups: &Backups) -> anyhow::Result<(usize, String)> {
        let old = self.games();
        let (place, old_bytes) = self.lock_unchanged(&old)?;
        let gap = if old.text.ends_with('\n') { "\n" } else { "\n\n" };
        let end = old.text.len();
        let new_bytes = spliced(&old_bytes, end..end, &format!("{gap}{text}"))?;
        let number = old.count + 1;
        let new = read_back(&new_bytes, &old, number, text)?;
        let backup_note = place.replace_in_run(&new_bytes, backups)?;
        self.set_games(new);
        Ok((number, backup_note))
    }

    /// Writes the game `text` in place of game `number`, which is this `span` of the file's text.
    /// Returns a line that names the file's backup, to add to a message.
    pub fn rewrite(
        &self,
        number: usize,
        span: Range<usize>,
        text: &str,
        backups: &Backups,
    ) -> anyhow::Result<String> {
        let old = self.games();
        let (place, old_bytes) = self.lock_unchanged(&old)?;
        let has_unreadable_bytes = old.text[span.clone()].contains(char::REPLACEMENT_CHARACTER);
        ensure!(
            !has_unreadable_bytes,
            "this game has bytes that cannot be read, which would be lost"
        );
        let new_bytes = spliced(&old_bytes, span, text.trim_end())?;
        let new = read_back(&new_bytes, &old, number, text)?;
        let backup_note = place.replace_in_run(&new_bytes, backups)?;
        self.set_games(new);
        Ok(backup_note)
    }

    /// Locks the file and reads its bytes. Fails unless it still holds `games`.
    fn lock_unchanged(&self, games: &Collection) -> anyhow::Result<(LockedPath, Vec<u8>)> {
        let path = self.path.as_deref().context("these games are not in a file")?;
        let place = LockedPath::lock(path)?;
        ensure!(!place.is_contested, "another plyboard is writing in its folder");
        let bytes = file::bytes(&place.path)?;
        ensure!(
            decode(&bytes) == games.text,
            "the file has changed since it was read, so open it again first"
        );
        Ok((place, bytes))
    }

    /// Takes note that the file now holds `games`.
    fn set_games(&self, games: Collection) {
        *self.games.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(games);
    }
}

/// Reads the games of `new_bytes`, which are meant to be the `old` ones with `text` as game `number`.
/// Fails if that game or a neighbour comes out differently, as it would after an unclosed comment.
fn read_back(
    new_bytes: &[u8],
    old: &Collection,
    number: usize,
    text: &str,
) -> anyhow::Result<Collection> {
    file::check_size(new_bytes.len() as u64)?;
    let mut new = Collection::of_text(old.name.clone(), decode(new_bytes))?;
    new.assumed_rules = old.assumed_rules.clone();
    let game_alone = Collection::of_text(String::new(), text.into())?;

    let mut expected = old.outlines(number - 1..number);
    expected.extend(game_alone.outlines(1..2));
    expected.extend(old.outlines(number + 1..number + 2));
    let has_right_count = new.count == old.count.max(number);
    ensure!(
        has_right_count && new.outlines(number - 1..number + 2) == expected,
        "the file would not read back correctly, as this game would run into the one beside it"
    );
    Ok(new)
}
