//! The player's progress with puzzles.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use serde::Deserialize;
use serde_json::json;

use super::json_file::{JsonFile, part};
use crate::game::rating::Rating;
use crate::puzzle::progress::{Change, Progress};
use crate::rules::options::GameKind;
use crate::text::{printable, shown};

/// What the file holds for one game.
#[derive(Default, Deserialize)]
struct Stored {
    #[serde(flatten)]
    progress: Progress,
    /// Version 1 had these in place of a rating and the recent lines.
    difficulty: Option<u64>,
    #[serde(default)]
    last: Vec<String>,
}

impl Stored {
    /// The progress, brought up to this version. A step of difficulty was a move, which is worth about
    /// 75 points, and there were 13 of them.
    fn migrated(self) -> Progress {
        let (Some(difficulty), progress) = (self.difficulty, self.progress.clone()) else {
            return self.progress;
        };
        let rating = Rating(progress.rating.0 + 75 * difficulty.min(13) as i32);
        Progress {
            rating,
            attempted: progress.solved.len() as u32,
            recent: vec![self.last],
            ..progress
        }
    }

    /// The sound parts of the entry for `game` in a damaged `text`. Mistakes are found afresh.
    fn salvaged(text: &str, game: GameKind) -> Option<Stored> {
        let (_, rest) = text.split_once(&format!("\"{game}\":"))?;
        let own = rest.split('}').next()?;
        // A list may be cut short or hold rubbish, so each position in it is taken by itself.
        let list = own.split_once("\"solved\"").and_then(|(_, list)| list.split(']').next());
        let quoted =
            list.unwrap_or_default().split_inclusive('"').filter_map(|it| it.strip_suffix('"'));
        let solved = quoted.filter(|it| it.matches(':').count() == 2).collect();
        let numbers = ["difficulty", "rating", "attempted", "streak", "best_streak"].map(|key| {
            part(own, key)
                .filter(|it| it.as_u64().is_some_and(|it| it < 1 << 30))
                .map(|it| (key, it))
        });
        serde_json::from_value(numbers.into_iter().flatten().chain([("solved", solved)]).collect())
            .ok()
    }
}

/// The whole file.
#[derive(Default, Deserialize)]
struct File {
    games: BTreeMap<String, Stored>,
}

/// The progress with the puzzles of `game` that is stored in `folder`.
pub fn read(folder: &Path, game: GameKind, warnings: &mut Vec<String>) -> anyhow::Result<Progress> {
    update(folder, game, None, warnings)
}

/// Makes any `change` to the stored progress with `game`, under the folder's lock, and returns that. A
/// damaged file is kept aside and replaced by its sound parts, which adds a warning.
pub fn update(
    folder: &Path,
    game: GameKind,
    change: Option<Change>,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Progress> {
    let stored_in = JsonFile { path: folder.join("puzzles.json"), version: 2 };
    let mut work = || {
        if change.is_none() && !stored_in.path.exists() {
            return anyhow::Ok(Progress::default());
        }
        let (place, mut is_changed) = (stored_in.lock()?, change.is_some());
        let file = match stored_in.read()?.map(|text| (serde_json::from_str(&text), text)) {
            Some((Err(why), text)) => {
                let (path, copy, why) =
                    (shown(&stored_in.path), shown(&place.back_up()?), printable(&why.to_string()));
                warnings.push(format!(
                    "{path} is damaged ({why}). Its sound parts are used, and it is kept as {copy}."
                ));
                is_changed = true;
                let salvaged =
                    |game: GameKind| Some((game.to_string(), Stored::salvaged(&text, game)?));
                File { games: GameKind::ALL.into_iter().filter_map(salvaged).collect() }
            }
            read => read.and_then(|(all, _)| all.ok()).unwrap_or_default(),
        };
        let mut games: BTreeMap<_, _> =
            file.games.into_iter().map(|(name, it)| (name, it.migrated())).collect();
        let stored = games.entry(game.to_string()).or_default();
        change.into_iter().for_each(|change| change(stored));
        let progress = stored.clone();
        if is_changed {
            stored_in.write(&place, json!({ "games": games }))?;
        }
        Ok(progress)
    };
    work().with_context(|| format!("cannot use {}", shown(&stored_in.path)))
}
