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
    only_with: HashMap<String, Value>,
}

impl SetUp {
    /// Whether the lesson of this set-up is true under `rules`.
    fn suits(&self, rules: Rules) -> bool {
        self.only_with.iter().all(|(name, value)| rules.get(name).as_ref() == Some(value))
    }
}

/// The lessons for the board and the rules of `position`, in order. There is at least one.
pub fn lessons_for<G: Playable>(position: &G) -> anyhow::Result<Vec<Lesson<G>>> {
    let all_boards: Vec<Written> = serde_json::from_str(G::INFO.lessons)?;
    let model = with_usual_move_limit(position)?;
    let mut lessons = Vec::new();
    for Written { script, boards } in all_boards {
        let Some(set_up) = boards.get(position.board().short_name) else { continue };
        if set_up.suits(position.game_rules()) {
            let start = model.read(&set_up.position).context(script.name.clone())?;
            let mut answers = Vec::new();
            for text in &set_up.answers {
                answers.push(start.parse_move(text).context(script.name.clone())?);
            }
            lessons.push(Lesson { script, start, answers });
        }
    }
    ensure!(!lessons.is_empty(), "{} has no lessons", position.kind());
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
