//! The game screen: its state, and what time does to it.

mod commands;
mod entry;
mod panels;
mod prompt;
mod view;

use std::time::{Duration, Instant};

use plyboard::Side;
use ratatui::style::Style;

use super::board::Board;
use super::canvas::Canvas;
use super::input::Input;
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use super::theme::{BAD, MUTED, NOTICE};
use crate::play::advice::{Advice, advise};
use crate::play::session::{Seating, Session};
use crate::play::thought::Thought;
use crate::record::folder;
use entry::Entry;
use prompt::Prompt;

/// The least time between the last move and the computer's, so that the eye can follow.
const BEAT: Duration = Duration::from_millis(450);

/// The computer's move in the making.
struct Thinking<G: Board> {
    task: Task<Option<Thought<G>>>,
    /// The end of the beat, until it has passed.
    hold: Option<Instant>,
}

/// The last move, shown step by step.
struct Animation {
    frame: usize,
    frames: usize,
    pace: Duration,
    next_at: Instant,
}

/// The values of the current position's moves.
enum Counsel<M> {
    Unasked,
    Awaited(Task<Advice<M>>),
    Given(Advice<M>),
}

/// A game being played.
pub struct GameScreen<G: Board> {
    session: Session<G>,
    entry: Entry,
    prompt: Option<Prompt>,
    /// The answer to the player's last input.
    message: Option<(String, Style)>,
    /// A puzzle's task, or a reminder of a saved game, until the first move.
    banner: Option<(String, Style)>,
    reminder: Option<Task<Option<String>>>,
    thinking: Option<Thinking<G>>,
    /// What was behind the computer's latest move.
    thought: Option<Thought<G>>,
    animation: Option<Animation>,
    counsel: Counsel<G::Move>,
    coach: bool,
    wants_hint: bool,
    paused: bool,
    flipped: bool,
}

impl<G: Board> GameScreen<G> {
    /// Shows `session`, with the player's side at the bottom.
    pub fn new(session: Session<G>) -> Self {
        GameScreen {
            entry: Entry::new(session.position()),
            prompt: None,
            message: None,
            banner: session.puzzle.map(|puzzle| (puzzle.task(), NOTICE)),
            reminder: None,
            thinking: None,
            thought: None,
            animation: None,
            counsel: Counsel::Unasked,
            coach: false,
            wants_hint: false,
            paused: false,
            flipped: session.settings.seating == Seating::Versus(Side::Second),
            session,
        }
    }

    /// Adds the first screen's `warnings`, and looks for an unfinished game to `remind` of.
    pub fn greeting(mut self, warnings: &[String], remind: bool, shared: &Shared) -> Self {
        self.message = warnings.first().map(|warning| (warning.clone(), BAD));
        let location = shared.saver.folder.clone().filter(|_| remind);
        self.reminder = location.map(|location| {
            Task::spawn(&shared.waker, move |_, send| send(folder::reminder(&location)))
        });
        self
    }

    /// Plays a move and starts showing it, or shows why the session refuses it.
    fn play(&mut self, mv: G::Move, now: Instant, shared: &mut Shared) {
        let (before, by_person) = (*self.session.position(), self.session.awaits_human());
        let played = self.session.play(mv);
        let (frames, pace) = before.animation(mv, by_person);
        if self.settle(played, shared) && frames > 0 {
            self.animation = Some(Animation { frame: 1, frames, pace, next_at: now + pace });
        }
    }

    /// Follows up an attempt to change the session, and says whether it worked. A change is saved,
    /// and everything worked out for the old position is dropped.
    fn settle(&mut self, attempt: Result<(), String>, shared: &mut Shared) -> bool {
        if let Err(why) = attempt {
            self.message = Some((why, BAD));
            return false;
        }
        (self.thinking, self.animation, self.banner, self.reminder) = (None, None, None, None);
        (self.counsel, self.wants_hint) = (Counsel::Unasked, false);
        // A notice is about the moment; an error or a warning stays until the next key.
        self.message.take_if(|(_, style)| *style == NOTICE);
        if self.session.awaits_human() {
            self.entry.begin_turn(self.session.position());
        }
        if let Some(warning) = shared.saver.save(&self.session) {
            self.message = Some((warning, BAD));
        }
        true
    }

