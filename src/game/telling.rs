//! What happened in a game, as sentences that speak to the player.

use plyboard::{Outcome, Side};

use super::session::{Played, Session};
use crate::rules::{GameKind, Playable};
use crate::text::counted;

/// `items` as a list in a sentence: `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// Each move with its side, such as `Red's A4-B3 and Green's B1-C2`.
fn named<G: Playable>(moves: &[Played<G>]) -> String {
    let name = |(before, mv): &Played<G>| {
        format!("{}'s {}", before.side_name(before.turn()), before.name_move(*mv))
    };
    listed(&moves.iter().map(name).collect::<Vec<_>>())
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

/// Whether `side` is spoken to as "you": it is the one person at the board.
fn is_you<G: Playable>(session: &Session<G>, side: Side) -> bool {
    session.settings().you() == Some(side)
}

/// What a whole `turn` achieved, each thing as the rest of a sentence.
fn achievements<G: Playable>(turn: &[Played<G>]) -> Vec<String> {
    let deeds: Vec<_> = turn.iter().map(|(before, mv)| before.deeds(*mv)).collect();
    let took = match deeds.iter().map(|deeds| deeds.captured).sum() {
        0 => None,
        1 => Some(format!("took a {}", G::TOKEN)),
        count => Some(format!("took {}", counted(count, G::TOKEN))),
    };
    let crowned = deeds.iter().any(|deeds| deeds.crowns).then(|| "got a king".into());
    let again =
        deeds.last().is_some_and(|deeds| deeds.moves_again).then(|| "earned an extra move".into());
    [took, crowned, again].into_iter().flatten().collect()
}

/// A whole turn in one sentence. The player is not told their own move, if there is more to say.
fn turn<G: Playable>(session: &Session<G>, turn: &[Played<G>]) -> Option<String> {
    let (before, first) = turn.first()?;
    let (is_own, deeds) = (is_you(session, before.turn()), achievements(turn));
    let moves: Vec<_> = turn.iter().map(|(before, mv)| before.write_move(*mv)).collect();
    let played = match moves.len() {
        1 => format!("played {}", before.name_move(*first)),
        _ => format!("played holes {}", listed(&moves)),
    };
    let all: Vec<_> =
        Some(played).filter(|_| !is_own || deeds.is_empty()).into_iter().chain(deeds).collect();
    Some(format!(
        "{} {}.",
        if is_own { "You" } else { before.side_name(before.turn()) },
        listed(&all)
    ))
}

/// The last turn, after the player's own one before it if that achieved something; and whether
/// either did.
pub fn news<G: Playable>(session: &Session<G>) -> Option<(String, bool)> {
    let mut turns = session.turns();
    let last = turns.next()?;
    let own = turns
        .next()
        .filter(|own| is_you(session, own[0].0.turn()) && !achievements(own).is_empty());
    let (before, mv) = *last.last()?;
    let sweep = |side| {
        let beans = before.deeds(mv).swept[side as usize];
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

/// How a game came out.
pub struct Ending {
    /// Such as `You win` or `Draw`.
    pub headline: String,
    /// Such as `all your pieces are captured`.
    pub reason: String,
    /// Whether that tells apart two ways of having no move, which [`Session::result`] does not.
    pub says_more: bool,
}

/// The end of the game with its real reason, if it is over.
pub fn ending<G: Playable>(session: &Session<G>) -> Option<Ending> {
    let (position, node) = (session.position(), session.record.cursor());
    let (usual, by_the_rules) =
        (session.reason_at(node), session.record.conclusion(node).is_none());
    let Outcome::Win(winner) = session.outcome()? else {
        return Some(Ending { headline: "Draw".into(), reason: usual, says_more: false });
    };
    let headline = match is_you(session, winner) {
        true if session.puzzle.is_some() => "Solved".into(),
        true => "You win".into(),
        false => format!("{} wins", position.side_name(winner)),
    };
    let (loser, is_yours) = (position.side_name(winner.other()), is_you(session, winner.other()));
    let whose = if is_yours { "your".into() } else { format!("{loser}'s") };
    let says_more = by_the_rules && position.kind() != GameKind::Kalah;
    let reason = match says_more {
        true if position.is_wiped_out(winner.other()) => format!("all {whose} pieces are captured"),
        true => format!("all {whose} pieces are blocked"),
        false if is_yours && !by_the_rules => "you resigned".into(),
        false => usual,
    };
    Some(Ending { headline, reason, says_more })
}
