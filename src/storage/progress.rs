//! The file `puzzles.json`, which holds the player's progress with puzzles.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::JsonFile;
use crate::game::rating::Rating;
use crate::puzzle::progress::{Change, Progress};
use crate::rules::options::{GameKind, Rules};

/// The content of the file: an entry under the name of each game, which includes its house rules.
#[derive(Default, Serialize, Deserialize)]
struct Content<Entry> {
    games: BTreeMap<String, Entry>,
}

/// What any version of the file holds for one game.
#[derive(Default, Deserialize)]
struct Stored {
    #[serde(flatten)]
    progress: Progress,
    /// Version 1 had this in place of a rating.
    difficulty: Option<u64>,
    /// Version 1 had this one line in place of the recent lines.
    #[serde(default)]
    last: Vec<String>,
}

impl Stored {
    /// The progress that this entry holds, with any fields of version 1 converted.
    fn migrated(self) -> Progress {
        // A step of difficulty was one more move to find, which is worth about this much.
        const POINTS_PER_STEP: i32 = 75;
        const MOST_STEPS: u64 = 13;
        let mut progress = self.progress;
        if let Some(difficulty) = self.difficulty {
            let points = POINTS_PER_STEP * difficulty.min(MOST_STEPS) as i32;
            progress.rating = Rating(progress.rating.0.saturating_add(points));
            progress.attempted = progress.solved.len() as u32;
            progress.recent = vec![self.last];
        }
        progress
    }
}

/// The file of puzzle progress in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("puzzles.json"), version: 2 }
}

/// Reads the progress with the puzzles of `game` that is stored in `folder`.
pub fn read(folder: &Path, game: Rules) -> anyhow::Result<Progress> {
    let mut content: Content<Stored> = file_in(folder).read()?;
    let stored = content.games.remove(&game.name()).unwrap_or_default();
    Ok(stored.migrated())
}

/// The games whose puzzles have any progress stored in `folder`.
pub fn games(folder: &Path) -> anyhow::Result<Vec<Rules>> {
    let content: Content<Stored> = file_in(folder).read()?;
    let all = GameKind::ALL.into_iter().flat_map(Rules::families);
    Ok(all.filter(|game| content.games.contains_key(&game.name())).collect())
}

/// Makes a `change` to the progress with `game` that is stored in `folder`, and returns the result.
pub fn update(folder: &Path, game: Rules, change: Change) -> anyhow::Result<Progress> {
    let mut content = file_in(folder).update(|old: Content<Stored>| {
        let mut games = BTreeMap::new();
        for (name, stored) in old.games {
            games.insert(name, stored.migrated());
        }
        change(games.entry(game.name()).or_default());
        Content { games }
    })?;
    Ok(content.games.remove(&game.name()).unwrap_or_default())
}
