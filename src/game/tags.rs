//! A game's tags, as a person sets them and sees them.

use plyboard::Outcome;

use super::clock::is_standard_time_control;
use super::date::Date;
use super::record::{NodeId, Record};
use super::refusal::Refusal;
use super::result_text::{read_result, result_text};
use crate::rules::Playable;
use crate::text::{clipped, printable, sentence};

/// What a person types to remove a tag, a comment or a mark.
pub const NOTHING: &str = "-";

/// The tag in which other programs give the length of the main line.
const PLY_COUNT: &str = "PlyCount";

/// The tags whose value the standard requires to be a date.
const DATE_TAGS: [&str; 4] = ["Date", "EventDate", "UTCDate", "PublicationDate"];

/// The tags whose value the standard requires to be a time control.
const TIME_CONTROL_TAGS: [&str; 3] = ["TimeControl", "TimeControlWhite", "TimeControlBlack"];

/// A change to a game's tags.
#[derive(Clone, Debug, PartialEq)]
pub enum TagEdit {
    /// Give the tag of this name this value.
    Set(String, String),
    /// Remove the tag of this name.
    Remove(String),
    /// Give the game this result, which is spelt as PDN has it.
    Result(&'static str),
}

impl TagEdit {
    /// Reads a tag's name and then its new value, such as `Site Glasgow`.
    pub fn read(text: &str) -> Result<TagEdit, Refusal> {
        let Some((name, value)) = text.split_once(char::is_whitespace) else {
            return Err("Give its value too, as in: tag Site Glasgow".into());
        };
        let value = value.trim();
        if name.eq_ignore_ascii_case("Result") {
            return Ok(TagEdit::Result(typed_result(value)?));
        }
        if !is_tag_name(name) {
            let name = clipped(name, 32);
            return Err(Refusal(format!(
                "\"{name}\" cannot be the name of a tag: start with a letter, and use only letters, digits and _."
            )));
        }
        let sets_ply_count = name.eq_ignore_ascii_case(PLY_COUNT) && value != NOTHING;
        if is_derived_tag(name) || sets_ply_count {
            return Err(Refusal(format!("The {name} tag follows from the game itself.")));
        }
        if value == NOTHING {
            return Ok(TagEdit::Remove(name.into()));
        }
        let capitalised = name[..1].to_uppercase() + &name[1..];
        Ok(TagEdit::Set(capitalised, standard_value(name, value)?))
    }
}

/// The typed `value` of the tag `name`, in the form that the standard gives such a tag.
fn standard_value(name: &str, value: &str) -> Result<String, Refusal> {
    if DATE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return match value.parse::<Date>() {
            Ok(date) => Ok(date.to_string()),
            Err(why) => Err(Refusal(sentence(&why.to_string()))),
        };
    }
    if is_time_control_tag(name) && !is_standard_time_control(value) {
        return Err(
            "Give a time control in whole seconds: 300 for the game, 300+3 if each move adds \
                    3, or 40/7200 for 40 moves."
                .into(),
        );
    }
    Ok(printable(value))
}

/// Whether the tag `name` holds a time control.
pub fn is_time_control_tag(name: &str) -> bool {
    TIME_CONTROL_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether `name` can be a tag's: a letter, and then letters, digits and underscores.
fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The result that a person means by `text`, as PDN spells it.
fn typed_result(text: &str) -> Result<&'static str, Refusal> {
    if text == NOTHING {
        return Ok(result_text(None));
    }
    if text.eq_ignore_ascii_case("draw") {
        return Ok(result_text(Some(Outcome::Draw)));
    }
    let advice = "A result is 1-0 if the first mover won, 0-1, 1/2-1/2, or * for none.";
    read_result(text).ok_or(advice.into())
}

/// The names and values of the tags of `record`, with any `PlyCount` counted afresh.
pub fn current_tags<G: Playable>(record: &Record<G>) -> impl Iterator<Item = (&str, String)> {
    let plies = record.line(NodeId::START).count() - 1;
    record.tags.iter().map(move |(name, value)| {
        let is_ply_count = name.eq_ignore_ascii_case(PLY_COUNT);
        (name.as_str(), if is_ply_count { plies.to_string() } else { value.clone() })
    })
}

/// The tags of a game as a person sees them: those of its `record`, and last its `result`.
pub fn shown_tags<G: Playable>(
    record: &Record<G>,
    result: Option<Outcome>,
) -> Vec<(String, String)> {
    let mut tags = Vec::new();
    for (name, value) in current_tags(record) {
        if name != "Result" {
            tags.push((name.into(), value));
        }
    }
    tags.push(("Result".into(), stated_result(record, result).into()));
    tags
}

/// The text of a game's `result`. A result that is no outcome, such as a double forfeit, is kept
/// among the tags of its `record`.
pub fn stated_result<G: Playable>(record: &Record<G>, result: Option<Outcome>) -> &str {
    match record.tag("Result") {
        Some(stated) if result.is_none() => stated,
        _ => result_text(result),
    }
}

/// Whether the tag `name` is written afresh from the game, and so is not kept in its record.
pub fn is_derived_tag(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    matches!(name.as_str(), "result" | "fen" | "gametype") || name.starts_with("plyboard")
}
