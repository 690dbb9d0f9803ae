//! Agreed draws: when to suggest one, and when the computer accepts.

use plyboard::{History, Limit, Side, Solver, Verdict};

use super::command::Refusal;
use super::session::Session;
use super::settings::Opponent;
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
use crate::rules::Playable;

/// The nodes in which the computer makes up its mind, while the player waits.
const EFFORT: u64 = 100_000;

/// What makes a draw worth suggesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawReason {
    Dead,
    GoingRound,
}

/// The reasons to suggest a draw in `game`, the stronger first.
pub fn reasons<G: Playable>(game: &History<G>) -> Vec<DrawReason> {
    let dead = is_dead(game).then_some(DrawReason::Dead);
    dead.into_iter().chain(is_going_round(game).then_some(DrawReason::GoingRound)).collect()
}

/// Whether this position of `game`, or the last, has come up three times.
///
/// A game is short, so its n positions are scanned: O(n) time and O(1) space.
fn is_going_round<G: Playable>(game: &History<G>) -> bool {
    let times =
        |seen: &G| game.positions().iter().filter(|other| other.key() == seen.key()).count();
    game.positions().iter().rev().take(2).any(|seen| times(seen) >= 3)
}

/// Whether `game` is dead: it has next to nothing left to play with, and is proved a draw.
fn is_dead<G: Playable>(game: &History<G>) -> bool {
    let (position, limit) = (game.position(), Limit::default().with_nodes(EFFORT));
    position.is_bare()
        && game.outcome().is_none()
        && Solver::default().value(position, &limit).is_ok_and(|it| it.verdict() == Verdict::Draw)
}

/// The answer of the `computer` to an offer. It goes by the `thought` behind the last move if
/// there is one, so that the answer agrees with the view that it has shown.
pub fn consider<G: Playable>(
    session: &Session<G>,
    thought: Option<&Thought<G>>,
    computer: Side,
    endings: &Endings,
) -> Result<(), Refusal> {
    let game = session.history();
    if session.facts().opponent == Opponent::Bot {
        return Err("A bot only answers with moves, so it cannot agree a draw.".into());
    } else if is_dead(game) {
        return Ok(());
    } else if !G::has_settled(game) && !is_going_round(game) {
        return Err("The computer declines the draw: there is too much play left.".into());
    }
    let latest = thought.filter(|it| {
        session.record().played(session.facts().now.node) == Some((it.position, it.mv))
    });
    let afresh = || {
        let mut computer = endings.computer(session.settings().level, game.position());
        Thought::of(&mut computer, game, &Limit::default().with_nodes(EFFORT))
    };
    if latest.cloned().or_else(afresh).and_then(|thought| thought.leader()) == Some(computer) {
        return Err("The computer declines the draw: it thinks that it is ahead.".into());
    }
    Ok(())
}
