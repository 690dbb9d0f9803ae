//! The rules of the clocks: when they run, and what a move or an undo does to them.

use std::time::Duration;

use plyboard::Side;

use super::clock::{Reading, TimeControl};
use super::facts::Conclusion;
use super::session::Session;
use crate::rules::Playable;

/// The clocks that the game is played against. After its finish there are none.
pub fn time_control<G: Playable>(session: &Session<G>) -> Option<TimeControl> {
    let is_open = session.facts.finish.is_none() && !session.facts.is_copy;
    if is_open { session.settings().clock } else { None }
}

/// The side whose clock runs: the one to move, after its first turn.
pub fn running_clock<G: Playable>(session: &Session<G>) -> Option<Side> {
    let side = session.position().turn();
    (time_control(session).is_some()
        && session.outcome().is_none()
        && session.turns_taken(side) > 0)
        .then_some(side)
}

/// Takes `time` off the clock that runs, and says whether that ends the game.
pub fn spend<G: Playable>(session: &mut Session<G>, time: Duration) -> bool {
    let Some(side) = running_clock(session) else { return false };
    let left = &mut session.facts.time_left[side as usize];
    *left = left.saturating_sub(time);
    let has_run_out = left.is_zero();
    if has_run_out {
        session.conclude(Conclusion::OutOfTime(side));
    }
    has_run_out
}

/// Adds the increment if the last move, which was `mover`'s, ended its turn, and notes its clock.
pub fn press_clock<G: Playable>(session: &mut Session<G>, mover: Side) {
    let Some(clock) = time_control(session) else { return };
    let has_passed = session.position().turn() != mover;
    let left = &mut session.facts.time_left[mover as usize];
    if has_passed {
        *left = left.saturating_add(clock.increment);
    }
    session.record.annotate(session.facts.now.node).clock = Some(Reading::of(*left));
}

/// Sets each clock to what it read after its side's last move.
pub fn rewind_clocks<G: Playable>(session: &mut Session<G>) {
    let Some(clock) = time_control(session) else { return };
    session.facts.time_left = [clock.base; 2];
    for node in session.record.path(session.facts.now.node) {
        if let Some(((before, _), reading)) =
            session.record.played(node).zip(session.record.annotation(node).clock)
        {
            session.facts.time_left[before.turn() as usize] = Duration::from_secs(reading.0.into());
        }
    }
}
