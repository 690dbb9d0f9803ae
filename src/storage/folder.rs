//! The folder of saved games.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, anyhow};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use plyboard::Limit;

use super::file;
use crate::game::record::{NodeId, Record};
use crate::game::results::Results;
use crate::game::session::AnySession;
use crate::pdn::collection::Collection;
use crate::pdn::replay::ReadGame;
use crate::pdn::write::record_pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{shown, timestamp};

/// Where saved games go: `plyboard` in the platform's per-user data folder.
pub fn location() -> anyhow::Result<PathBuf> {
    let strategy = choose_native_strategy().context("there is no folder for saved games")?;
    Ok(strategy.data_dir().join("plyboard"))
}

/// Makes `folder` and those above it where they are missing, for their owner alone.
pub fn create(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A name that no other saved game has, which ends with any `label`.
pub fn new_name(label: Option<&str>) -> String {
    let (time, lot) = (timestamp(SystemTime::now()).replace(':', ""), rand::random::<u32>());
    format!("{time}-{lot:08x}{}.pdn", label.unwrap_or_default())
}

/// What ends the names of the saved copies of the game in `record`, which is how they are found
/// again.
pub fn label<G: Playable>(record: &Record<G>) -> String {
    format!("-of-{}", checksum(record))
}

/// What stands before the label in the name of a copy, to tell just which tags and notes it began with.
pub fn edition<G: Playable>(record: &Record<G>) -> String {
    format!("-{:08x}", crc32fast::hash(record_pdn(record, None, Vec::new()).as_bytes()))
}

/// What tells the game in `record` from others. It goes by the start, the main line and the
/// players, and not by the file or its notes.
pub fn checksum<G: Playable>(record: &Record<G>) -> String {
    let game = record.history_to(record.line_end(NodeId::START));
    let names = ["Event", "Black", "White"].map(|name| record.tag(name).unwrap_or_default());
    let text = format!(
        "{} {} {}",
        record.start(),
        record.start().write_moves(game.moves()),
        names.join("\n")
    );
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// A file in the folder.
#[derive(Clone)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
}

/// A saved game that can be continued in its own file.
#[derive(Clone)]
pub struct Resumable {
    pub path: PathBuf,
    /// The file's content when it was read.
    pub text: String,
    pub session: AnySession,
}

/// The PDN files in `folder` whose names end with `label`, the newest first. A missing folder has none.
///
/// They are sorted by time and then name with the standard sort: O(n log n) time and O(n) space for n files.
pub fn list(folder: &Path, label: &str) -> anyhow::Result<Vec<Saved>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", shown(folder)))?,
    };
    // Opening anything but an ordinary file, such as a named pipe, could wait for ever.
    let saved = |path: PathBuf| {
        let data = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Saved { path, modified: data.modified().unwrap_or(SystemTime::UNIX_EPOCH) })
    };
    let (paths, end) = (entries.flatten().map(|entry| entry.path()), format!("{label}.pdn"));
    let mut files: Vec<_> =
        paths.filter(|path| path.to_string_lossy().ends_with(&end)).filter_map(saved).collect();
    files.sort_by_cached_key(|file| Reverse((file.modified, file.path.clone())));
    Ok(files)
}

/// The game in the saved file at `path`, and the file's text. If the file is damaged, the game's
/// error says so.
fn read_saved(path: &Path) -> anyhow::Result<(ReadGame, String)> {
    let collection = file::collection(path)?;
    let mut game = collection.game(1)?;
    if game.error.is_none() && (!game.is_ours || collection.count > 1) {
        game.error = Some("it is not one game saved by plyboard".into());
    }
    game.error = game.error.map(|cause| format!("{} is damaged: {cause}", shown(path)));
    Ok((game, collection.text))
}

impl Saved {
    /// The file's game and its text. If the file is damaged, the game's error says so.
    pub fn read(&self) -> anyhow::Result<(ReadGame, String)> {
        read_saved(&self.path)
    }

    /// The file's game, if the file is sound.
    pub fn resume(&self) -> anyhow::Result<Resumable> {
        Resumable::read(&self.path)
    }
}

impl Resumable {
    /// The game in the saved file at `path`, if that file is sound.
    pub fn read(path: &Path) -> anyhow::Result<Resumable> {
        match read_saved(path)? {
            (ReadGame { session: Some(session), error: None, .. }, text) => {
                Ok(Resumable { path: path.into(), text, session })
            }
            (game, _) => Err(anyhow!(game.error.unwrap_or_default())),
        }
    }
}

/// Saved game `number` of `folder`, from 1, or else the newest unfinished one. Each damaged file
/// that is met on the way to that goes to `warn`.
///
/// Files are read newest first, and only until one fits: O(n) reads at worst, and O(n) space.
pub fn find(
    folder: &Path,
    number: Option<usize>,
    mut warn: impl FnMut(anyhow::Error),
) -> anyhow::Result<Resumable> {
    let is_unfinished = |game: &Resumable| each_game!(&game.session, it => it.is_unfinished());
    let files = list(folder, "")?;
    let (game, which) = match number {
        Some(number) => (
            files.get(number.wrapping_sub(1)).map(Saved::resume).transpose()?,
            format!("saved game {number}"),
        ),
        None => (
            files
                .iter()
                .filter_map(|saved| saved.resume().map_err(&mut warn).ok())
                .find(is_unfinished),
            "unfinished game".into(),
        ),
    };
    game.with_context(|| {
        format!("there is no {which} to resume; `plyboard games` lists the saved games")
    })
}

/// The sound games among `files`, the oldest first, each read when it is asked for.
///
/// A file's name starts with the time at which its game began, which a note does not change, so the
/// standard sort by name gives their order: O(n log n) time and O(n) space for n games.
fn in_order(mut files: Vec<Saved>) -> impl Iterator<Item = Resumable> {
    files.sort_by(|one, other| one.path.cmp(&other.path));
    files.into_iter().filter_map(|saved| saved.resume().ok())
}

/// The sound games of `folder` that the player played, the oldest first, as one collection.
pub fn own_collection(folder: &Path) -> anyhow::Result<Collection> {
    let is_own = |game: &Resumable| each_game!(&game.session, it => it.facts().is_own());
    let texts = Vec::from_iter(in_order(list(folder, "")?).filter(is_own).map(|game| game.text));
    Ok(Collection::counted("your saved games".into(), texts.join("\n\n"), texts.len()))
}

/// The player's record, from every sound game in `folder`, until `limit` is stopped. Nothing is
/// stored besides the games, so nothing can disagree with them.
pub fn results(folder: &Path, limit: &Limit) -> Results {
    let mut results = Results::default();
    for game in in_order(list(folder, "").unwrap_or_default()).take_while(|_| !limit.is_over()) {
        each_game!(&game.session, session => results.add(session));
    }
    results
}
