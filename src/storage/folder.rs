//! The folder of saved games.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, anyhow};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use plyboard::Limit;

use crate::game::any::{AnySession, each_game};
use crate::game::results::Results;
use crate::pdn::collection::Collection;
use crate::pdn::replay::ReadGame;
use crate::text::shown;

/// Where saved games go: `plyboard` in the platform's per-user data folder.
pub fn location() -> anyhow::Result<PathBuf> {
    let strategy = choose_native_strategy().context("there is no folder for saved games")?;
    Ok(strategy.data_dir().join("plyboard"))
}

/// A file in the folder.
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
}

/// A saved game that can be continued in its own file.
pub struct Resumable {
    pub path: PathBuf,
    /// The file's content when it was read.
    pub text: String,
    pub session: AnySession,
}

/// The PDN files in `folder`, the newest first. A missing folder has none.
///
/// They are sorted by time and then name with the standard sort: O(n log n) time and O(n) space for n files.
pub fn list(folder: &Path) -> anyhow::Result<Vec<Saved>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", shown(folder)))?,
    };
    // Opening anything but an ordinary file, such as a named pipe, could wait for ever.
    let saved = |path: PathBuf| {
        let data = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Saved { path, modified: data.modified().unwrap_or(SystemTime::UNIX_EPOCH) })
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|path| path.extension() == Some("pdn".as_ref())).filter_map(saved).collect();
    files.sort_by_cached_key(|file| Reverse((file.modified, file.path.clone())));
    Ok(files)
}

impl Saved {
    /// The file's game and text. The record's error, or else this one, names a damaged file.
    pub fn read(&self) -> anyhow::Result<(ReadGame, String)> {
        let collection = Collection::open(&self.path)?;
        let mut record = collection.game(1)?;
        let foreign = (!record.is_ours || collection.count > 1)
            .then(|| "it is not one game saved by plyboard".into());
        record.error =
            record.error.or(foreign).map(|why| format!("{} is damaged: {why}", shown(&self.path)));
        Ok((record, collection.text))
    }

    /// The game, if the file is sound.
    pub fn resume(&self) -> anyhow::Result<Resumable> {
        match self.read()? {
            (ReadGame { session: Some(session), error: None, .. }, text) => {
                Ok(Resumable { path: self.path.clone(), text, session })
            }
            (record, _) => Err(anyhow!(record.error.unwrap_or_default())),
        }
    }
}

/// The newest unfinished game in `folder`. Each damaged file met on the way goes to `warn`.
///
/// Files are read newest first, and only until one fits: O(n) reads at worst, and O(n) space.
pub fn newest_unfinished(
    folder: &Path,
    mut warn: impl FnMut(anyhow::Error),
) -> anyhow::Result<Option<Resumable>> {
    let mut sound =
        list(folder)?.into_iter().filter_map(|saved| saved.resume().map_err(&mut warn).ok());
    Ok(sound.find(|game| each_game!(&game.session, session => session.outcome().is_none())))
}

/// The newest unfinished game in `folder` to offer the player, unless it needs a bot.
pub fn to_continue(folder: &Path) -> Option<Resumable> {
    newest_unfinished(folder, drop)
        .ok()?
        .filter(|game| each_game!(&game.session, session => session.check_opponent().is_ok()))
}

/// The start of a reminder of `game`.
pub fn reminder(game: &Resumable) -> String {
    format!("Unfinished game ({})", each_game!(&game.session, session => session.heading()))
}

/// The player's record, from every sound game in `folder`, until `limit` is stopped.
///
/// Nothing is stored besides the games, so nothing can disagree with them: O(n) reads and
/// space for n games.
pub fn results(folder: &Path, limit: &Limit) -> Results {
    let mut results = Results::default();
    let files = list(folder).unwrap_or_default().into_iter().take_while(|_| !limit.is_over());
    for game in files.filter_map(|saved| saved.resume().ok()) {
        each_game!(&game.session, session => results.add(session));
    }
    results
}
