//! Writing a game as PDN 3.0.

use plyboard::{BoardSize, Outcome};

use super::tags::{BALLOT_PLIES, FORMAT, GAME_TYPES, SEATINGS, SIDES};
use crate::game::annotation::{Comment, Mark, after_move};
use crate::game::clock::Reading;
use crate::game::facts::{Conclusion, Kept, LineEnd};
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::game::settings::Opponent;
use crate::game::tags::{current_tags, stated_result};
use crate::rules::Playable;
use crate::rules::options::{GameKind, Rules, text_of};

/// The longest line of moves, in bytes.
const WIDTH: usize = 79;

/// A tag's name and its value, not yet escaped.
pub type TagPair<'a> = (&'a str, String);

/// The word for `value` among `choices`.
fn word<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    choices.iter().find(|(choice, _)| *choice == value).map_or("", |(_, word)| word).into()
}

/// The tags that name the game and its options. PDN has no type for Kalah, so we have a tag for it.
pub fn rule_tags(rules: Rules) -> Vec<TagPair<'static>> {
    let game = match rules.kind() {
        GameKind::Checkers(size) => ("GameType", word(&GAME_TYPES, size)),
        GameKind::Kalah => ("PlyboardGame", "kalah".into()),
    };
    let options = rules.options().filter_map(|(option, value)| option.tag.zip(text_of(&value)));
    [game].into_iter().chain(options).collect()
}

/// A line for each of `tags`.
pub fn tag_lines<'a>(tags: impl IntoIterator<Item = TagPair<'a>>) -> String {
    let escaped = |value: String| value.replace('\\', "\\\\").replace('"', "\\\"");
    tags.into_iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect()
}

/// The record as PDN with this `result`, and the `extra` tags after those that any program needs.
pub fn record_pdn<G: Playable>(
    record: &Record<G>,
    result: Option<Outcome>,
    extra: Vec<TagPair>,
) -> String {
    let (start, mut rules) = (record.start(), rule_tags(record.start().game_rules()));
    if extra.is_empty() && start.game_rules() == Rules::usual(GameKind::Checkers(BoardSize::Eight))
    {
        // The standard's game type says it all.
        rules.truncate(1);
    }
    if *start != start.fresh() || start.kind() == GameKind::Kalah {
        rules.insert(1, ("FEN", start.to_string()));
    }
    let result = ("Result", stated_result(record, result).to_owned());
    let own = current_tags(record).filter(|(name, _)| *name != "Result");
    tag_lines(own.chain([result]).chain(rules).chain(extra)) + "\n" + &movetext(record)
}

/// The game as PDN for a collection: without our tags, unless it is a game that plyboard played.
pub fn studied_pdn<G: Playable>(session: &Session<G>) -> String {
    if session.facts().is_standard {
        record_pdn(session.record(), session.result(), Vec::new())
    } else {
        pdn(session)
    }
}

/// The game as PDN, with all that is needed to go on playing it.
pub fn pdn<G: Playable>(session: &Session<G>) -> String {
    let (record, facts, settings) = (session.record(), session.facts(), session.settings());
    let mut tags = vec![
        ("PlyboardFormat", FORMAT.to_string()),
        ("PlyboardLevel", settings.level.to_string()),
        ("PlyboardSide", word(&SEATINGS, settings.seating)),
        ("PlyboardSeed", settings.seed.to_string()),
    ];
    let switches = [
        ("PlyboardCopy", facts.is_copy),
        ("PlyboardStandard", facts.is_standard),
        ("PlyboardNotes", facts.kept == Kept::ForNotes),
        ("PlyboardHelped", facts.is_helped),
        ("PlyboardBallot", facts.is_ballot),
        ("PlyboardAuto", settings.is_auto),
        ("PlyboardBot", facts.opponent == Opponent::Bot),
    ];
    tags.extend(switches.iter().filter(|switch| switch.1).map(|&(name, _)| (name, "yes".into())));
    if facts.opening != if facts.is_ballot { BALLOT_PLIES } else { 0 } {
        tags.push(("PlyboardOpening", facts.opening.to_string()));
    }
    if let Some(clock) = settings.clock {
        let seconds = facts
            .time_left
            .map(|left| (left.as_nanos().div_ceil(1_000_000) as f64 / 1000.0).to_string());
        tags.insert(0, ("TimeControl", clock.tag()));
        tags.push(("PlyboardClocks", seconds.join(" ")));
    }
    if let Opponent::Weighted(weights) = &facts.opponent {
        tags.push(("PlyboardWeights", weights.to_string()));
    }
    // Writing a move needs only the rules, which every position of a game has.
    let listed = |moves: &[G::Move]| match record.start().write_moves(moves) {
        text if text.is_empty() => "-".into(),
        text => text,
    };
    let moves_to = |end: LineEnd| listed(record.history_to(end.node).moves());
    let main = LineEnd { node: record.line_end(NodeId::START), conclusion: None };
    let end = facts.finish.map_or(main, |(end, _)| end);
    // With no result, a line that is over has to say that it was only tried. With no line, undone
    // moves would be read as help.
    let is_tried = facts.finish.is_none() && session.outcome().is_some();
    let has_line = facts.now != end || is_tried || !(facts.undone.is_empty() || facts.is_helped);
    if facts.finish.is_some() && (has_line || end.node != main.node) {
        tags.push(("PlyboardPlayed", moves_to(end)));
    }
    tags.extend(conclusion(end, ["PlyboardResigned", "PlyboardDraw", "PlyboardOutOfTime"]));
    if has_line {
        tags.push(("PlyboardLine", moves_to(facts.now)));
        tags.extend(conclusion(
            facts.now,
            ["PlyboardLineResigned", "PlyboardLineDraw", "PlyboardLineOutOfTime"],
        ));
    }
    if !facts.undone.is_empty() {
        tags.push(("PlyboardUndone", listed(&Vec::from_iter(facts.undone.iter().rev().copied()))));
    }
    record_pdn(record, session.result(), tags)
}

