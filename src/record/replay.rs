//! Turning a game's text into a session, by playing its moves.

use plyboard::{Outcome, Side};

use super::lexer::{ResultText, score};
use super::resolve::resolve;
use super::split::{MoveText, RawGame};
use super::tags::{Fault, SIDES};
use crate::play::games::{AnySession, Playable, each_game};
use crate::play::session::Session;

/// One game of a file, read as far as it makes sense.
#[derive(Clone, Debug)]
pub struct Record {
    /// From 1.
    pub number: usize,
    /// The game up to any error; `None` if even its start could not be read.
    pub session: Option<AnySession>,
    /// The players and the event, as far as the tags name them.
    pub title: String,
    pub result: ResultText,
    /// Whether plyboard wrote it, so that it has settings.
    pub is_ours: bool,
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

/// How a result is written.
pub fn score_of(outcome: Option<Outcome>) -> ResultText {
    match outcome {
        Some(Outcome::Win(Side::First)) => "1-0",
        Some(Outcome::Win(Side::Second)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

impl Record {
    /// Reads game `number` of a file.
    pub(super) fn read(number: usize, raw: &RawGame) -> Record {
        let cause = "this line starts with a move, but is read as a title";
        let doubt = raw.doubtful_title.map(|line| Fault { line, cause: cause.into() });
        let mut warnings = Vec::from_iter(doubt);
        let (session, fault) = match raw.tags.session() {
            Err(fault) => (None, Some(fault)),
            Ok((mut any, warning)) => {
                warnings.extend(warning);
                let fault =
                    each_game!(&mut any, session => fill(session, raw, &mut warnings).err());
                (Some(any), fault)
            }
        };
        let on_board = score_of(
            session.as_ref().and_then(|any| each_game!(any, session => session.outcome())),
        );
        let tagged = raw.tags.all("Result").filter_map(|tag| score(tag.raw));
        let mut stated = tagged.chain(raw.end).filter(|&result| result != "*");
        let result = stated.next().unwrap_or(on_board);
        if let Some(other) = stated.find(|&other| other != result) {
            warnings.push(Fault {
                line: raw.line,
                cause: format!("the result is given as {result} and as {other}; the first is used"),
            });
        }
        let players = raw
            .tags
            .label("Black")
            .zip(raw.tags.label("White"))
            .map(|(first, second)| format!("{first} v {second}"));
        let title: Vec<_> = raw.tags.label("Event").into_iter().chain(players).collect();
        let told = |fault: Fault| format!("game {number}, line {}: {}", fault.line, fault.cause);
        Record {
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

/// Plays the game's moves into `session`, and restores what our own tags add to them.
fn fill<G: Playable>(
    session: &mut Session<G>,
    raw: &RawGame,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    session.event = raw.tags.label("Event").filter(|event| *event != session.position().title());
    let (moves, fault) = resolve(*session.position(), &raw.moves, warnings);
    for mv in moves {
        session
            .history
            .push(mv)
            .map_err(|error| Fault { line: raw.line, cause: error.to_string() })?;
    }
    fault.or(raw.fault.clone()).map_or(Ok(()), Err)?;
    if raw.tags.is_ours() && raw.end.is_none() {
        let line = raw.moves.last().map_or(raw.line, |last| last.line);
        return Err(Fault { line, cause: "the game is cut short: it has no closing *".into() });
    }
    session.resigned = raw.tags.choice("PlyboardResigned", &SIDES)?;
    if let Some(tag) = raw.tags.all("PlyboardUndone").next() {
        let texts: Vec<_> =
            tag.raw.split_whitespace().map(|text| MoveText { text, line: tag.line }).collect();
        let (moves, fault) = resolve(*session.position(), &texts, warnings);
        session.undone = moves.into_iter().rev().collect();
        fault.map_or(Ok(()), |fault| {
            Err(Fault { cause: format!("PlyboardUndone tag: {}", fault.cause), ..fault })
        })?;
    }
    Ok(())
}
