//! What happened in a game, as sentences that speak to the player.

use plyboard::{DrawRule, History, Outcome, Side};

use super::annotation::{Mark, after_move};
use super::facts::Conclusion;
use super::record::{NodeId, Record};
use super::session::{Played, Session};
use super::settings::{Opponent, Seating};
use crate::rules::Playable;
use crate::text::{counted, listed};

/// Each move with its side, such as `Red's A4-B3 and Green's B1-C2`.
fn named<G: Playable>(moves: &[Played<G>]) -> String {
    let name = |(before, mv): &Played<G>| format!("{}'s {}", before.mover(), before.name_move(*mv));
    listed(&moves.iter().map(name).collect::<Vec<_>>(), "and")
}

/// What an undo took back.
pub fn took_back<G: Playable>(moves: &[Played<G>]) -> String {
    if moves.is_empty() {
        "Took back the result: the game goes on.".into()
    } else {
        format!("Took back {}.", named(moves))
    }
}

/// What a redo played again.
pub fn replayed<G: Playable>(moves: &[Played<G>]) -> String {
    format!("Replayed {}.", named(moves))
}

/// The sentence that says who made the move to `node`, with its marks and what they mean. The start
/// has a sentence only if it has marks.
pub fn played<G: Playable>(record: &Record<G>, node: NodeId) -> Option<String> {
    let marks = &record.annotation(node).marks;
    let [first, second] = Side::BOTH.map(|side| record.start().side_name(side));
    let explained = |mark: &Mark| match mark.meaning() {
        Some(text) => format!("{mark} ({})", text.replace("Black", first).replace("White", second)),
        None => mark.to_string(),
    };
    let told = match record.played(node) {
        Some((position, mv)) => format!("{} played {}", position.mover(), position.name_move(mv)),
        None if marks.is_empty() => return None,
        None => "The start is marked".into(),
    };
    let stop = if marks.last().is_some_and(|mark| mark.is_strength()) { "" } else { "." };
    Some(told + &after_move(marks, explained) + stop)
}

/// Each side's runs of moves in `game`, the latest first.
pub fn turns<G: Playable>(game: &History<G>) -> Vec<Vec<Played<G>>> {
    let moves: Vec<_> =
        game.positions().iter().copied().zip(game.moves().iter().copied()).collect();
    moves.chunk_by(|one, next| one.0.turn() == next.0.turn()).rev().map(Vec::from).collect()
}

/// Whether `side` is spoken to as "you": it is the one person at the board.
fn is_you<G: Playable>(session: &Session<G>, side: Side) -> bool {
    session.settings().you() == Some(side)
}

/// What a whole `turn` achieved, each thing as the rest of a sentence.
fn achievements<G: Playable>(turn: &[Played<G>]) -> Vec<String> {
    let effects: Vec<_> = turn.iter().map(|(before, mv)| before.effects(*mv)).collect();
    let took = match effects.iter().map(|effects| effects.captured).sum() {
        0 => None,
        1 => Some(format!("took a {}", G::TOKEN)),
        count => Some(format!("took {}", counted(count, G::TOKEN))),
    };
    let crowned = effects.iter().any(|effects| effects.crowns).then(|| "got a king".into());
    let again = effects
        .last()
        .is_some_and(|effects| effects.moves_again)
        .then(|| "earned an extra move".into());
    [took, crowned, again].into_iter().flatten().collect()
}

/// A whole turn in one sentence. The player is not told their own move, if there is more to say.
fn turn<G: Playable>(session: &Session<G>, turn: &[Played<G>]) -> Option<String> {
    let (before, first) = turn.first()?;
    let (is_own, effects) = (is_you(session, before.turn()), achievements(turn));
    let moves: Vec<_> = turn.iter().map(|(before, mv)| before.write_move(*mv)).collect();
    let played = match moves.len() {
        1 => format!("played {}", before.name_move(*first)),
        _ => format!("played holes {}", listed(&moves, "and")),
    };
    let all =
        if is_own && !effects.is_empty() { effects } else { [vec![played], effects].concat() };
    Some(format!("{} {}.", if is_own { "You" } else { before.mover() }, listed(&all, "and")))
}

