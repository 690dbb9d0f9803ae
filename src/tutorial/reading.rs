//! Reading a game's `lessons.json`.
//!
//! The file is a list of lessons. Each has the fields of a [`Script`], and a set-up for each board
//! on which it is taught.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::lesson::{Lesson, Script};
use crate::rules::Playable;
use crate::rules::offer::MOVE_LIMIT;
use crate::rules::options::{Rules, text_of};

/// A lesson as the file has it.
#[derive(Deserialize)]
struct Written {
    #[serde(flatten)]
    script: Script,
    /// What makes this a lesson on a house rule: the values that options must have for it to be taught.
    #[serde(default)]
    house: Conditions,
    /// The options that the lesson itself is played with, whatever the player has chosen.
    #[serde(default)]
    played_with: HashMap<String, String>,
    /// The set-up for each board, by the board's short name.
    boards: HashMap<String, SetUp>,
}

/// The position of a lesson on one board, and its right moves.
#[derive(Deserialize)]
struct SetUp {
    position: String,
    answers: Vec<String>,
    /// The values that rule options must have for the lesson to be true, if it depends on any.
    #[serde(default)]
    only_with: Conditions,
}

/// Some rule options by name, each with the value that it must have, or a list of those that will do.
#[derive(Default, Deserialize)]
struct Conditions(HashMap<String, Value>);

impl Conditions {
    /// Whether `rules` meet all of these conditions.
    fn hold_under(&self, rules: Rules) -> bool {
        self.0.iter().all(|(name, wanted)| {
            let value = rules.get(name).unwrap_or_default();
            wanted.as_array().map_or(*wanted == value, |choices| choices.contains(&value))
        })
    }
}

impl Written {
    /// Whether this lesson teaches a house rule.
    fn is_on_house_rule(&self) -> bool {
        !self.house.0.is_empty()
    }

    /// This lesson's set-up on the board of `rules`, if it has one and is true under them.
    fn set_up_under(&self, rules: Rules) -> Option<&SetUp> {
        let set_up = self.boards.get(rules.kind().board().short_name)?;
        let is_true = self.house.hold_under(rules) && set_up.only_with.hold_under(rules);
        if is_true { Some(set_up) } else { None }
    }
}

/// The lessons for the board and the rules of `position`, in order. There is at least one.
///
/// House rules make some of a beginner's lessons untrue, so their course has only what differs.
pub fn lessons_for<G: Playable>(position: &G) -> anyhow::Result<Vec<Lesson<G>>> {
    let rules = position.game_rules();
    let mut course: Vec<Written> = serde_json::from_str(G::INFO.lessons)?;
    course.retain(|written| written.set_up_under(rules).is_some());
    if course.iter().any(Written::is_on_house_rule) {
        course.retain(Written::is_on_house_rule);
    }
    let mut lessons = Vec::new();
    for written in &course {
        let Some(set_up) = written.set_up_under(rules) else { continue };
        let script = written.script.clone();
        let mut model = with_usual_move_limit(position)?;
        for (option, value) in &written.played_with {
            model = model.start_with(option, value)?;
        }
        let start = model.read_as_usual(&set_up.position).context(script.name.clone())?;
        let mut answers = Vec::new();
        for text in &set_up.answers {
            answers.push(start.parse_move(text).context(script.name.clone())?);
        }
        lessons.push(Lesson { script, start, answers });
    }
    ensure!(!lessons.is_empty(), "{} has no lessons", position.game_name());
    Ok(lessons)
}

/// A position under the rules of `position`, apart from any move limit of the player's own. A short
/// limit could end a lesson before its point is made.
fn with_usual_move_limit<G: Playable>(position: &G) -> anyhow::Result<G> {
    let Some(limit) = position.option(MOVE_LIMIT) else { return Ok(*position) };
    if limit.is_null() {
        return Ok(*position);
    }
    // A board that usually has no limit gets one that no lesson comes near.
    let usual = Rules::usual(position.kind()).get(MOVE_LIMIT);
    let text = usual.as_ref().and_then(text_of).unwrap_or("200".into());
    position.start_with(MOVE_LIMIT, &text)
}
