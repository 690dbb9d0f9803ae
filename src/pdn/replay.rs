//! Turning a game's text into a session, by playing its moves.

use std::time::Duration;

use anyhow::Context;
use plyboard::{Outcome, Variant};

use super::game_type::GameType;
use super::grow::Grower;
use super::movetext::WrittenMove;
use super::resolve::resolve;
use super::split::RawGame;
use super::tag_lexer::unescaped;
use super::tags::{CARRIERS, Fault, SIDES, Tag, Tags, VERDICTS, usual_opening};
use crate::game::annotation::Comment;
use crate::game::clock::{Reading, read_time};
use crate::game::date::Date;
use crate::game::facts::{Conclusion, Facts, Kept, LineEnd};
use crate::game::origin::Origin;
use crate::game::rating::LadderVersion;
use crate::game::record::{NodeId, Record, title};
use crate::game::result_text::{
    DOUBLE_FORFEIT, outcome, read_result, result_text, with_two_points,
};
use crate::game::scoresheet::scoresheet;
use crate::game::session::{AnySession, Session};
use crate::game::settings::{Opponent, Settings};
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::text::{clipped, number, printable};

/// What is added to the error of a game that does not say what kind of draughts it is.
const MAY_BE_A_VARIANT: &str =
    "; if this is pool, Russian or Brazilian draughts, say so with --rules";
/// What is added after that if the game fails at its very start, as a game of any other kind would.
const MAY_BE_FOREIGN: &str = "; plyboard plays no other kind of draughts, such as Italian or 10x10";

/// One game of a file, read as far as it makes sense.
#[derive(Clone, Debug)]
pub struct ReadGame {
    /// The game's place in its file, from 1.
    pub number: usize,
    /// The game up to any error; `None` if even its start could not be read.
    pub session: Option<AnySession>,
    /// The players and the event, as far as the tags name them.
    pub title: String,
    /// The date, as far as the tags make it certain.
    pub date: Date,
    /// The names and values of the tags, as the file has them.
    pub tags: Vec<(String, String)>,
    /// The names of the tags of the first and the second player.
    pub colours: [&'static str; 2],
    /// The result, as PDN spells it.
    pub result: &'static str,
    /// Whether plyboard wrote the game, so that it has settings.
    pub is_ours: bool,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

/// What has been found wrong with a game so far.
#[derive(Default)]
struct Faults {
    /// The fault that stopped the reading.
    error: Option<Fault>,
    warnings: Vec<Fault>,
}

impl ReadGame {
    /// Reads the text of game `number` of a file, and plays its moves.
    pub(super) fn read(number: usize, raw: &RawGame) -> ReadGame {
        let mut faults = Faults::default();
        if let Some(line) = raw.doubtful_title {
            let cause = "this line starts with a move, but is read as a title";
            faults.warnings.push(Fault { line, cause: cause.into() });
        }
        let stated = stated_result(raw, &mut faults.warnings);
        let session = match session_of(raw, stated, &mut faults) {
            Ok(session) => Some(session),
            Err(fault) => {
                faults.error = Some(fault);
                None
            }
        };
        let reached = session.as_ref().and_then(|any| each_game!(any, session => session.result()));
        let result = if stated == DOUBLE_FORFEIT && reached.is_none() {
            DOUBLE_FORFEIT
        } else {
            result_text(reached.or(outcome(stated)))
        };
        let advice = advice_on_error(raw, session.as_ref());
        if faults.error.is_none() {
            faults.warnings.extend(doubt_about_rules(raw));
        }
        let colours = raw.tags.colours();
        let in_words = |fault: Fault| format!("game {number}, {fault}");
        ReadGame {
            number,
            session,
            title: title(colours, |name| raw.tags.label(name)),
            date: Date::as_far_as_known(&raw.tags.label("Date").unwrap_or_default()),
            tags: raw.tags.pairs(),
            colours,
            result,
            is_ours: raw.tags.is_ours(),
            error: faults.error.map(|fault| in_words(fault) + &advice),
            warnings: faults.warnings.into_iter().map(in_words).collect(),
        }
    }
}

/// What to add to any error in a game, which was read as far as `session` goes. A game that does not
/// name its rules may be of another kind of draughts.
fn advice_on_error(raw: &RawGame, session: Option<&AnySession>) -> String {
    if raw.movetext.fault.is_some() || raw.tags.names_game() {
        return String::new();
    }
    let plies = match session {
        Some(any) => each_game!(any, session => session.history().moves().len()),
        None => 0,
    };
    if plies < 2 { format!("{MAY_BE_A_VARIANT}{MAY_BE_FOREIGN}") } else { MAY_BE_A_VARIANT.into() }
}

/// A warning for a game that names no rules, but is written in letters as Russian draughts is. It may be
/// legal as English draughts by chance, and would then have its players the wrong way round.
fn doubt_about_rules(raw: &RawGame) -> Option<Fault> {
    let first_move = raw.movetext.moves.first()?;
    let is_in_letters = first_move.text.starts_with(char::is_alphabetic);
    let has_colons = raw.movetext.moves.iter().any(|mv| mv.text.contains(':'));
    let names_players = raw.tags.label("White").is_some();
    if raw.tags.names_game() || !is_in_letters || !(has_colons || names_players) {
        return None;
    }
    let cause =
        format!("the game names no rules, and is read as English draughts{MAY_BE_A_VARIANT}");
    Some(Fault { line: first_move.line, cause })
}

/// The result that a game's text states: the first that its tags or the end of its moves give,
/// preferring one with an outcome. There is a warning if it is not a result, or if they disagree.
pub(super) fn stated_result<'a>(raw: &RawGame<'a>, warnings: &mut Vec<Fault>) -> &'a str {
    let mut given: Vec<&str> =
        raw.tags.all("Result").map(|tag| read_result(tag.raw).unwrap_or(tag.raw)).collect();
    if let Some((closing_result, _line)) = raw.movetext.end {
        given.push(closing_result);
    }
    given.retain(|&text| text != "*");
    let with_outcome = given.iter().find(|text| outcome(text).is_some());
    let result = with_outcome.or(given.first()).copied().unwrap_or("*");

