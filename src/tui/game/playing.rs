//! What time does while a game is played: the computer thinks, its move is shown, advice comes.

use std::time::{Duration, Instant};

use plyboard::Level;

use crate::analysis::analyst::{Analyst, Valued};
use crate::game::command::Command;
use crate::game::controller::Controller;
use crate::game::results::Aftermath;
use crate::game::session::Played;
use crate::game::settings::Seating;
use crate::tui::board::Board;
use crate::tui::screen::Shared;
use crate::tui::task::{Awaited, Task};

/// The least time between the last move and the computer's, so that the eye can follow.
const BEAT: Duration = Duration::from_millis(450);

/// The last move, shown step by step.
pub struct Animation {
    pub frame: usize,
    frames: usize,
    pace: Duration,
    next_at: Instant,
}

impl Animation {
    /// How long it takes in all.
    pub fn length(&self) -> Duration {
        self.pace * self.frames as u32
    }
}

/// All that is under way for the position in which play stands.
pub struct Playing<G: Board> {
    thinking: Option<Task<Option<Command<G>>>>,
    /// The end of the beat, until it has passed.
    hold: Option<Instant>,
    pub animation: Option<Animation>,
    pub advice: Option<Awaited<Vec<Valued<G>>>>,
    /// The rung that `auto` is finding.
    pairing: Option<Awaited<(Level, String)>>,
    /// What the game means for the player's record, once it is over.
    pub aftermath: Option<Awaited<Aftermath>>,
    pub has_coach: bool,
    pub wants_hint: bool,
    /// The move to suggest and the sentence that does so, once they have come.
    pub hint: Option<(G::Move, String)>,
    pub paused: bool,
}

impl<G: Board> Playing<G> {
    /// Nothing under way yet.
    pub fn new(paused: bool) -> Self {
        Playing {
            thinking: None,
            hold: None,
            animation: None,
            advice: None,
            pairing: None,
            aftermath: None,
            has_coach: false,
            wants_hint: false,
            hint: None,
            paused,
        }
    }

    /// Nothing under way but the showing of a move, which began `now`.
    pub fn after((before, mv): Played<G>, by_person: bool, now: Instant) -> Self {
        let (frames, pace) = before.animation(mv, by_person);
        let animation =
            (frames > 0).then_some(Animation { frame: 1, frames, pace, next_at: now + pace });
        Playing { animation, ..Playing::new(false) }
    }

    /// The moves' values, once they have come.
    pub fn advice(&self) -> Option<&[Valued<G>]> {
        Some(self.advice.as_ref()?.get()?)
    }

    /// Makes the computer move now.
    pub fn hurry(&mut self) {
        self.thinking.iter().for_each(Task::hurry);
        (self.hold, self.paused) = (None, false);
    }

    /// Moves on to `now`, and returns any command that has come of it: the computer's move once
    /// that is ready and the board is still, or the news that the coach is being shown.
    pub fn advance(
        &mut self,
        controller: &Controller<G>,
        now: Instant,
        shared: &Shared,
    ) -> Option<Command<G>> {
        let session = controller.session();
        let is_held = self.animation.is_some() || self.paused || controller.question().is_some();
        if let Some(animation) =
            self.animation.as_mut().filter(|animation| now >= animation.next_at)
        {
            (animation.frame, animation.next_at) = (animation.frame + 1, now + animation.pace);
        }
        self.animation.take_if(|animation| animation.frame > animation.frames);
        if self.thinking.is_none()
            && let Some(think) = controller.thinker()
        {
            self.thinking = Some(Task::spawn(&shared.waker, move |limit, send| send(think(limit))));
            self.hold = Some(now + BEAT);
        }
        if session.needs_pairing() {
            let (results, rules) = (shared.app.results(), session.position().game_rules());
            let start =
                || Awaited::spawn(&shared.waker, move |limit| results(limit).pairing(rules));
            if let Some(found) = self.pairing.get_or_insert_with(start).get() {
                return Some(Command::Pair(found.clone()));
            }
        }
        let is_counted = session.is_rated() && shared.app.saver.folder.is_some();
        if session.outcome().is_some() && is_counted && self.aftermath.is_none() {
            let (results, session) = (shared.app.results(), session.clone());
            self.aftermath =
                Some(Awaited::spawn(&shared.waker, move |limit| results(limit).after(&session)));
        }
        self.has_coach = shared.app.coach;
        if self.wants_hint
            && self.hint.is_none()
            && let Some(&[best, ..]) = self.advice()
        {
            self.hint = Some((best.0, controller.hint(best)));
        }
        let is_watching =
            session.settings().seating == Seating::Watch && session.outcome().is_none();
        if (self.has_coach || self.wants_hint)
            && (session.awaits_human() || is_watching)
            && self.advice.is_none()
        {
            let (game, endings) = (session.history().clone(), shared.app.endings.clone());
            self.advice = Some(Awaited::spawn(&shared.waker, move |limit| {
                Analyst::new(&endings, &game, limit).advise(&game)
            }));
            return Some(Command::TakeHelp);
        }
        self.hold = if is_held { Some(now + BEAT) } else { self.hold.filter(|&until| now < until) };
        if self.hold.is_some() { None } else { self.thinking.as_ref()?.poll()? }
    }

    /// The next frame, or the end of the beat unless the game `waits` for an answer.
    pub fn next_wake(&self, waits: bool) -> Option<Instant> {
        let beat = if self.thinking.is_none() || self.paused || waits { None } else { self.hold };
        self.animation.as_ref().map(|animation| animation.next_at).or(beat)
    }

    #[cfg(test)]
    pub fn is_busy(&self, waits: bool) -> bool {
        (self.thinking.is_some() && !self.paused && !waits)
            || self.animation.is_some()
            || self.aftermath.as_ref().is_some_and(|it| it.get().is_none())
            || self.pairing.as_ref().is_some_and(|it| it.get().is_none())
            || self.advice.as_ref().is_some_and(|advice| advice.get().is_none())
            || (self.wants_hint && self.hint.is_none())
    }
}
