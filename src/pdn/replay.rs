//! Turning a game's text into a session, by playing its moves.

use anyhow::Context;

use super::game_type::GameType;
use super::grow::Grower;
use super::movetext::MoveText;
use super::resolve::resolve;
use super::split::RawGame;
use super::tag_lexer::unescaped;
use super::tags::{BALLOT_PLIES, Fault, SIDES, Tag, Tags};
use crate::game::annotation::Comment;
use crate::game::clock::{Reading, read_time};
use crate::game::facts::{Conclusion, Facts, Kept, LineEnd};
use crate::game::record::{NodeId, Record, title};
use crate::game::result_text::{DOUBLE_FORFEIT, outcome, read_result, result_text};
use crate::game::scoresheet::scoresheet;
use crate::game::session::{AnySession, Session};
use crate::game::settings::{Opponent, Settings};
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::text::{clipped, number, printable};

/// One game of a file, read as far as it makes sense.
#[derive(Clone, Debug)]
pub struct ReadGame {
    /// From 1.
    pub number: usize,
    /// The game up to any error; `None` if even its start could not be read.
    pub session: Option<AnySession>,
    /// The players and the event, as far as the tags name them.
    pub title: String,
    /// As PDN spells it.
    pub result: &'static str,
    /// Whether plyboard wrote it, so that it has settings.
    pub is_ours: bool,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

impl ReadGame {
    /// Reads game `number` of a file.
    pub(super) fn read(number: usize, raw: &RawGame) -> ReadGame {
        let cause = "this line starts with a move, but is read as a title";
        let doubt = raw.doubtful_title.map(|line| Fault { line, cause: cause.into() });
        let mut warnings = Vec::from_iter(doubt);
        let (stated, tags) = (given_result(raw, &mut warnings), with_set_up(raw, &mut warnings));
        let mut fault = None;
        let begun =
            tags.settings().and_then(|settings| Ok((tags.record(&mut warnings)?, settings)));
        let session = begun.map_err(|why| fault = Some(why)).ok().map(|(record, settings)| {
            map_game!(record, record => played(record, raw, (settings, stated), &mut warnings, &mut fault))
        });
        let reached = session.as_ref().and_then(|any| each_game!(any, session => session.result()));
        let result = match stated {
            DOUBLE_FORFEIT if reached.is_none() => DOUBLE_FORFEIT,
            _ => result_text(reached.or(outcome(stated))),
        };
        let title = title(|name| raw.tags.label(name));
        // Italian, Russian and 10x10 games look like ours, up to their first move or their set-up.
        let plies =
            session.as_ref().map_or(0, |any| each_game!(any, s => s.history().moves().len()));
        let is_foreign = plies < 2 && raw.movetext.fault.is_none() && !raw.tags.names_game();
        let advice = "; it may be another kind of draughts, such as Italian, Russian or 10x10, and plyboard plays only English draughts";
        let advice = if is_foreign { advice } else { "" };
        let told = |fault: Fault| format!("game {number}, {fault}");
        let error = fault.map(|fault| told(fault) + advice);
        let (is_ours, warnings) = (raw.tags.is_ours(), warnings.into_iter().map(told).collect());
        ReadGame { number, session, title, result, is_ours, error, warnings }
    }
}

/// The game's tags, with a set-up among its moves in the place of any `FEN`.
fn with_set_up<'a>(raw: &RawGame<'a>, warnings: &mut Vec<Fault>) -> Tags<'a> {
    let mut tags = raw.tags.clone();
    if let Some((fen, line)) = raw.movetext.set_up {
        tags.0.retain(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
        tags.0.push(Tag { name: "FEN", raw: fen, line });
        let cause = "the game starts from this set-up; the moves before it are kept as a comment";
        warnings
            .extend(raw.movetext.has_earlier_moves.then(|| Fault { line, cause: cause.into() }));
    }
    tags
}

/// The first result that the tags or the end of the moves give, preferring one with an outcome.
/// There is a warning if it is not known, or if they disagree.
fn given_result<'a>(raw: &RawGame<'a>, warnings: &mut Vec<Fault>) -> &'a str {
    let tagged = raw.tags.all("Result").map(|tag| read_result(tag.raw).unwrap_or(tag.raw));
    let all: Vec<_> =
        tagged.chain(raw.movetext.end.map(|end| end.0)).filter(|&it| it != "*").collect();
    let result = *all.iter().find(|it| outcome(it).is_some()).or(all.first()).unwrap_or(&"*");
    let shown = clipped(result, 32);
    let cause = match all.iter().find(|&&other| other != result).map(|it| clipped(it, 32)) {
        Some(other) => format!("the result is given as {shown} and as {other}; {shown} is used"),
        None if read_result(result).is_some() => return result,
        None => format!("the result \"{shown}\" is not 1-0, 0-1, 1/2-1/2, 0-0 or *"),
    };
    warnings.push(Fault { line: raw.line, cause });
    result
}

