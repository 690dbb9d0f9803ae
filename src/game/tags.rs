//! A game's tags, as a person sets them and sees them.

use plyboard::Outcome;

use super::command::Refusal;
use super::editing::NOTHING;
use super::facts::LineEnd;
use super::record::{NodeId, Record};
use super::result_text::{DOUBLE_FORFEIT, outcome, read_result, result_text};
use super::session::Session;
use super::settings::Seating;
use crate::rules::Playable;
use crate::text::{clipped, printable};

/// The tag that other programs give the length of the main line in.
const PLY_COUNT: &str = "PlyCount";

/// Gives the game the result that `text` states, unless the computer was one of its players.
pub(super) fn state_result<G: Playable>(
    session: &mut Session<G>,
    text: &str,
) -> Result<(), Refusal> {
    if !session.facts.is_copy && session.settings().seating != Seating::TwoPlayer {
        return Err("The result of a game with the computer stays as it was played.".into());
    }
    let stated =
        if text.eq_ignore_ascii_case("draw") { Some("1/2-1/2") } else { read_result(text) };
    let stated =
        stated.ok_or("A result is 1-0 if the first mover won, 0-1, 1/2-1/2, or * for none.")?;
    session.facts.is_standard |= !session.facts.is_copy;
    session.facts.now.conclusion = None;
    let end = LineEnd { node: session.record.line_end(NodeId::START), conclusion: None };
    let shown =
        end.outcome(&session.record.history_to(end.node)).filter(|_| stated != DOUBLE_FORFEIT);
    (session.facts.is_copy, session.facts.finish) =
        (true, outcome(stated).or(shown).map(|result| (end, result)));
    session.record.tags.retain(|(name, _)| name != "Result");
    if stated == DOUBLE_FORFEIT {
        session.record.set_tag("Result", stated.into());
    }
    // As a copy, it keeps its moves when they are taken back.
    *session = Session::of(session.record.clone(), session.facts.clone());
    Ok(())
}

/// Sets or removes the tag that `text` starts with, unless the game itself decides that one.
pub(super) fn set_tag<G: Playable>(record: &mut Record<G>, text: &str) -> Result<(), Refusal> {
    let (name, value) = text
        .split_once(char::is_whitespace)
        .ok_or("Give its value too, as in: tag Site Glasgow")?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_name {
        return Err(Refusal(format!(
            "\"{}\" is no name for a tag: use letters, digits and _.",
            clipped(name, 32)
        )));
    } else if is_derived_tag(name)
        || (name.eq_ignore_ascii_case(PLY_COUNT) && value.trim() != NOTHING)
    {
        return Err(Refusal(format!("The {name} tag follows from the game itself.")));
    } else if value.trim() == NOTHING {
        record.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    } else {
        let (value, parts) = (value.trim(), value.trim().split('-').map(str::len));
        let is_iso_date = name.eq_ignore_ascii_case("Date") && parts.eq([4, 2, 2]);
        let value = if is_iso_date { value.replace('-', ".") } else { printable(value) };
        record.set_tag(&(name[..1].to_uppercase() + &name[1..]), value);
    }
    Ok(())
}

/// The names and values of the record's tags, with any `PlyCount` counted afresh.
pub fn current_tags<G: Playable>(record: &Record<G>) -> impl Iterator<Item = (&str, String)> {
    let plies = (record.line(NodeId::START).count() - 1).to_string();
    record.tags.iter().map(move |(name, value)| {
        (&**name, if name.eq_ignore_ascii_case(PLY_COUNT) { &plies } else { value }.clone())
    })
}

/// The game's tags as a person sees them: those of its record, and its result.
pub fn shown_tags<G: Playable>(session: &Session<G>) -> Vec<(String, String)> {
    let own = current_tags(session.record()).filter(|(name, _)| *name != "Result");
    let result = ("Result", stated_result(session.record(), session.result()).into());
    own.chain([result]).map(|(name, value)| (name.into(), value)).collect()
}

/// The text of `result`. One with no outcome, such as a double forfeit, is among the record's tags.
pub fn stated_result<G: Playable>(record: &Record<G>, result: Option<Outcome>) -> &str {
    match (result, record.tag("Result")) {
        (None, Some(stated)) => stated,
        _ => result_text(result),
    }
}

/// Whether the tag `name` is written afresh from the game, and so is not one of its record's.
pub fn is_derived_tag(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["result", "fen", "gametype"].contains(&&*name) || name.starts_with("plyboard")
}
