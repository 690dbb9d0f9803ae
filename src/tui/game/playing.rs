//! What time does while a game is played: the computer thinks, its move is shown, and advice comes.

use std::time::{Duration, Instant};

use plyboard::Level;

use crate::analysis::analyst::{Analyst, Valued};
use crate::control::controller::Controller;
use crate::control::mode::Mode;
use crate::game::results::Aftermath;
use crate::game::session::Played;
use crate::game::thinker::{Pondering, Reply};
use crate::tui::board::Board;
use crate::tui::screen::Shared;
use crate::tui::task::{Awaited, Task};

/// The least time between the last move and the computer's, so that the eye can follow.
const LEAST_GAP: Duration = Duration::from_millis(450);

/// The last move, as it is shown frame by frame.
pub struct Animation {
    /// The frame on show, counted from 1.
    pub frame: usize,
    frames: usize,
    /// How long each frame is on show.
    pace: Duration,
    next_at: Instant,
}

impl Animation {
    /// How long the whole animation takes.
    pub fn length(&self) -> Duration {
        self.pace * self.frames as u32
    }
}

/// Something that another thread has worked out, and that the controller has to be given.
pub enum Arrival<G: Board> {
    Reply(Reply<G>),
    /// The rung that `auto` has found, and any sentence that says why.
    Pairing(Level, Option<String>),
}

/// All that is under way for the position in which play stands.
pub struct Playing<G: Board> {
    thinking: Option<Task<Option<Reply<G>>>>,
    /// The computer's thinking while the player is to move.
    pub pondering: Option<Pondering>,
    /// The time before which the computer's move is not played, until that has passed.
    held_until: Option<Instant>,
    pub animation: Option<Animation>,
    /// The value of every move, for the coach or a hint.
    pub advice: Option<Awaited<Vec<Valued<G>>>>,
    /// The search for the rung that `auto` is to play at.
    pairing: Option<Awaited<(Level, Option<String>)>>,
    /// What the game means for the player's record, once it is over.
    pub aftermath: Option<Awaited<Aftermath>>,
    pub has_coach: bool,
    pub wants_hint: bool,
    /// The move to suggest and the sentence that does so, once they have come.
    pub hint: Option<(G::Move, String)>,
    pub paused: bool,
}

impl<G: Board> Playing<G> {
    /// A game in which nothing is under way yet.
    pub fn new() -> Self {
        Playing {
            thinking: None,
            pondering: None,
            held_until: None,
            animation: None,
            advice: None,
            pairing: None,
            aftermath: None,
            has_coach: false,
            wants_hint: false,
            hint: None,
            paused: false,
        }
    }

    /// A game in which a move has been played `now`, and is being shown.
    pub fn after((before, mv): Played<G>, is_by_person: bool, now: Instant) -> Self {
        let mut playing = Playing::new();
        let (frames, pace) = before.animation(mv, is_by_person);
        if frames > 0 {
            playing.animation = Some(Animation { frame: 1, frames, pace, next_at: now + pace });
        }
        playing
    }

    /// The value of every move, once that has come.
    pub fn advice(&self) -> Option<&[Valued<G>]> {
        Some(self.advice.as_ref()?.get()?)
    }

    /// Makes the computer move now.
    pub fn hurry(&mut self) {
        if let Some(thinking) = &self.thinking {
            thinking.hurry();
        }
        self.held_until = None;
        self.paused = false;
    }

    /// Moves all the work on to `now`, and returns anything that has come of it for the controller.
    pub fn advance(
        &mut self,
        controller: &Controller<G>,
        now: Instant,
        shared: &Shared,
    ) -> Option<Arrival<G>> {
        let is_held = self.animation.is_some() || self.paused || controller.question().is_some();
        self.animate(now);
        self.start_aftermath(controller, shared);
        self.advise(controller, shared);
        self.ponder(controller, shared);
        if controller.session().needs_pairing() {
            return self.find_pairing(controller, shared);
        }
        if self.thinking.is_none()
            && let Some(think) = controller.thinker()
        {
            self.thinking = Some(Task::spawn(&shared.waker, move |limit, send| send(think(limit))));
            self.held_until = Some(now + LEAST_GAP);
        }
        if is_held {
            self.held_until = Some(now + LEAST_GAP);
        }
        if self.held_until.is_some_and(|until| now < until) {
            return None;
        }
        self.held_until = None;
        let reply = self.thinking.as_ref()?.poll().flatten()?;
        Some(Arrival::Reply(reply))
    }