    let shown = clipped(result, 32);
    if let Some(other) = given.iter().find(|&&other| other != result) {
        let other = clipped(other, 32);
        let cause = format!("the result is given as {shown} and as {other}; {shown} is used");
        warnings.push(Fault { line: raw.line, cause });
    } else if read_result(result).is_none() {
        let cause = format!("the result \"{shown}\" is not 1-0, 0-1, 1/2-1/2, 0-0 or *");
        warnings.push(Fault { line: raw.line, cause });
    }
    result
}

/// The session of a game whose text states the result `stated`. It fails only if the game's start
/// cannot be read. A later error goes in `faults`, and the session has the moves before it.
fn session_of(raw: &RawGame, stated: &str, faults: &mut Faults) -> Result<AnySession, Fault> {
    let tags = tags_with_set_up(raw, &mut faults.warnings);
    let settings = tags.settings()?;
    let record = tags.record(&mut faults.warnings)?;
    Ok(map_game!(record, record => play_moves(record, raw, settings, stated, faults)))
}

/// The tags of a game. If a position is set up among its moves, that takes the place of any `FEN` tag.
fn tags_with_set_up<'a>(raw: &RawGame<'a>, warnings: &mut Vec<Fault>) -> Tags<'a> {
    let mut tags = raw.tags.clone();
    if let Some((fen, line)) = raw.movetext.set_up {
        tags.0.retain(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
        tags.0.push(Tag { name: "FEN", raw: fen, line });
        if raw.movetext.has_earlier_moves {
            let cause =
                "the game starts from this set-up; the moves before it are kept as a comment";
            warnings.push(Fault { line, cause: cause.into() });
        }
    }
    tags
}

