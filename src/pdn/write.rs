//! Writing a game as PDN 3.0. The tags are written here, and the moves in `movetext`.

mod movetext;

use std::time::Duration;

use plyboard::Outcome;

use super::tags::{CARRIERS, FIRST_FORMAT, FORMAT, SEATINGS, SIDES, VERDICTS, usual_opening};
use crate::game::facts::{Conclusion, Kept, LineEnd};
use crate::game::origin::Origin;
use crate::game::rating::LadderVersion;
use crate::game::record::{NodeId, Record};
use crate::game::session::Session;
use crate::game::settings::Opponent;
use crate::game::tags::{current_tags, stated_result};
use crate::rules::Playable;
use crate::rules::options::{Rules, text_of};
pub(super) use movetext::movetext;
use movetext::spelt_result;

/// A tag's name and its value, not yet escaped.
pub type TagPair<'a> = (&'a str, String);

/// The word that stands for `value` in a table of `choices`.
fn word_for<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    choices.iter().find(|(choice, _)| *choice == value).map_or("", |(_, word)| word).into()
}

/// The tag that names a game: the standard's own if it has a type for that game, and else ours.
fn game_tag(rules: Rules) -> TagPair<'static> {
    match rules.game_type() {
        Some(game_type) => ("GameType", game_type),
        None => ("PlyboardGame", rules.kind().game().key.into()),
    }
}

/// The tags of the options of `rules`. An option that a position shows has none, and nor has a house
/// rule that is as the game type has it.
fn option_tags(rules: Rules) -> Vec<TagPair<'static>> {
    let standard = rules.standard();
    let mut tags = Vec::new();
    for (option, value) in rules.options() {
        let goes_without_saying =
            option.is_house && standard.get(option.name).as_ref() == Some(&value);
        if let Some(tag) = option.tag
            && let Some(text) = text_of(&value)
            && !goes_without_saying
        {
            tags.push((tag, text));
        }
    }
    tags
}

/// The oldest version of our tags that can describe `rules`.
fn format_for(rules: Rules) -> u32 {
    if rules.family() == rules.standard() { FIRST_FORMAT } else { FORMAT }
}

/// The tags that name the game of `rules` and its options.
pub fn rule_tags(rules: Rules) -> Vec<TagPair<'static>> {
    let mut tags = vec![game_tag(rules)];
    tags.extend(option_tags(rules));
    tags
}

/// Writes each of `tags` on a line of its own.
pub fn tag_lines<'a>(tags: impl IntoIterator<Item = TagPair<'a>>) -> String {
    let mut lines = String::new();
    for (name, value) in tags {
        let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
        lines += &format!("[{name} \"{escaped}\"]\n");
    }
    lines
}

/// Writes `record` as PDN with this `result`. The `extra` tags come after those that any program needs.
///
/// The names of stored notes have a checksum of this text, so its layout must stay as it is.
pub fn record_pdn<G: Playable>(
    record: &Record<G>,
    result: Option<Outcome>,
    extra: Vec<TagPair>,
) -> String {
    tag_lines(record_tags(record, result, extra)) + "\n" + &movetext(record, result, "[%clk")
}

/// The tags that any program needs for `record` with this `result`, and then the `extra` ones.
pub(super) fn record_tags<'a, G: Playable>(
    record: &'a Record<G>,
    result: Option<Outcome>,
    extra: Vec<TagPair<'a>>,
) -> Vec<TagPair<'a>> {
    let start = record.start();
    let rules = start.game_rules();
    let game_type = start.game_type();

    let mut tags: Vec<TagPair> =
        current_tags(record).filter(|(name, _)| *name != "Result").collect();
    tags.push(("Result", spelt_result(record, stated_result(record, result)).into()));
    tags.push(game_tag(rules));
    // Only a game type tells a reader what the usual start is.
    if *start != start.fresh() || game_type.is_none() {
        tags.push(("FEN", start.to_string()));
    }
    // A standard game that needs none of our other tags is written without any.
    let is_bare_number = game_type.is_some_and(|text| !text.contains(','));
    let is_standard = is_bare_number && rules == rules.standard() && extra.is_empty();
    if !is_standard {
        tags.extend(option_tags(rules));
    }
    let names_format = extra.iter().any(|(name, _)| *name == "PlyboardFormat");
    if !names_format && format_for(rules) != FIRST_FORMAT {
        tags.push(("PlyboardFormat", FORMAT.to_string()));
    }
    tags.extend(extra);
    tags
}

/// Writes `session` as PDN for the folder of saved games, with all that is needed to go on playing it.
pub fn pdn<G: Playable>(session: &Session<G>) -> String {
    record_pdn(session.record(), session.result(), own_tags(session))
}

/// The tags that plyboard needs to go on playing the game of `session`.
pub(super) fn own_tags<G: Playable>(session: &Session<G>) -> Vec<TagPair<'static>> {
    let mut tags = setting_tags(session);
    tags.extend(line_tags(session));
    tags
}