    /// Keeps the computer thinking on the player's time. It gives way to a question, and to advice that the
    /// player is waiting for.
    fn ponder(&mut self, controller: &Controller<G>, shared: &Shared) {
        let awaits_advice = self.advice.is_some() && self.advice().is_none();
        if awaits_advice || controller.question().is_some() {
            self.pondering = None;
        } else if self.pondering.is_none() {
            self.pondering = controller.ponder(&shared.app);
        }
    }

    /// Shows the animation's next frame if that is due `now`, and ends it after the last.
    fn animate(&mut self, now: Instant) {
        let Some(animation) = &mut self.animation else { return };
        if now >= animation.next_at {
            animation.frame += 1;
            animation.next_at = now + animation.pace;
        }
        if animation.frame > animation.frames {
            self.animation = None;
        }
    }

    /// Starts looking for the rung that suits the player, and returns it once it is found.
    fn find_pairing(&mut self, controller: &Controller<G>, shared: &Shared) -> Option<Arrival<G>> {
        let pairing = self.pairing.get_or_insert_with(|| {
            let results = shared.app.results();
            let rules = controller.session().position().game_rules();
            Awaited::spawn(&shared.waker, move |limit| {
                let results = results(limit);
                let (level, reason) = results.pairing(rules);
                // A newcomer has more need of the row that says how to win.
                let is_newcomer = results.rating(rules).is_none();
                (level, if is_newcomer { None } else { Some(reason) })
            })
        });
        let (level, reason) = pairing.get()?;
        Some(Arrival::Pairing(*level, reason.clone()))
    }

    /// Starts working out what the game means for the player's record, if it is over and counts.
    fn start_aftermath(&mut self, controller: &Controller<G>, shared: &Shared) {
        let session = controller.session();
        let counts = session.is_rated() && shared.app.saver.folder.is_some();
        if counts && session.outcome().is_some() && self.aftermath.is_none() {
            let results = shared.app.results();
            let session = session.clone();
            let work = move |limit: &_| results(limit).after(&session);
            self.aftermath = Some(Awaited::spawn(&shared.waker, work));
        }
    }

    /// Starts valuing the moves if the coach or a hint needs that, and words the hint once it can.
    fn advise(&mut self, controller: &Controller<G>, shared: &Shared) {
        self.has_coach = shared.app.coach;
        let session = controller.session();
        let is_wanted = self.has_coach || self.wants_hint;
        let has_reader = session.awaits_human() || controller.mode() == Mode::Watching;
        if is_wanted && has_reader && self.advice.is_none() {
            let game = session.history().clone();
            let endings = shared.app.endings.clone();
            let work = move |limit: &_| Analyst::new(&endings, &game, limit).advise(&game);
            self.advice = Some(Awaited::spawn(&shared.waker, work));
        }
        if self.wants_hint
            && self.hint.is_none()
            && let Some(&[(mv, value), ..]) = self.advice()
        {
            self.hint = Some((mv, controller.hint((mv, value))));
        }
    }

    /// The time of the animation's next frame, or else of the computer's move unless that `waits`.
    pub fn next_wake(&self, waits: bool) -> Option<Instant> {
        if let Some(animation) = &self.animation {
            return Some(animation.next_at);
        }
        if self.is_about_to_move(waits) { self.held_until } else { None }
    }

    /// Whether the computer has a move in the making, and neither is paused nor `waits`.
    fn is_about_to_move(&self, waits: bool) -> bool {
        self.thinking.is_some() && !self.paused && !waits
    }

    #[cfg(test)]
    pub fn is_busy(&self, waits: bool) -> bool {
        self.is_about_to_move(waits)
            || self.animation.is_some()
            || self.aftermath.as_ref().is_some_and(|aftermath| aftermath.get().is_none())
            || self.pairing.as_ref().is_some_and(|pairing| pairing.get().is_none())
            || self.advice.as_ref().is_some_and(|advice| advice.get().is_none())
            || (self.wants_hint && self.hint.is_none())
    }
}
