//! The file `choices.json`, which holds the last choices of the new-game dialog, and how the
//! board looks.

use std::path::Path;
use std::str::FromStr;

use plyboard::Side;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::json_file::JsonFile;
use crate::preferences::choices::{Choices, Mode, Start};
use crate::preferences::theme::Theme;
use crate::rules::options::{GameKind, Rules};

/// What any version of the file holds. A choice that is missing, or that names nothing known, is the
/// usual one.
#[derive(Default, Deserialize)]
struct Stored {
    version: u64,
    game: Option<String>,
    mode: Option<Mode>,
    level: Option<String>,
    opening_level: Option<String>,
    plays_first: Option<bool>,
    start: Option<Start>,
    clock: Option<String>,
    theme: Option<String>,
    numbers: Option<bool>,
    /// The options of each game, under its name.
    #[serde(default)]
    rules: Map<String, Value>,
    /// Version 1 had this in place of `rules`, for the boards of checkers from the smallest up.
    #[serde(default)]
    forced_captures: Vec<bool>,
    /// Version 1 had Kalah's options at the top, among the other fields.
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Stored {
    /// The choices that this content of the file stands for.
    fn choices(&self) -> Choices {
        let usual = Choices::default();
        let game = GameKind::ALL.into_iter().find(|kind| Some(kind.to_string()) == self.game);
        let theme = self.theme.as_deref().and_then(|name| Theme::named(name).ok());
        let choices = Choices {
            game: game.unwrap_or(usual.game),
            mode: self.mode.unwrap_or(usual.mode),
            level: parsed(&self.level).unwrap_or(usual.level),
            opening_level: usual.opening_level,
            side: if self.plays_first == Some(false) { Side::Second } else { Side::First },
            start: self.start.unwrap_or(usual.start),
            clock: parsed(&self.clock),
            all_rules: usual.all_rules.map(|rules| self.applied_to(rules)),
            theme: theme.unwrap_or(usual.theme),
            hides_numbers: self.numbers == Some(false),
        };
        match parsed(&self.opening_level) {
            Some(opening_level) => Choices { opening_level, ..choices },
            // Version 1 has only the level that was last chosen, and otherwise opened at `medium`.
            None if self.level.is_some() => {
                Choices { opening_level: usual.level, ..choices }.confirmed()
            }
            None => choices,
        }
    }

    /// The `usual` rules of a game, with the options that were stored for it.
    fn applied_to(&self, usual: Rules) -> Rules {
        let options = if self.version == 1 {
            self.options_of_version_1(usual.kind())
        } else {
            self.rules.get(&usual.kind().to_string()).cloned().unwrap_or_default()
        };
        usual.with_all(&options).unwrap_or(usual)
    }

    /// The options that version 1 stored for `game`, as version 2 has them.
    fn options_of_version_1(&self, game: GameKind) -> Value {
        // Version 1 knew these games by name, and no others.
        const BOARDS: [&str; 3] = ["4x4 checkers", "6x6 checkers", "8x8 checkers"];
        let name = game.to_string();
        for (board, &is_forced) in BOARDS.into_iter().zip(&self.forced_captures) {
            if name == board {
                return json!({ "captures": if is_forced { "forced" } else { "optional" } });
            }
        }
        if name == "Kalah" { self.others.clone().into() } else { Value::Null }
    }
}

/// The value that a stored `text` names, if there is a text and it names one.
fn parsed<T: FromStr>(text: &Option<String>) -> Option<T> {
    text.as_deref()?.parse().ok()
}

/// The file of the choices in `folder`.
fn file_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("choices.json"), version: 2 }
}

/// Reads the choices that are stored in `folder`, or gives the usual ones if none are. A damaged file
/// is an error.
pub fn read(folder: &Path) -> anyhow::Result<Choices> {
    let stored: Stored = file_in(folder).read()?;
    Ok(stored.choices())
}

/// Stores `choices` in `folder`, unless the file that is there cannot be read.
pub fn keep(folder: &Path, choices: &Choices) -> anyhow::Result<()> {
    let mut rules_by_game = Map::new();
    for rules in choices.all_rules {
        rules_by_game.insert(rules.kind().to_string(), offered_options(rules));
    }
    let content = json!({
        "game": choices.game.to_string(),
        "mode": choices.mode,
        "level": choices.level.to_string(),
        "opening_level": choices.opening_level.to_string(),
        "plays_first": choices.side == Side::First,
        "start": choices.start,
        "rules": rules_by_game,
        "theme": choices.theme.name,
        "numbers": !choices.hides_numbers,
        "clock": choices.clock.map(|clock| clock.to_string()),
    });
    file_in(folder).update(|_old: Stored| content)?;
    Ok(())
}

/// The options of `rules` that the dialog offers, by name. A house rule is left out unless it is in force.
fn offered_options(rules: Rules) -> Value {
    let offered = rules.options().filter(|(option, _)| !option.offers.is_empty());
    let stated = offered.filter(|(option, _)| !option.is_house || rules.is_unusual(option));
    stated.map(|(option, value)| (option.name, value)).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_version_opens_whole_and_is_stored_again_unchanged() {
        let version_1 = include_str!("../../tests/data/choices-1.json");
        let version_2 = include_str!("../../tests/data/choices-2.json");
        for (text, captures_on_8x8) in [(version_1, "forced"), (version_2, "optional")] {
            let folder = tempfile::tempdir().unwrap();
            let path = file_in(folder.path()).path;
            fs::write(&path, text).unwrap();
            let choices = read(folder.path()).unwrap();
            keep(folder.path(), &choices).unwrap();
            assert_eq!(read(folder.path()).unwrap(), choices);

            let written: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            let rules = json!({
                "4x4 checkers": { "captures": "forced" },
                "6x6 checkers": { "captures": "forced" },
                "8x8 checkers": { "captures": captures_on_8x8 },
                "Kalah": { "holes": 4, "beans": 3, "empty_capture": true },
            });
            assert_eq!(written["version"], 2);
            assert_eq!(written["rules"], rules);
            assert_eq!(written["game"], "Kalah");
            assert_eq!(written["level"], "easy");
            assert_eq!(written["plays_first"], false);
            assert_eq!(written["numbers"], true);
        }
    }
}
