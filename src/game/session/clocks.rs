//! The rules of a game's clocks: when they run, and what a move or an undo does to them.

use std::time::Duration;

use plyboard::Side;

use super::Session;
use crate::game::clock::{Reading, TimeControl};
use crate::game::facts::Conclusion;
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// The time control that the game is being played under. After its finish there is none.
    pub fn time_control(&self) -> Option<TimeControl> {
        let is_live = self.facts.finish.is_none() && self.facts.origin.has_live_clocks();
        if is_live { self.settings().clock } else { None }
    }

    /// The side whose clock is running: the one to move, once it has had its first turn.
    pub fn running_clock(&self) -> Option<Side> {
        let side = self.position().turn();
        let is_running =
            self.time_control().is_some() && self.outcome().is_none() && self.turns_taken(side) > 0;
        if is_running { Some(side) } else { None }
    }

    /// Takes `time` off the clock that is running. Returns that clock's side if it has run out.
    pub fn spend(&mut self, time: Duration) -> Option<Side> {
        let side = self.running_clock()?;
        let left = &mut self.facts.time_left[side as usize];
        *left = left.saturating_sub(time);
        if left.is_zero() { Some(side) } else { None }
    }

    /// Sets both clocks to `time_left`. If that leaves the running one with nothing, the game is lost.
    pub fn set_clocks(&mut self, time_left: [Duration; 2]) {
        self.facts.time_left = time_left;
        if let Some(loser) = self.spend(Duration::ZERO) {
            self.conclude(Conclusion::OutOfTime(loser));
        }
    }

    /// Notes the clock of `mover` beside the move just made, after adding the increment if that
    /// move ended the turn.
    pub(super) fn press_clock(&mut self, mover: Side) {
        let Some(control) = self.time_control() else { return };
        let has_turn_ended = self.position().turn() != mover;
        let left = &mut self.facts.time_left[mover as usize];
        if has_turn_ended {
            *left = left.saturating_add(control.increment);
        }
        self.record.annotate(self.facts.now.node).clock = Some(Reading::of(*left));
    }

    /// Sets each clock to what it read after its side's last move.
    pub(super) fn rewind_clocks(&mut self) {
        let Some(control) = self.time_control() else { return };
        self.facts.time_left = [control.base; 2];
        for node in self.record.path(self.facts.now.node) {
            let Some((before, _)) = self.record.played(node) else { continue };
            if let Some(Reading(seconds)) = self.record.annotation(node).clock {
                self.facts.time_left[before.turn() as usize] = Duration::from_secs(seconds.into());
            }
        }
    }
}