/// Plays a game's moves into its empty `record`, up to any error, and makes a session of them.
fn play_moves<G: Playable>(
    mut record: Record<G>,
    raw: &RawGame,
    settings: Settings,
    stated: &str,
    faults: &mut Faults,
) -> Session<G> {
    let game_type = raw.tags.game_type().unwrap_or_default();
    // English draughts has only one way to write a result. The other kinds keep the way of their file.
    record.has_two_point_result = game_type.variant != Variant::English
        && raw
            .tags
            .first("Result")
            .is_some_and(|tag| stated != "*" && tag.raw == with_two_points(stated));
    let mut grower = Grower { record: &mut record, game_type };
    let grown = grower.main_line(&raw.movetext, &mut faults.warnings);
    let mut facts = Facts::new(settings, record.line_end(NodeId::START));
    let main_end = facts.now;
    let played_end = match grown.and_then(|()| read_facts(&mut record, &mut facts, raw)) {
        Ok(end) => end,
        Err(fault) => {
            faults.error = Some(fault);
            main_end
        }
    };
    facts.finish = finish(&record, &facts, &raw.tags, main_end, played_end, stated);
    // A result with no outcome, such as a double forfeit, is kept as it stands.
    if facts.finish.is_none() && stated != "*" {
        record.set_tag("Result", printable(&unescaped(stated)));
    }
    Session::of(record, facts)
}

/// Where a game finished and with what outcome, if it did. Its text has a main line to `main_end`,
/// says that the line to `played_end` was played, and states the result `stated`.
fn finish<G: Playable>(
    record: &Record<G>,
    facts: &Facts<G>,
    tags: &Tags,
    main_end: LineEnd,
    played_end: LineEnd,
    stated: &str,
) -> Option<(LineEnd, Outcome)> {
    let outcome_at = |end: LineEnd| end.outcome(&record.history_to(end.node));
    // Without help there was no second try, so a line that is over is the one that was played,
    // even in a file whose main line and result were taken from a promoted variation.
    let is_rearranged = facts.now.node != main_end.node;
    let had_one_try = !facts.is_helped && facts.origin.forbids_rewriting();
    if is_rearranged
        && had_one_try
        && !tags.has("PlyboardPlayed")
        && let Some(result) = outcome_at(facts.now)
    {
        return Some((facts.now, result));
    }
    if let Some(result) = outcome(stated) {
        return Some((played_end, result));
    }
    // What was only tried in a study gives no result.
    if stated == DOUBLE_FORFEIT || tags.has("PlyboardLine") {
        return None;
    }
    Some((played_end, outcome_at(played_end)?))
}

/// Reads what our own tags say into `facts`, in which play stands at the end of the main line so far.
/// Returns the end of the line that was played, which any result belongs to.
fn read_facts<G: Playable>(
    record: &mut Record<G>,
    facts: &mut Facts<G>,
    raw: &RawGame,
) -> Result<LineEnd, Fault> {
    let tags = &raw.tags;
    if tags.is_ours() && raw.movetext.end.is_none() {
        let line = raw.movetext.moves.last().map_or(raw.line, |last| last.line);
        return Err(Fault {
            line,
            cause: "the game is cut short: it has no closing result or *".into(),
        });
    }
    let played_end = LineEnd {
        node: add_tagged_line(record, tags, "PlyboardPlayed")?.unwrap_or(facts.now.node),
        conclusion: conclusion(tags, "Plyboard")?,
    };
    facts.now = match add_tagged_line(record, tags, "PlyboardLine")? {
        Some(node) => LineEnd { node, conclusion: conclusion(tags, "PlyboardLine")? },
        None => played_end,
    };
    let undone = tagged_moves(tags, "PlyboardUndone", record.position(facts.now.node))?;
    // A file from the first release marks help only by the moves that were undone.
    let is_helped_by_undo = undone.is_some() && !tags.has("PlyboardLine");
    facts.is_helped = tags.is_on("PlyboardHelped")? || is_helped_by_undo;
    facts.undone = undone.unwrap_or_default();
    facts.undone.reverse();
    facts.id = tags.read("PlyboardId", str::parse)?;
    facts.ladder = tags.read("PlyboardLadder", number)?.map_or(LadderVersion::FIRST, LadderVersion);
    facts.is_ballot = tags.is_on("PlyboardBallot")?;
    facts.first_of_pair = tags.choice("PlyboardPair", &VERDICTS)?;
    facts.origin = origin(tags)?;
    facts.is_standard = tags.is_on("PlyboardStandard")?;
    facts.is_paired = facts.settings.is_auto;
    facts.opening = tags.read("PlyboardOpening", number)?.unwrap_or(usual_opening(facts.is_ballot));
    facts.kept = if tags.is_on("PlyboardNotes")? { Kept::ForNotes } else { Kept::AsPlayed };
    facts.opponent = opponent(tags)?;
    facts.talk = tags.read("PlyboardTalk", str::parse)?.unwrap_or_default();
    if facts.settings.clock.is_some() {
        take_clock_readings(record);
        if let Some(time_left) = tags.read("PlyboardClocks", both_times)? {
            facts.time_left = time_left;
        }
    }
    Ok(played_end)
}

