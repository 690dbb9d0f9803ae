//! The folder of saved games: where it is, and reading the games in it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, anyhow, bail};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use plyboard::Limit;

use super::file;
use crate::game::identity::GameId;
use crate::game::origin::Origin;
use crate::game::results::{Results, counts_in_place_of};
use crate::game::session::AnySession;
use crate::pdn::collection::Collection;
use crate::pdn::replay::ReadGame;
use crate::rules::any::each_game;
use crate::text::printable_path;

/// The folder of saved games, which is `plyboard` in the platform's per-user data folder.
pub fn location() -> anyhow::Result<PathBuf> {
    let strategy = choose_native_strategy().context("there is no folder for saved games")?;
    Ok(strategy.data_dir().join("plyboard"))
}

/// Makes `folder` and any missing folders above it. Only their owner may look into them.
pub fn create(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A file in the folder of saved games, which has not been read yet.
#[derive(Clone)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: SystemTime,
}

impl Saved {
    /// Reads this file's game and its text. If the file is damaged, the game's error says so.
    pub fn read(&self) -> anyhow::Result<(ReadGame, String)> {
        read_saved(&self.path)
    }

    /// Reads this file's game, and fails if the file is damaged.
    pub fn resume(&self) -> anyhow::Result<Resumable> {
        Resumable::read(&self.path)
    }
}

/// A saved game that can be continued in its own file.
#[derive(Clone)]
pub struct Resumable {
    pub path: PathBuf,
    /// The file's content when it was read.
    pub text: String,
    pub session: AnySession,
}

impl Resumable {
    /// Reads the game in the saved file at `path`, and fails if that file is damaged.
    pub fn read(path: &Path) -> anyhow::Result<Resumable> {
        let (game, text) = read_saved(path)?;
        if let Some(damage) = game.error {
            return Err(anyhow!(damage));
        }
        let mut session =
            game.session.with_context(|| format!("{} holds no game", printable_path(path)))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        each_game!(&mut session, session => session.identify(GameId::of_file_name(&name)));
        Ok(Resumable { path: path.into(), text, session })
    }
}

/// Reads the game in the saved file at `path`, and the file's text. If the file is damaged, the
/// game's error says so.
fn read_saved(path: &Path) -> anyhow::Result<(ReadGame, String)> {
    let collection = file::collection(path)?;
    let mut game = collection.game(1)?;
    if game.error.is_none() && (!game.is_ours || collection.count > 1) {
        game.error = Some("it is not one game saved by plyboard".into());
    }
    game.error = game.error.map(|cause| format!("{} is damaged: {cause}", printable_path(path)));
    Ok((game, collection.text))
}

/// Lists the PDN files in `folder` whose names end with `label`, the last changed first. A missing
/// folder has none.
///
/// A folder lists its files in no order, so the standard sort puts them in order of time and then
/// of name: O(n log n) time and O(n) space for n files.
pub fn list(folder: &Path, label: &str) -> anyhow::Result<Vec<Saved>> {
    let unreadable = || format!("cannot read {}", printable_path(folder));
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(unreadable)?,
    };
    let ending = format!("{label}.pdn");
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.with_context(unreadable)?.path();
        if !path.to_string_lossy().ends_with(&ending) {
            continue;
        }
        let metadata = fs::metadata(&path);
        // Opening anything but an ordinary file, such as a named pipe, could wait for ever.
        if metadata.as_ref().is_ok_and(|metadata| !metadata.is_file()) {
            continue;
        }
        // A file that cannot be examined is listed too, so that reading it reports why.
        let modified = metadata.and_then(|metadata| metadata.modified());
        files.push(Saved { path, modified: modified.unwrap_or(SystemTime::UNIX_EPOCH) });
    }
    files.sort_by_cached_key(|file| Reverse((file.modified, file.path.clone())));
    Ok(files)
}