/// The tags that say who plays the game of `session`, and on what terms.
fn setting_tags<G: Playable>(session: &Session<G>) -> Vec<TagPair<'static>> {
    let facts = session.facts();
    let settings = session.settings();
    let mut tags = Vec::new();
    if let Some(clock) = settings.clock {
        tags.push(("TimeControl", clock.tag()));
        if clock.in_exact_seconds() != clock.tag() {
            tags.push(("PlyboardTimeControl", clock.in_exact_seconds()));
        }
    }
    let has_friend = session.carrier().is_some();
    let format = if has_friend { FORMAT } else { format_for(session.position().game_rules()) };
    tags.push(("PlyboardFormat", format.to_string()));
    tags.push(("PlyboardLevel", settings.level.to_string()));
    if facts.ladder != LadderVersion::FIRST {
        tags.push(("PlyboardLadder", facts.ladder.0.to_string()));
    }
    tags.push(("PlyboardSide", word_for(&SEATINGS, settings.seating)));
    tags.push(("PlyboardSeed", settings.seed.to_string()));
    if let Some(id) = facts.id {
        tags.push(("PlyboardId", id.to_string()));
    }
    let switches = [
        ("PlyboardCopy", facts.origin != Origin::Played),
        ("PlyboardEntered", facts.origin == Origin::Entered),
        ("PlyboardStandard", facts.is_standard),
        ("PlyboardNotes", facts.kept == Kept::ForNotes),
        ("PlyboardHelped", facts.is_helped),
        ("PlyboardBallot", facts.is_ballot),
        ("PlyboardAuto", settings.is_auto),
        ("PlyboardBot", facts.opponent == Opponent::Bot),
    ];
    for (name, is_on) in switches {
        if is_on {
            tags.push((name, "yes".into()));
        }
    }
    if let Some(verdict) = facts.first_of_pair {
        tags.push(("PlyboardPair", word_for(&VERDICTS, verdict)));
    }
    if facts.opening != usual_opening(facts.is_ballot) {
        tags.push(("PlyboardOpening", facts.opening.to_string()));
    }
    if settings.clock.is_some() {
        tags.push(("PlyboardClocks", facts.time_left.map(seconds).join(" ")));
    }
    if let Some(carrier) = session.carrier() {
        tags.push(("PlyboardFriend", word_for(&CARRIERS, carrier)));
        tags.push(("PlyboardTalk", facts.talk.to_string()));
    }
    if let Opponent::Weighted(weights) = &facts.opponent {
        tags.push(("PlyboardWeights", weights.to_string()));
    }
    tags
}

/// Writes a `time` in seconds, rounded up to the millisecond.
fn seconds(time: Duration) -> String {
    let millis = time.as_nanos().div_ceil(1_000_000);
    (millis as f64 / 1000.0).to_string()
}

/// The tags that say what the main line does not: which line was played and how it ended, where play
/// stands, and which moves were taken back.
fn line_tags<G: Playable>(session: &Session<G>) -> Vec<TagPair<'static>> {
    let record = session.record();
    let facts = session.facts();
    let moves_to = |end: LineEnd| move_list(record, record.history_to(end.node).moves());
    let main_end = LineEnd { node: record.line_end(NodeId::START), conclusion: None };
    let played_end = facts.finish.map_or(main_end, |(end, _)| end);

    // Without `PlyboardLine`, a reader takes a line that is over as the result, even if it was only
    // tried. It also takes undone moves as help.
    let is_only_tried = facts.finish.is_none() && session.outcome().is_some();
    let is_undone_without_help = !facts.undone.is_empty() && !facts.is_helped;
    let needs_line = facts.now != played_end || is_only_tried || is_undone_without_help;

    let mut tags = Vec::new();
    if facts.finish.is_some() && (needs_line || played_end.node != main_end.node) {
        tags.push(("PlyboardPlayed", moves_to(played_end)));
    }
    let names = ["PlyboardResigned", "PlyboardDraw", "PlyboardOutOfTime"];
    tags.extend(conclusion_tag(played_end, names));
    if needs_line {
        tags.push(("PlyboardLine", moves_to(facts.now)));
        let names = ["PlyboardLineResigned", "PlyboardLineDraw", "PlyboardLineOutOfTime"];
        tags.extend(conclusion_tag(facts.now, names));
    }
    if !facts.undone.is_empty() {
        let in_playing_order: Vec<G::Move> = facts.undone.iter().rev().copied().collect();
        tags.push(("PlyboardUndone", move_list(record, &in_playing_order)));
    }
    tags
}

/// Writes `moves` of `record` as the value of a tag, which is `-` if there are none.
fn move_list<G: Playable>(record: &Record<G>, moves: &[G::Move]) -> String {
    if moves.is_empty() {
        return "-".into();
    }
    // Writing a move needs only the rules, which every position of a game has.
    record.start().write_moves(moves)
}

/// The tag that says how the players ended a line, if they did. It has one of the three names given.
fn conclusion_tag(end: LineEnd, [resigned, draw, out_of_time]: [&str; 3]) -> Option<TagPair<'_>> {
    Some(match end.conclusion? {
        Conclusion::Resigned(side) => (resigned, word_for(&SIDES, side)),
        Conclusion::OutOfTime(side) => (out_of_time, word_for(&SIDES, side)),
        Conclusion::DrawAgreed => (draw, "agreed".into()),
    })
}
