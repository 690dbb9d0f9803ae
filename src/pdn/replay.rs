//! Turning a game's text into a session, by playing its moves.

use plyboard::Outcome;

use super::game_type::GameType;
use super::grow;
use super::movetext::MoveText;
use super::resolve::resolve;
use super::result::{read_result, result_text};
use super::split::RawGame;
use super::tags::{Fault, SIDES, SWITCHES, Tag, Tags};
use crate::game::any::{AnySession, each_game};
use crate::game::opponent::Opponent;
use crate::game::record::{Conclusion, NodeId};
use crate::game::session::Session;
use crate::rules::Playable;

/// One game of a file, read as far as it makes sense.
#[derive(Clone, Debug)]
pub struct ReadGame {
    /// From 1.
    pub number: usize,
    /// The game up to any error; `None` if even its start could not be read.
    pub session: Option<AnySession>,
    /// The players and the event, as far as the tags name them.
    pub title: String,
    pub result: Option<Outcome>,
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
        let mut result = stated_result(raw, &mut warnings);
        let (session, fault) = match with_set_up(raw, &mut warnings).session(&mut warnings) {
            Err(fault) => (None, Some(fault)),
            Ok(mut any) => {
                let fault = each_game!(&mut any, session => {
                    let fault = fill(session, raw, &mut warnings).err();
                    result.into_iter().for_each(|result| session.record.state_result(result));
                    result = session.record.result();
                    fault
                });
                (Some(any), fault)
            }
        };
        let players = raw.tags.label("Black").zip(raw.tags.label("White"));
        let players = players.map(|(first, second)| format!("{first} v {second}"));
        let title: Vec<_> = raw.tags.label("Event").into_iter().chain(players).collect();
        // Italian, Russian and 10x10 games look like ours, up to their first move or their set-up.
        let plies =
            session.as_ref().map_or(0, |any| each_game!(any, s => s.history().moves().len()));
        let is_foreign = plies < 2 && raw.movetext.fault.is_none() && !raw.tags.names_game();
        let advice = "; it may be another kind of draughts, such as Italian, Russian or 10x10, and plyboard plays only English draughts";
        let fault = fault.map(|fault| Fault {
            cause: fault.cause + if is_foreign { advice } else { "" },
            ..fault
        });
        let told = |fault: Fault| format!("game {number}, {fault}");
        ReadGame {
            number,
            session,
            title: title.join(": "),
            result,
            is_ours: raw.tags.is_ours(),
            error: fault.map(told),
            warnings: warnings.into_iter().map(told).collect(),
        }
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

/// The first result that the tags or the end of the moves give, with a warning if they disagree.
fn stated_result(raw: &RawGame, warnings: &mut Vec<Fault>) -> Option<Outcome> {
    let tagged = raw.tags.all("Result").filter_map(|tag| read_result(tag.raw));
    let mut stated = tagged.chain(raw.movetext.end.map(|(result, _)| result)).flatten();
    let result = stated.next()?;
    if let Some(other) = stated.find(|&other| other != result) {
        let [result, other] = [result, other].map(|result| result_text(Some(result)));
        let cause = format!("the result is given as {result} and as {other}; the first is used");
        warnings.push(Fault { line: raw.line, cause });
    }
    Some(result)
}

/// Plays the game's moves into `session`, and restores what our own tags add to them.
fn fill<G: Playable>(
    session: &mut Session<G>,
    raw: &RawGame,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let (record, tags) = (&mut session.record, &raw.tags);
    grow::main_line(record, &raw.movetext, tags.game_type().unwrap_or_default(), warnings)?;
    if tags.is_ours() && raw.movetext.end.is_none() {
        let line = raw.movetext.moves.last().map_or(raw.line, |last| last.line);
        return Err(Fault { line, cause: "the game is cut short: it has no closing *".into() });
    }
    record.conclude(record.cursor(), conclusion(tags, "Plyboard")?);
    if let Some(moves) = tagged_moves(tags, "PlyboardLine", record.position(NodeId::START))? {
        record.go_to(NodeId::START);
        moves.into_iter().for_each(|mv| record.play(mv).expect("a resolved move is legal"));
        let ended = conclusion(tags, "PlyboardLine")?.or(record.conclusion(record.cursor()));
        record.conclude(record.cursor(), ended);
    }
    let undone = tagged_moves(tags, "PlyboardUndone", record.history().position())?;
    session.is_helped = undone.is_some() || tags.choice("PlyboardHelped", &SWITCHES)? == Some(true);
    session.is_ballot = tags.choice("PlyboardBallot", &SWITCHES)? == Some(true);
    session.opponent = match tags.read("PlyboardWeights", |text| Ok(text.parse()?))? {
        _ if tags.choice("PlyboardBot", &SWITCHES)? == Some(true) => Opponent::Bot(None),
        weights => weights.map_or(Opponent::Level, Opponent::Weighted),
    };
    record.set_undone(undone.into_iter().flatten());
    if tags.choice("PlyboardCopy", &SWITCHES)? == Some(true) {
        session.mark_as_copy();
    }
    Ok(())
}

/// How the players ended a line, by the tags whose names start with `prefix`.
fn conclusion(tags: &Tags, prefix: &str) -> Result<Option<Conclusion>, Fault> {
    let resigned = tags.choice(&format!("{prefix}Resigned"), &SIDES)?.map(Conclusion::Resigned);
    Ok(resigned.or(tags.choice(&format!("{prefix}Draw"), &[(Conclusion::DrawAgreed, "agreed")])?))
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
