//! The game screen: its state, and what time does to it.

mod actions;
mod advice;
mod commands;
mod ending;
mod panels;
mod prompt;
mod view;

use std::time::{Duration, Instant};

use plyboard::Side;

use super::canvas::Canvas;
use super::entry::Entry;
use super::input::Input;
use super::keys::HelpPage;
use super::message::{Message, Tone};
use super::screen::{Flow, Screen, Shared, Shown};
use super::study::StudyView;
use super::task::{Awaited, Task};
use crate::game::controller::{Command, Controller, Event};
use crate::game::refusal::Refusal;
use crate::game::results::Results;
use crate::game::session::Session;
use crate::game::settings::Seating;
use crate::storage::folder::{self, Resumable};
use advice::Advising;
use prompt::Prompt;

/// The least time between the last move and the computer's, so that the eye can follow.
const BEAT: Duration = Duration::from_millis(450);

/// The computer's move in the making.
struct Thinking<G: Shown> {
    task: Task<Option<Command<G>>>,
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

/// A game being played.
pub struct GameScreen<G: Shown> {
    /// First, so that it is stopped before the controller waits for a bot to end.
    thinking: Option<Thinking<G>>,
    controller: Controller<G>,
    /// Shown in place of the game while the controller has a study open.
    review: Option<StudyView<G>>,
    entry: Entry,
    prompt: Option<Prompt>,
    /// The answer to the player's last input.
    message: Option<Message>,
    /// A puzzle's task or the ballot, until the first move.
    banner: Option<Message>,
    /// The saved game that a key would continue, until the first move.
    unfinished: Option<Awaited<Option<Resumable>>>,
    /// The player's record, once the game is over.
    results: Option<Awaited<Results>>,
    animation: Option<Animation>,
    advising: Advising<G::Move>,
    coach: bool,
    wants_hint: bool,
    paused: bool,
    flipped: bool,
}

impl<G: Shown> GameScreen<G> {
    /// Shows the controller's game, and looks for an unfinished one if `shared` asks.
    pub fn new(controller: Controller<G>, shared: &mut Shared) -> Self {
        let location = shared.saver.folder.clone().filter(|_| std::mem::take(&mut shared.remind));
        let unfinished =
            location.map(|at| Awaited::spawn(&shared.waker, move |_| folder::to_continue(&at)));
        let mut screen = GameScreen {
            entry: Entry::new(controller.session().position()),
            review: None,
            prompt: None,
            message: None,
            banner: None,
            unfinished,
            results: None,
            thinking: None,
            animation: None,
            advising: Advising::Unasked,
            coach: false,
            wants_hint: false,
            paused: false,
            flipped: false,
            controller,
        };
        screen.seat();
        screen.follow_study();
        screen
    }

    /// The game.
    fn session(&self) -> &Session<G> {
        self.controller.session()
    }

    /// The saved game that a key would continue.
    fn unfinished(&self) -> Option<&Resumable> {
        self.unfinished.as_ref()?.get()?.as_ref()
    }

    /// Puts the player's side at the bottom, and shows any briefing.
    fn seat(&mut self) {
        self.flipped = self.session().settings().seating == Seating::Versus(Side::Second);
        self.banner = self.session().briefing().and_then(|text| Tone::Notice.say(text));
        self.paused = false;
    }

    /// Opens or closes the review, as the controller's study has been.
    fn follow_study(&mut self) {
        match (self.controller.study(), &self.review) {
            (Some(study), None) => self.review = Some(StudyView::new(study, self.flipped)),
            (None, Some(_)) => {
                self.review = None;
                self.refresh();
                self.seat();
            }
            _ => {}
        }
    }

    /// Sends `command` to the controller, and shows what came of it.
    fn send(&mut self, command: Command<G>, shared: &mut Shared) {
        if let Err(why) = self.try_send(command, Instant::now(), shared) {
            self.message = Tone::Trouble.say(why);
        }
    }

    /// Like [`send`](Self::send) at the time `now`, but leaves a refusal to the caller.
    fn try_send(
        &mut self,
        command: Command<G>,
        now: Instant,
        shared: &mut Shared,
    ) -> Result<(), Refusal> {
        for event in self.controller.apply(command, &mut shared.saver)? {
            // The offer to continue outlasts an opening move by the computer.
            self.unfinished.take_if(|_| !matches!(event, Event::Moved((before, _)) if !self.controller.session().settings().is_human(before.turn())));
            match event {
                Event::Moved((before, mv)) => {
                    self.refresh();
                    let (frames, pace) =
                        before.animation(mv, self.session().settings().is_human(before.turn()));
                    self.animation = (frames > 0).then_some(Animation {
                        frame: 1,
                        frames,
                        pace,
                        next_at: now + pace,
                    });
                }
                Event::Changed | Event::TookBack(_) | Event::Replayed(_) => {
                    self.refresh();
                    self.paused = self.session().settings().seating == Seating::Watch;
                }
                Event::DrawOffered(side) => {
                    let names =
                        [side, side.other()].map(|side| self.session().position().side_name(side));
                    self.prompt = Some(Prompt::Draw(names));
                }
                Event::DrawDeclined => self.message = Tone::Notice.say("The draw is declined."),
                Event::NewGame => {
                    self.refresh();
                    self.seat();
                }
                Event::Stepped => self.follow_study(),
                Event::Exported(name) => {
                    self.message = Tone::Success.say(format!("Saved to {name}."))
                }
                Event::Unsaved(why) => self.message = Tone::Trouble.say(why),
            }
        }
        Ok(())
    }