/// Finds the game to resume in `folder`: the one of this `number`, from 1, or with no number the
/// newest unfinished one. It gives `warn` the error of each damaged file that it passes over.
///
/// An unfinished game is nearly always among the newest, so files are read in that order until one
/// fits: O(n) reads at worst for n files, and O(n) space for their names.
pub fn find(
    folder: &Path,
    number: Option<usize>,
    mut warn: impl FnMut(anyhow::Error),
) -> anyhow::Result<Resumable> {
    const ADVICE: &str = "`plyboard games` lists the saved games";
    let files = list(folder, "")?;
    if let Some(number) = number {
        return match number.checked_sub(1).and_then(|index| files.get(index)) {
            Some(saved) => saved.resume(),
            None => bail!("there is no saved game {number} to resume; {ADVICE}"),
        };
    }
    for saved in files {
        match saved.resume() {
            Ok(game) if each_game!(&game.session, session => session.is_unfinished()) => {
                return Ok(game);
            }
            Ok(_) => {}
            Err(damage) => warn(damage),
        }
    }
    bail!("there is no unfinished game to resume; {ADVICE}")
}

/// The games that the player has played, as far as they can be read.
#[derive(Default)]
pub struct PlayedGames {
    /// Each game once, the oldest first.
    pub games: Vec<Resumable>,
    /// The error of each file or folder that could not be read.
    pub unreadable: Vec<String>,
}

/// Reads the games that the player has played in plyboard from `folder`, unless `limit` stops it first.
pub fn played_games(folder: &Path, limit: &Limit) -> PlayedGames {
    read_games(folder, limit, |any| each_game!(any, session => session.facts().is_own()))
}

/// Reads the games in `folder` that are `wanted`, unless `limit` stops it first. Of several files with one
/// game, it takes the version that counts.
///
/// A file's name starts with the time at which its game began, which a note does not change. So the
/// standard sort by name gives the order: O(n log n) time and O(n) space for n files.
fn read_games(folder: &Path, limit: &Limit, wanted: impl Fn(&AnySession) -> bool) -> PlayedGames {
    let mut played = PlayedGames::default();
    let mut files = list(folder, "").unwrap_or_else(|why| {
        played.unreadable.push(format!("{why:#}"));
        Vec::new()
    });
    files.sort_by(|one, other| one.path.cmp(&other.path));
    let mut index_by_id = HashMap::new();
    for saved in files.iter().take_while(|_saved| !limit.is_over()) {
        let game = match saved.resume() {
            Ok(game) => game,
            Err(why) => {
                played.unreadable.push(format!("{why:#}"));
                continue;
            }
        };
        if !wanted(&game.session) {
            continue;
        }
        let id = each_game!(&game.session, session => session.facts().id);
        let index = *index_by_id.entry(id).or_insert(played.games.len());
        if index == played.games.len() {
            played.games.push(game);
        } else if counts_in_place_of(&game.session, &played.games[index].session) {
            played.games[index] = game;
        }
    }
    played
}

/// The games in `folder` that the player has played or entered, the oldest first, as one collection.
pub fn own_collection(folder: &Path) -> Collection {
    let played = read_games(
        folder,
        &Limit::default(),
        |any| each_game!(any, session => session.facts().is_own() || session.facts().origin == Origin::Entered),
    );
    let mut collection = collection_of(played.games);
    collection.unreadable = played.unreadable;
    collection
}

/// Some saved `games` as one collection.
pub fn collection_of(games: Vec<Resumable>) -> Collection {
    let texts: Vec<String> = games.into_iter().map(|game| game.text).collect();
    Collection::counted("your saved games".into(), texts.join("\n\n"), texts.len())
}

/// Works out the player's results from the games in `folder`, unless `limit` stops it first. Nothing
/// is stored besides the games, so nothing can disagree with them.
pub fn results(folder: &Path, limit: &Limit) -> Results {
    let played = played_games(folder, limit);
    let mut results = Results::default();
    for game in &played.games {
        each_game!(&game.session, session => results.add(session));
    }
    results.unreadable = played.unreadable;
    results
}