/// How the tags say that the game came to be.
fn origin(tags: &Tags) -> Result<Origin, Fault> {
    if tags.is_on("PlyboardEntered")? {
        Ok(Origin::Entered)
    } else if tags.is_on("PlyboardCopy")? {
        Ok(Origin::Copied)
    } else {
        Ok(Origin::Played)
    }
}

/// The kind of opponent that the tags name.
fn opponent<G: Playable>(tags: &Tags) -> Result<Opponent<G>, Fault> {
    let weights = tags.read("PlyboardWeights", |text| Ok(text.parse()?))?;
    if let Some(carrier) = tags.choice("PlyboardFriend", &CARRIERS)? {
        return Ok(Opponent::Friend(carrier));
    }
    if tags.is_on("PlyboardBot")? {
        return Ok(Opponent::Bot);
    }
    Ok(weights.map_or(Opponent::Level, Opponent::Weighted))
}

/// Moves the clock readings of a timed game of ours out of its comments, and drops its `TimeControl`
/// tag. Both are written afresh when the game is saved.
fn take_clock_readings<G: Playable>(record: &mut Record<G>) {
    record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("TimeControl"));
    for listed in scoresheet(record) {
        let annotation = record.annotate(listed.node);
        let comment = annotation.comment.with_commands();
        if let Some((reading, rest)) = Reading::split_off(comment) {
            annotation.clock = Some(reading);
            annotation.comment = Comment::of(rest);
        }
    }
}

/// Reads the value of `PlyboardClocks`, which is the seconds that each side has left.
fn both_times(text: &str) -> anyhow::Result<[Duration; 2]> {
    let times: Option<Vec<Duration>> =
        text.split_whitespace().map(|word| read_time(word, 1.0)).collect();
    times.and_then(|times| times.try_into().ok()).context("it is not two times in seconds")
}

/// How the players ended a line, according to the tags whose names start with `prefix`.
fn conclusion(tags: &Tags, prefix: &str) -> Result<Option<Conclusion>, Fault> {
    let resigned = tags.choice(&format!("{prefix}Resigned"), &SIDES)?.map(Conclusion::Resigned);
    let out_of_time =
        tags.choice(&format!("{prefix}OutOfTime"), &SIDES)?.map(Conclusion::OutOfTime);
    let draw = tags.choice(&format!("{prefix}Draw"), &[(Conclusion::DrawAgreed, "agreed")])?;
    Ok(resigned.or(out_of_time).or(draw))
}

/// Adds to `record` the line that the tag `name` lists, if that tag is there, and returns its last node.
fn add_tagged_line<G: Playable>(
    record: &mut Record<G>,
    tags: &Tags,
    name: &str,
) -> Result<Option<NodeId>, Fault> {
    let moves = tagged_moves(tags, name, record.start())?;
    Ok(moves.map(|moves| record.extend(NodeId::START, &moves)))
}

/// The moves from `start` that the tag `name` lists, if that tag is there. A `-` lists none.
fn tagged_moves<G: Playable>(
    tags: &Tags,
    name: &str,
    start: &G,
) -> Result<Option<Vec<G::Move>>, Fault> {
    let Some(tag) = tags.first(name) else {
        return Ok(None);
    };
    let words = tag.raw.split_whitespace().filter(|&word| word != "-");
    let texts: Vec<WrittenMove> =
        words.map(|text| WrittenMove { text, line: tag.line, ..WrittenMove::default() }).collect();
    let found = resolve(*start, 1, &texts, GameType::default(), &mut Vec::new());
    match found.fault {
        Some((_, fault)) => Err(Fault { cause: format!("{name} tag: {}", fault.cause), ..fault }),
        None => Ok(Some(found.moves.into_iter().map(|(_, mv)| mv).collect())),
    }
}