    /// Drops everything that was worked out for the old position.
    fn refresh(&mut self) {
        (self.thinking, self.animation, self.banner, self.results) = (None, None, None, None);
        (self.advising, self.wants_hint) = (Advising::Unasked, false);
        self.message.take_if(|message| message.tone == Tone::Notice);
        if self.session().awaits_human() {
            self.entry.begin_turn(self.controller.session().position());
        }
    }

    /// Starts the computer thinking when it is its turn, and plays its move once that is ready
    /// and the board is still.
    fn advance_computer(&mut self, now: Instant, shared: &mut Shared) {
        let is_held = self.animation.is_some() || self.prompt.is_some() || self.paused;
        if let Some(thinking) = &mut self.thinking {
            thinking.hold =
                if is_held { Some(now + BEAT) } else { thinking.hold.filter(|&until| now < until) };
            if thinking.hold.is_none()
                && let Some(Some(reply)) = thinking.task.poll()
            {
                let refused = self.try_send(reply, now, shared).err();
                self.message =
                    refused.and_then(|why| Tone::Trouble.say(why)).or(self.message.take());
            }
        }
        if let Some(think) = self.controller.thinker().filter(|_| self.thinking.is_none()) {
            let task = Task::spawn(&shared.waker, move |limit, send| send(think(limit)));
            self.thinking = Some(Thinking { task, hold: Some(now + BEAT) });
        }
    }
}

impl<G: Shown> Screen for GameScreen<G> {
    /// Passes the input to the review or the open prompt, or else to the game.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        if let Some(review) = &mut self.review {
            let flow = review.handle(input, &mut self.controller, shared);
            self.follow_study();
            return flow;
        }
        match self.prompt.take() {
            Some(prompt) => self.answer(prompt, input, shared),
            None => return self.obey(input, shared),
        }
        Flow::Stay
    }

    /// Adds the text to the file name being asked for, or else to the move box.
    fn paste(&mut self, text: &str, _: &mut Shared) {
        if let Some(review) = &mut self.review {
            return review.paste(text, &self.controller);
        }
        match &mut self.prompt {
            Some(Prompt::FileName(name)) => name.paste(text),
            None => {
                self.entry.typed.paste(text);
                self.entry.follow_text(self.controller.session().position());
            }
            _ => {}
        }
    }

    /// Draws the board, the panels and the status.
    fn draw(&self, canvas: &mut Canvas) {
        match &self.review {
            Some(review) => review.draw(&self.controller, canvas),
            None => self.view(canvas),
        }
    }

    /// The rules and the keys.
    fn help(&self) -> Option<HelpPage> {
        let position = self.session().position();
        let page = match &self.review {
            Some(review) => review.help(&self.controller),
            None => HelpPage { about: position.rules_text(), ..self.keys().help(position.title()) },
        };
        Some(HelpPage { legend: G::legend(), ..page })
    }

    /// A file's name or a comment is free text.
    fn is_writing(&self) -> bool {
        matches!(self.prompt, Some(Prompt::FileName(_)))
            || self.review.as_ref().is_some_and(StudyView::is_writing)
    }

    /// Changes to a game from a file are not saved by themselves.
    fn has_unsaved_work(&self) -> bool {
        self.controller.has_unsaved_work()
    }

    /// Moves on the animation, the computer, the coach and the record.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        if let Some(review) = &mut self.review {
            return review.advance(&mut self.controller, shared);
        }
        self.coach = shared.coach;
        self.advance_computer(now, shared);
        if let Some(animation) =
            self.animation.as_mut().filter(|animation| now >= animation.next_at)
        {
            (animation.frame, animation.next_at) = (animation.frame + 1, now + animation.pace);
        }
        self.animation.take_if(|animation| animation.frame > animation.frames);
        self.advance_advice(shared);
        if self.wants_advice()
            && let Err(why) = self.try_send(Command::TakeHelp, now, shared)
        {
            self.message = Tone::Trouble.say(why);
        }
        let is_counted = self.session().is_rated();
        if self.session().outcome().is_some() && is_counted && self.results.is_none() {
            self.results = shared.results();
        }
    }

    /// The next frame, or the end of the beat.
    fn next_wake(&self) -> Option<Instant> {
        if self.review.is_some() {
            return None;
        }
        let beat = self
            .thinking
            .as_ref()
            .filter(|_| !self.paused && self.prompt.is_none())
            .and_then(|thinking| thinking.hold);
        self.animation.as_ref().map(|animation| animation.next_at).or(beat)
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        if let Some(review) = &self.review {
            return review.is_busy(&self.controller);
        }
        let is_thinking = self.thinking.is_some() && !self.paused && self.prompt.is_none();
        is_thinking
            || self.animation.is_some()
            || self.unfinished.as_ref().is_some_and(|game| game.get().is_none())
            || self.results.as_ref().is_some_and(|results| results.get().is_none())
            || matches!(self.advising, Advising::Awaited(_))
    }
}
