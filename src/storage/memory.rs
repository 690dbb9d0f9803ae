//! Small JSON files beside the saved games, for what the program remembers of its player.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use plyboard::Side;
use serde::Deserialize;
use serde_json::{Value, json};

use super::place::{Existing, Place};
use super::{file, folder};
use crate::game::choices::Choices;
use crate::puzzle::deck::Progress;
use crate::rules::options::GameKind;
use crate::text::{printable, shown};
use crate::theme::Theme;

/// One such file.
struct Memory {
    path: PathBuf,
    /// The version that this release writes, and the newest that it reads.
    version: u64,
}

/// The value after the first `"key":` of `text`, if that value is sound whatever the rest is.
fn part(text: &str, key: &str) -> Option<Value> {
    let rest = text.split_once(&format!("\"{key}\""))?.1.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
}

impl Memory {
    /// The file's text, if there is a file. One from a later release is neither read nor replaced.
    fn read(&self) -> anyhow::Result<Option<String>> {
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
    fn lock(&self) -> anyhow::Result<Place> {
        self.path.parent().map_or(Ok(()), folder::create)?;
        Ok(Place::lock(&self.path)?)
    }

    /// Writes the fields of `content` after the version.
    fn write(&self, place: &Place, content: Value) -> anyhow::Result<()> {
        let mut all = serde_json::Map::from_iter([("version".into(), self.version.into())]);
        all.extend(content.as_object().cloned().unwrap_or_default());
        Ok(place
            .write((serde_json::to_string_pretty(&all)? + "\n").as_bytes(), Existing::Replace)?)
    }
}

/// The last choices of the new-game dialog.
fn choices_in(folder: &Path) -> Memory {
    Memory { path: folder.join("choices.json"), version: 2 }
}

/// The choices that are stored in `folder`, and the usual ones in place of any that are not sound.
pub fn choices(folder: &Path) -> Choices {
    let text = choices_in(folder).read().ok().flatten().unwrap_or_default();
    let (stored, usual) =
        (serde_json::from_str::<Value>(&text).unwrap_or_default(), Choices::default());
    let level = |key: &str| stored[key].as_str().and_then(|name| name.parse().ok());
    let all_rules = usual.all_rules.map(|rules| {
        let options = match (stored["version"].as_u64(), rules.kind()) {
            // Version 1 had Kalah's options at the top, and a list of the three capture rules.
            (Some(1), GameKind::Kalah) => stored.clone(),
            (Some(1), GameKind::Checkers(size)) => {
                let is_forced = stored["forced_captures"][size as usize].as_bool();
                json!({ "captures": is_forced.map(|is_forced| if is_forced { "forced" } else { "optional" }) })
            }
            (_, kind) => stored["rules"][kind.to_string()].clone(),
        };
        rules.with_all(&options).unwrap_or(rules)
    });
    let choices = Choices {
        game: GameKind::ALL
            .into_iter()
            .find(|kind| stored["game"] == kind.to_string())
            .unwrap_or(usual.game),
        mode: Deserialize::deserialize(&stored["mode"]).unwrap_or(usual.mode),
        level: level("level").unwrap_or(usual.level),
        opening_level: usual.opening_level,
        side: if stored["plays_first"] == false { Side::Second } else { Side::First },
        start: Deserialize::deserialize(&stored["start"]).unwrap_or(usual.start),
        clock: stored["clock"].as_str().and_then(|text| text.parse().ok()),
        all_rules,
        theme: stored["theme"].as_str().and_then(|it| Theme::named(it).ok()).unwrap_or(usual.theme),
    };
    level("opening_level")
        .map_or(choices.confirmed(), |opening_level| Choices { opening_level, ..choices })
}

/// Stores `choices`, with the options that the dialog offers.
pub fn keep_choices(folder: &Path, choices: &Choices) -> anyhow::Result<()> {
    let rules = choices.all_rules.map(|rules| {
        let offered = rules.options().filter(|(option, _)| !option.offers.is_empty());
        (
            rules.kind().to_string(),
            Value::from_iter(offered.map(|(option, value)| (option.name, value))),
        )
    });
    let content = json!({
        "game": choices.game.to_string(), "mode": choices.mode, "level": choices.level.to_string(),
        "opening_level": choices.opening_level.to_string(), "plays_first": choices.side == Side::First,
        "start": choices.start, "rules": Value::from_iter(rules), "theme": choices.theme.name,
        "clock": choices.clock.map(|clock| clock.to_string()),
    });
    let memory = choices_in(folder);
    memory.read()?;
    memory.write(&memory.lock()?, content)
}

/// The player's progress with puzzles, by the game's name.
#[derive(Default, Deserialize)]
struct AllProgress {
    games: BTreeMap<String, Progress>,
}

impl AllProgress {
    /// Every sound part of a damaged `text`.
    fn salvaged(text: &str) -> AllProgress {
        let of_game = |kind: GameKind| {
            let (_, rest) = text.split_once(&format!("\"{kind}\""))?;
            let own = rest.split('}').next()?;
            // A list may be cut short or hold rubbish, so each position in it is taken by itself.
            let positions = |key: &str| {
                let list = own
                    .split_once(&format!("\"{key}\""))
                    .and_then(|(_, list)| list.split(']').next());
                let quoted = list
                    .unwrap_or_default()
                    .split_inclusive('"')
                    .filter_map(|it| it.strip_suffix('"'));
                quoted.filter(|it| it.matches(':').count() == 2).map(String::from)
            };
            let difficulty =
                part(own, "difficulty").and_then(|it| it.as_u64()).unwrap_or(0) as usize;
            Some((
                kind.to_string(),
                Progress {
                    difficulty,
                    solved: positions("solved").collect(),
                    last: positions("last").collect(),
                },
            ))
        };
        AllProgress { games: GameKind::ALL.into_iter().filter_map(of_game).collect() }
    }
}

/// The progress with the puzzles of `game` that is stored in `folder`, once any `new` progress has
/// joined it. A damaged file is kept aside and replaced by its sound parts, which adds a warning.
pub fn progress(
    folder: &Path,
    game: GameKind,
    new: Option<&Progress>,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Progress> {
    let memory = Memory { path: folder.join("puzzles.json"), version: 1 };
    let mut update = || {
        if new.is_none() && !memory.path.exists() {
            return anyhow::Ok(Progress::default());
        }
        let (place, mut is_changed) = (memory.lock()?, new.is_some());
        let mut all = match memory.read()?.map(|text| (serde_json::from_str(&text), text)) {
            Some((Err(why), text)) => {
                let (path, copy, why) =
                    (shown(&memory.path), shown(&place.back_up()?), printable(&why.to_string()));
                warnings.push(format!(
                    "{path} is damaged ({why}). Its sound parts are used, and it is kept as {copy}."
                ));
                is_changed = true;
                AllProgress::salvaged(&text)
            }
            read => read.and_then(|(all, _)| all.ok()).unwrap_or_default(),
        };
        let stored = all.games.entry(game.to_string()).or_default();
        // Another run may have solved some in the meantime.
        if let Some(new) = new {
            *stored = Progress { solved: &stored.solved | &new.solved, ..new.clone() };
        }
        let progress = stored.clone();
        if is_changed {
            memory.write(&place, json!({ "games": all.games }))?;
        }
        Ok(progress)
    };
    update().with_context(|| format!("cannot use {}", shown(&memory.path)))
}