/// The tag that says how the players ended a line, under one of these names.
fn conclusion(end: LineEnd, [resigned, draw, out_of_time]: [&str; 3]) -> Option<TagPair<'_>> {
    end.conclusion.map(|conclusion| match conclusion {
        Conclusion::Resigned(side) => (resigned, word(&SIDES, side)),
        Conclusion::OutOfTime(side) => (out_of_time, word(&SIDES, side)),
        Conclusion::DrawAgreed => (draw, "agreed".into()),
    })
}

/// Adds the words of `comment` in braces, between which a line may break. Two comments in a row
/// would be read as one, so they are written as one.
fn add_comment(pieces: &mut Vec<String>, comment: &Comment) {
    let Some(text) = comment.text() else { return };
    let goes_on = pieces.last_mut().is_some_and(|last| last.ends_with('}') && last.pop().is_some());
    let brace = if goes_on { "" } else { "{" };
    // Other programs look for a clock's command on one line.
    let whole = format!("{brace}{text}}}").replace("[%clk ", "[%clk\n");
    pieces.extend(whole.split(' ').map(|piece| piece.replace('\n', " ")));
}

/// The numbered moves with their marks, comments and variations, and the closing `*`.
fn movetext<G: Playable>(record: &Record<G>) -> String {
    let (opening, glyph) = (record.annotation(NodeId::START), |mark: &Mark| format!("${}", mark.0));
    let mut pieces: Vec<_> = opening.marks.iter().map(glyph).collect();
    add_comment(&mut pieces, &opening.comment);
    // The latest move of the main line and of each open variation, whose afterwords are to come.
    let mut open = Vec::new();
    for item in scoresheet(record).into_iter().map(Some).chain([None]) {
        let (depth, is_head) =
            item.map_or((0, false), |it| (it.depth, record.is_variation(it.node)));
        for (level, node) in open.split_off(depth).into_iter().enumerate().rev() {
            add_comment(&mut pieces, &record.annotation(node).afterword);
            if let (Some(last), true) = (pieces.last_mut(), level > 0 || is_head) {
                last.push(')');
            }
        }
        let Some(item) = item else { break };
        let (written, mut own) = (record.annotation(item.node), Vec::new());
        add_comment(if is_head { &mut own } else { &mut pieces }, &written.preface);
        let prefix = item.prefix(pieces.last().is_some_and(|last| last.ends_with('}')));
        // PDN writes algebraic squares in lower case.
        let text = record.played(item.node).map_or(String::new(), |(it, mv)| it.write_move(mv));
        own.push(prefix + &text.to_lowercase() + &after_move(&written.marks, glyph));
        own[0].insert_str(0, if is_head { "(" } else { "" });
        pieces.extend(own);
        add_comment(
            &mut pieces,
            &Comment::of(&written.clock.map(Reading::command).unwrap_or_default()),
        );
        add_comment(&mut pieces, &written.comment);
        open.push(item.node);
    }
    let (mut text, mut column) = (String::new(), 0);
    for piece in pieces.iter().map(String::as_str).chain(["*"]) {
        if column > 0 {
            let fits = column + 1 + piece.len() <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        column += piece.len();
        text += piece;
    }
    text + "\n"
}