/// The last turn, after the player's own one before it if that achieved something; and whether
/// either did.
pub fn news<G: Playable>(session: &Session<G>) -> Option<(String, bool)> {
    let mut turns = turns(session.history()).into_iter();
    let last = turns.next()?;
    let own = turns
        .next()
        .filter(|own| is_you(session, own[0].0.turn()) && !achievements(own).is_empty());
    let (before, mv) = *last.last()?;
    let sweep = |side| {
        let beans = before.effects(mv).swept[side as usize];
        let who = if is_you(session, side) {
            "You sweep".into()
        } else {
            format!("{} sweeps", before.side_name(side))
        };
        (beans > 0).then(|| {
            format!(
                "{who} the last {}.",
                if beans == 1 { G::TOKEN.into() } else { counted(beans, G::TOKEN) }
            )
        })
    };
    let told = [own.as_ref().and_then(|own| turn(session, own)), turn(session, &last)];
    let sentences: Vec<_> = told.into_iter().chain(Side::BOTH.map(sweep)).flatten().collect();
    Some((sentences.join(" "), own.is_some() || !achievements(&last).is_empty()))
}

/// How the game of `session` is played, such as `medium, ballot, 5+3`.
pub fn manner<G: Playable>(session: &Session<G>) -> String {
    let facts = session.facts();
    let settings = session.settings();
    let level = if settings.is_auto && facts.is_paired {
        format!("{} (auto)", settings.level)
    } else {
        settings.pairing().to_string()
    };
    let mut text = match settings.seating {
        Seating::TwoPlayer => "two players".into(),
        Seating::Watch => format!("watching {level}"),
        Seating::Versus(_) if facts.opponent == Opponent::Bot => "a bot".into(),
        Seating::Versus(_) => level,
    };
    if let Opponent::Weighted(_) = facts.opponent {
        text += " with your weights";
    }
    if session.ballot().is_some() {
        text += ", ballot";
    }
    if let Some(clock) = settings.clock {
        text += &format!(", {clock}");
    }
    if facts.origin.is_players_own() && session.result().is_some() && session.outcome().is_none() {
        text += ", another try";
    }
    text
}

/// How a game came out.
pub struct Ending {
    /// Such as `You win` or `Draw`.
    pub headline: String,
    /// Such as `all your pieces are captured`.
    pub reason: String,
    /// Such as `Green wins (Red cannot move)`, which programs read.
    pub announcement: String,
    /// Whether the reason tells apart two ways of having no move, which the announcement does not.
    pub has_detail: bool,
}

/// The end of the game at `node`, if it is over there. A bot's `forfeit` says why it gave up.
pub fn ending<G: Playable>(session: &Session<G>, node: NodeId, forfeit: &str) -> Option<Ending> {
    let (end, game) = (session.end_at(node), session.record().history_to(node));
    let (outcome, position) = (end.outcome(&game)?, game.position());
    let is_bot =
        |side| session.facts().opponent == Opponent::Bot && !session.settings().is_human(side);
    let why = match (end.conclusion, position.outcome()) {
        (Some(Conclusion::Resigned(side)), _) if is_bot(side) => {
            format!("{} forfeits: {forfeit}", position.side_name(side))
                .trim_end_matches(": ")
                .into()
        }
        (Some(Conclusion::Resigned(side)), _) => format!("{} resigns", position.side_name(side)),
        (Some(Conclusion::OutOfTime(side)), _) => {
            format!("{} ran out of time", position.side_name(side))
        }
        (Some(Conclusion::DrawAgreed), _) => "agreed".into(),
        (_, Some(_)) => position.ending(),
        _ if game.draw_rule() == Some(DrawRule::Repetition) => {
            "the same position three times".into()
        }
        _ => "40 moves each with no capture and no move by a man".into(),
    };
    let Outcome::Win(winner) = outcome else {
        let announcement = format!("draw ({why})");
        return Some(Ending {
            headline: "Draw".into(),
            reason: why,
            announcement,
            has_detail: false,
        });
    };
    let (wins, loser) = (format!("{} wins", position.side_name(winner)), winner.other());
    let announcement = format!("{wins} ({why})");
    let fate = if end.conclusion.is_none() { position.fate(loser) } else { None };
    let reason = match (fate, is_you(session, loser)) {
        (Some(fate), true) => format!("all your pieces are {fate}"),
        (Some(fate), false) => format!("all {}'s pieces are {fate}", position.side_name(loser)),
        (None, true) if end.conclusion == Some(Conclusion::OutOfTime(loser)) => {
            "you ran out of time".into()
        }
        (None, true) if end.conclusion.is_some() => "you resigned".into(),
        (None, _) => why,
    };
    let headline = if is_you(session, winner) { "You win".into() } else { wins };
    Some(Ending { headline, reason, announcement, has_detail: fate.is_some() })
}
