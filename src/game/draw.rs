//! Agreed draws: when to suggest one, and when the computer accepts.

use plyboard::{Limit, Side};

use super::refusal::Refusal;
use super::session::Session;
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
use crate::rules::Playable;

/// The nodes in which the computer makes up its mind, while the player waits.
const EFFORT: u64 = 100_000;

/// Whether the game goes on though this position, or the last, has come up three times.
///
/// A game is short, so its n positions are scanned: O(n) time and O(1) space.
pub fn is_going_round<G: Playable>(session: &Session<G>) -> bool {
    let positions = session.history().positions();
    let is_third =
        |seen: &G| positions.iter().filter(|other| other.key() == seen.key()).count() >= 3;
    session.outcome().is_none()
        && session.puzzle.is_none()
        && positions.iter().rev().take(2).any(is_third)
}

/// The computer's answer to an offer by its opponent. It goes by `thought` if that was about the
/// last move, so that the answer agrees with the view that it has shown.
pub fn consider<G: Playable>(
    session: &Session<G>,
    thought: Option<&Thought<G>>,
    computer: Side,
    endings: &Endings,
) -> Result<(), Refusal> {
    if !G::has_settled(session.history()) && !is_going_round(session) {
        return Err(Refusal::TooEarlyForDraw);
    }
    let latest =
        thought.filter(|thought| session.last_move() == Some((thought.position, thought.mv)));
    let afresh = || {
        let mut computer = endings.computer(session.settings().level, session.position());
        Thought::of(&mut computer, session.history(), &Limit::default().with_nodes(EFFORT))
    };
    match latest.cloned().or_else(afresh).and_then(|thought| thought.leader()) {
        Some(side) if side == computer => Err(Refusal::PlayingForWin),
        _ => Ok(()),
    }
}