    /// Starts the computer thinking when it is its turn, and plays its move once that is ready
    /// and the board is still.
    fn advance_computer(&mut self, now: Instant, shared: &mut Shared) {
        let is_held = self.animation.is_some() || self.prompt.is_some() || self.paused;
        if let Some(thinking) = &mut self.thinking {
            thinking.hold =
                if is_held { Some(now + BEAT) } else { thinking.hold.filter(|&until| now < until) };
            if thinking.hold.is_none()
                && let Some(Some(thought)) = thinking.task.poll()
            {
                self.play(thought.mv, now, shared);
                self.thought = Some(thought);
            }
        }
        if self.thinking.is_none() && self.session.awaits_computer() {
            let (game, settings) = (self.session.history.clone(), self.session.settings);
            let task = Task::spawn(&shared.waker, move |limit, send| {
                send(Thought::of(&mut settings.computer(), &game, limit));
            });
            self.thinking = Some(Thinking { task, hold: Some(now + BEAT) });
        }
    }

    /// Asks for the moves' values when they are wanted, and takes them in when they come.
    fn advance_counsel(&mut self, shared: &Shared) {
        match &self.counsel {
            Counsel::Unasked if self.wants_counsel() => {
                let game = self.session.history.clone();
                self.counsel = Counsel::Awaited(Task::spawn(&shared.waker, move |limit, send| {
                    send(advise(&game, limit))
                }));
            }
            Counsel::Awaited(task) => {
                if let Some(advice) = task.poll() {
                    self.counsel = Counsel::Given(advice);
                    self.point_at_hint();
                }
            }
            _ => {}
        }
    }

    /// The move to suggest, once a hint was asked for and has come.
    fn hinted(&self) -> Option<G::Move> {
        self.advice().filter(|_| self.wants_hint)?.first().map(|&(mv, _)| mv)
    }

    /// Puts the cursor where the suggested move begins.
    fn point_at_hint(&mut self) {
        if let Some(mv) = self.hinted() {
            self.entry.picked.clear();
            self.entry.cursor = self.session.position().spots(mv)[0];
        }
    }

    /// Whether the moves' values should be on the screen.
    fn wants_counsel(&self) -> bool {
        let is_watching =
            self.session.settings.seating == Seating::Watch && self.session.outcome().is_none();
        (self.coach || self.wants_hint) && (self.session.awaits_human() || is_watching)
    }

    /// The moves' values, once they have come.
    fn advice(&self) -> Option<&Advice<G::Move>> {
        if let Counsel::Given(advice) = &self.counsel { Some(advice) } else { None }
    }
}

impl<G: Board> Screen for GameScreen<G> {
    /// Passes the input to the open prompt, or else to the game.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        match self.prompt.take() {
            Some(prompt) => self.answer(prompt, input, shared),
            None => return self.obey(input, shared),
        }
        Flow::Stay
    }

    /// Draws the board, the panels and the status.
    fn draw(&self, canvas: &mut Canvas) {
        self.view(canvas);
    }

    /// Moves on the animation, the computer, the coach and the reminder.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        self.coach = shared.coach;
        self.advance_computer(now, shared);
        if let Some(animation) =
            self.animation.as_mut().filter(|animation| now >= animation.next_at)
        {
            (animation.frame, animation.next_at) = (animation.frame + 1, now + animation.pace);
        }
        self.animation.take_if(|animation| animation.frame > animation.frames);
        self.advance_counsel(shared);
        if let Some(reminder) = self.reminder.as_ref().and_then(Task::poll) {
            (self.banner, self.reminder) = (reminder.map(|text| (text, MUTED)), None);
        }
    }

    /// The next frame, or the end of the beat.
    fn next_wake(&self) -> Option<Instant> {
        let beat = self
            .thinking
            .as_ref()
            .filter(|_| !self.paused && self.prompt.is_none())
            .and_then(|thinking| thinking.hold);
        self.animation.as_ref().map(|animation| animation.next_at).or(beat)
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        let is_thinking = self.thinking.is_some() && !self.paused && self.prompt.is_none();
        is_thinking
            || self.animation.is_some()
            || self.reminder.is_some()
            || matches!(self.counsel, Counsel::Awaited(_))
    }
}