/// Plays the game's moves into `record`, up to any `fault`, and finds out where it ended.
fn played<G: Playable>(
    mut record: Record<G>,
    raw: &RawGame,
    (settings, stated): (Settings, &str),
    warnings: &mut Vec<Fault>,
    fault: &mut Option<Fault>,
) -> Session<G> {
    let game_type = raw.tags.game_type().unwrap_or_default();
    let grown = Grower { record: &mut record, game_type }.main_line(&raw.movetext, warnings);
    let mut facts = Facts::new(settings, record.line_end(NodeId::START));
    let main = facts.now;
    let end = grown.and_then(|()| read_facts(&mut record, &mut facts, raw));
    let end = end.map_err(|why| *fault = Some(why)).unwrap_or(main);
    let shown =
        |end: LineEnd| end.outcome(&record.history_to(end.node)).map(|result| (end, result));
    let is_rearranged = facts.now.node != main.node && !raw.tags.has("PlyboardPlayed");
    // Without help there was no second try, so a line that is over is the one that was played,
    // even in a file whose main line and result were taken from a promoted variation.
    let played =
        (is_rearranged && !facts.is_helped && !facts.is_copy).then(|| shown(facts.now)).flatten();
    // What was only tried in a study gives no result.
    let is_open = stated != DOUBLE_FORFEIT && !raw.tags.has("PlyboardLine");
    let by_the_board = || is_open.then(|| shown(end)).flatten();
    facts.finish = played.or(outcome(stated).map(|result| (end, result))).or_else(by_the_board);
    // A result with no outcome, such as a double forfeit, is kept as it stands.
    if facts.finish.is_none() && stated != "*" {
        record.set_tag("Result", printable(&unescaped(stated)));
    }
    Session::of(record, facts)
}

/// Reads what our own tags say into `facts`, which stand at the end of the main line. Returns the
/// end of the line that any result belongs to.
fn read_facts<G: Playable>(
    record: &mut Record<G>,
    facts: &mut Facts<G>,
    raw: &RawGame,
) -> Result<LineEnd, Fault> {
    let tags = &raw.tags;
    if tags.is_ours() && raw.movetext.end.is_none() {
        let line = raw.movetext.moves.last().map_or(raw.line, |last| last.line);
        return Err(Fault { line, cause: "the game is cut short: it has no closing *".into() });
    }
    let mut node_of = |name| {
        Ok(tagged_moves(tags, name, record.start())?
            .map(|moves| record.extend(NodeId::START, &moves)))
    };
    let end = LineEnd {
        node: node_of("PlyboardPlayed")?.unwrap_or(facts.now.node),
        conclusion: conclusion(tags, "Plyboard")?,
    };
    facts.now = match node_of("PlyboardLine")? {
        Some(node) => LineEnd { node, conclusion: conclusion(tags, "PlyboardLine")? },
        None => end,
    };
    let undone = tagged_moves(tags, "PlyboardUndone", record.position(facts.now.node))?;
    // The first release marked help only by the moves that were undone.
    facts.is_helped =
        tags.is_on("PlyboardHelped")? || (undone.is_some() && !tags.has("PlyboardLine"));
    facts.undone = undone.into_iter().flatten().rev().collect();
    (facts.is_ballot, facts.is_copy) = (tags.is_on("PlyboardBallot")?, tags.is_on("PlyboardCopy")?);
    facts.is_standard = tags.is_on("PlyboardStandard")?;
    facts.is_paired = facts.settings.is_auto;
    let usual = if facts.is_ballot { BALLOT_PLIES } else { 0 };
    facts.opening = tags.read("PlyboardOpening", number)?.unwrap_or(usual);
    facts.kept = if tags.is_on("PlyboardNotes")? { Kept::ForNotes } else { Kept::AsPlayed };
    facts.opponent = match tags.read("PlyboardWeights", |text| Ok(text.parse()?))? {
        _ if tags.is_on("PlyboardBot")? => Opponent::Bot,
        weights => weights.map_or(Opponent::Level, Opponent::Weighted),
    };
    if facts.settings.clock.is_some() {
        read_clocks(record, facts, tags)?;
    }
    Ok(end)
}

/// Takes the clocks of a timed game of ours out of its tags and comments.
fn read_clocks<G: Playable>(
    record: &mut Record<G>,
    facts: &mut Facts<G>,
    tags: &Tags,
) -> Result<(), Fault> {
    record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("TimeControl"));
    for item in scoresheet(record) {
        let written = record.annotate(item.node);
        if let Some((reading, rest)) = written.comment.text().and_then(Reading::split_off) {
            (written.clock, written.comment) = (Some(reading), Comment::of(rest));
        }
    }
    let both = |text: &str| {
        let times: Option<Vec<_>> = text.split_whitespace().map(|it| read_time(it, 1.0)).collect();
        times.and_then(|times| times.try_into().ok()).context("it is not two times in seconds")
    };
    facts.time_left = tags.read("PlyboardClocks", both)?.unwrap_or(facts.time_left);
    Ok(())
}

/// How the players ended a line, by the tags whose names start with `prefix`.
fn conclusion(tags: &Tags, prefix: &str) -> Result<Option<Conclusion>, Fault> {
    let resigned = tags.choice(&format!("{prefix}Resigned"), &SIDES)?.map(Conclusion::Resigned);
    let out_of_time =
        tags.choice(&format!("{prefix}OutOfTime"), &SIDES)?.map(Conclusion::OutOfTime);
    Ok(resigned
        .or(out_of_time)
        .or(tags.choice(&format!("{prefix}Draw"), &[(Conclusion::DrawAgreed, "agreed")])?))
}

/// The moves from `start` that the tag `name` lists, if it is there. `-` lists none.
fn tagged_moves<G: Playable>(
    tags: &Tags,
    name: &str,
    start: &G,
) -> Result<Option<Vec<G::Move>>, Fault> {
    let Some(tag) = tags.all(name).next() else {
        return Ok(None);
    };
    let words = tag.raw.split_whitespace().filter(|&word| word != "-");
    let texts: Vec<_> =
        words.map(|text| MoveText { text, line: tag.line, ..MoveText::default() }).collect();
    let found = resolve(*start, 1, &texts, GameType::default(), &mut Vec::new());
    match found.fault {
        Some((_, fault)) => Err(Fault { cause: format!("{name} tag: {}", fault.cause), ..fault }),
        None => Ok(Some(found.moves.into_iter().map(|(_, mv)| mv).collect())),
    }
}
