//! Agreed draws: when to suggest one, and when the computer accepts.

use plyboard::{History, Limit, Solver, Verdict};

use super::session::Session;
use crate::analysis::endings::Endings;
use crate::analysis::thought::Thought;
use crate::rules::Playable;

/// How many nodes the computer may search to make up its mind, while the player waits.
const EFFORT: u64 = 100_000;

/// What makes a draw worth suggesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawReason {
    /// Next to nothing is left on the board, and that is proved a draw.
    Dead,
    /// The same position keeps coming up.
    GoingRound,
}

/// The reasons to suggest a draw in `game`, the stronger first.
pub fn reasons<G: Playable>(game: &History<G>) -> Vec<DrawReason> {
    let mut reasons = Vec::new();
    if is_dead(game) {
        reasons.push(DrawReason::Dead);
    }
    if is_going_round(game) {
        reasons.push(DrawReason::GoingRound);
    }
    reasons
}

/// Whether either of the last two positions of `game` has come up three times.
///
/// A game is short, so its n positions are simply scanned: O(n) time and O(1) space.
fn is_going_round<G: Playable>(game: &History<G>) -> bool {
    let positions = game.positions();
    let times_seen =
        |sought: &G| positions.iter().filter(|seen| seen.key() == sought.key()).count();
    positions.iter().rev().take(2).any(|position| times_seen(position) >= 3)
}

/// Whether `game` has next to nothing left to play with, and is proved a draw.
fn is_dead<G: Playable>(game: &History<G>) -> bool {
    if !game.position().is_bare() || game.outcome().is_some() {
        return false;
    }
    let limit = Limit::default().with_nodes(EFFORT);
    let value = Solver::default().value(game.position(), &limit);
    value.is_ok_and(|value| value.verdict() == Verdict::Draw)
}

/// Why the computer declines the player's offer of a draw, or `None` if it accepts.
///
/// It goes by the `thought` behind its last move if it has one, so that its answer agrees with
/// the view that it has shown.
pub fn objection<G: Playable>(
    session: &Session<G>,
    thought: Option<&Thought<G>>,
    endings: &Endings,
) -> Option<&'static str> {
    let game = session.history();
    if is_dead(game) {
        return None;
    }
    if !G::has_settled(game) && !is_going_round(game) {
        return Some("there is too much play left");
    }
    let last_move = session.record().played(session.facts().now.node);
    let leader = match thought {
        Some(thought) if last_move == Some((thought.position, thought.mv)) => thought.leader(),
        _ => {
            let mut computer = endings.computer(session.settings().level, game.position());
            let limit = Limit::default().with_nodes(EFFORT);
            Thought::of(&mut computer, game, &limit)?.leader()
        }
    };
    let computer_side = session.acting_side().other();
    if leader == Some(computer_side) { Some("it thinks that it is ahead") } else { None }
}
