//! The last choices of the new-game dialog, and the theme.

use std::path::Path;

use plyboard::Side;
use serde::Deserialize;
use serde_json::{Value, json};

use super::json_file::JsonFile;
use crate::preferences::choices::Choices;
use crate::preferences::theme::Theme;
use crate::rules::options::GameKind;

/// The file of the choices.
fn choices_in(folder: &Path) -> JsonFile {
    JsonFile { path: folder.join("choices.json"), version: 2 }
}

/// The choices that are stored in `folder`, and the usual ones in place of any that are not sound.
pub fn read(folder: &Path) -> Choices {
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
pub fn keep(folder: &Path, choices: &Choices) -> anyhow::Result<()> {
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
    let file = choices_in(folder);
    file.read()?;
    file.write(&file.lock()?, content)
}
