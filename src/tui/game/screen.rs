//! The game screen as the shell sees it: it takes input, moves on in time, and is drawn.

use std::time::Instant;

use crossterm::event::KeyCode::{Char, Enter};

use super::controls::Order;
use super::play_page::PlayPage;
use super::playing::Arrival;
use super::state::GameScreen;
use super::status::{Status, Styled};
use super::study_page::StudyPage;
use super::tag_form::{Leave, TagForm};
use super::wording;
use crate::app::advice::Advice;
use crate::app::open_game::OpenGame;
use crate::control::command::Command;
use crate::control::controller::Controller;
use crate::control::event::Answer;
use crate::control::friend::INVITATION_ADVICE;
use crate::control::word::{Word, help_groups};
use crate::game::clock::until_next_reading;
use crate::game::refusal::Refusal;
use crate::game::study::Step;
use crate::game::tags::{TagEdit, shown_tags};
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Event, Input};
use crate::tui::keys::HelpPage;
use crate::tui::screen::{Flow, RunningClock, Screen, Shared};
use crate::tui::style::{ACCENT, NOTICE};
use crate::tui::task::Task;

impl<G: Board> GameScreen<G> {
    /// Shows `game`, and starts looking for a saved one to offer in its place.
    pub fn new(game: OpenGame<G>, shared: &mut Shared) -> Self {
        let mut screen = GameScreen::of(Controller::new(game, &mut shared.app));
        screen.search_for_offer(shared);
        screen.follow_position();
        let waker = shared.waker.clone();
        // Sending fails only once the main loop has ended.
        screen.controller.wake_with(move || drop(waker.send(Event::Wake)));
        let events = screen.controller.come_into_view(&mut shared.app);
        screen.show(Ok(events), Instant::now(), shared);
        screen
    }

    /// Gives the controller the `order` that an input came to, and shows what came of it.
    fn give(&mut self, order: Result<Order<G>, Refusal>, shared: &mut Shared) -> Flow {
        let answer = match order {
            Err(refusal) => Err(refusal),
            Ok(Order::Nothing) => Ok(Vec::new()),
            Ok(Order::Line(line)) => self.controller.submit(&line, &mut shared.app),
            Ok(Order::Command(command)) => self.controller.apply(command, &mut shared.app),
        };
        self.show(answer, Instant::now(), shared)
    }

    /// Gives the controller the change that has been typed in the present row of `form`, if any.
    fn keep_row(&mut self, form: &TagForm, shared: &mut Shared) -> Answer<G> {
        match form.change() {
            Some(text) => {
                self.controller.apply(Command::Tag(TagEdit::read(&text)?), &mut shared.app)
            }
            None => Ok(Vec::new()),
        }
    }

    /// Gives `input` to the `form` of tags, and returns the form unless that closes it. A row's change
    /// is kept as the row is left. A row that is refused stays open, until Esc gives it up.
    fn fill_in(&mut self, mut form: TagForm, input: Input, shared: &mut Shared) -> Option<TagForm> {
        let was_refused = form.error.is_some();
        let Some(leave) = form.handle(input) else { return Some(form) };
        match self.keep_row(&form, shared) {
            Ok(events) => {
                self.show(Ok(events), Instant::now(), shared);
                let session = self.controller.session();
                form.after(leave, shown_tags(session.record(), session.result()))
            }
            Err(_) if was_refused && matches!(leave, Leave::Form) => None,
            Err(Refusal(reason)) => {
                form.error = Some(reason);
                Some(form)
            }
        }
    }

    /// Keeps a comment that was being typed when the program was ended. The player may have ended
    /// it only to get out of the comment, so the old text is kept too.
    fn keep_typed_comment(&mut self, shared: &mut Shared) {
        let Some((word, typed)) = Word::read(self.prompt.text()) else { return };
        let Some(place) = word.text_place() else { return };
        let written = self.controller.session().record().annotation(self.controller.shown());
        let old = written.text(place).unwrap_or_default();
        if old.contains(typed) {
            return;
        }
        let both = if typed.contains(old) { typed.into() } else { format!("{old} {typed}") };
        let _ = self.controller.submit(&format!("{} {both}", word.text()), &mut shared.app);
    }

    /// Moves the game on to `now`: the computer's move is played once it has come, and so on.
    fn advance_game(&mut self, now: Instant, shared: &mut Shared) {
        let had_hint = self.playing.hint.is_some();
        while let Some(arrival) = self.playing.advance(&self.controller, now, shared) {
            let answer = match arrival {
                Arrival::Reply(reply) => self.controller.reply(reply, &mut shared.app),
                Arrival::Pairing(level, reason) => {
                    Ok(self.controller.pair(level, reason, &mut shared.app))
                }
            };
            self.show(answer, now, shared);
        }
        if !had_hint && let Some((mv, _)) = self.playing.hint {
            let spots = self.controller.session().position().spots(mv);
            self.picking.point_at(&spots, self.controller.hints_a_part());
        }
    }

    /// Moves the study on: takes in what the review and the engine have found.
    fn advance_study(&mut self, now: Instant, shared: &mut Shared) {
        if self.studying.take_judgements(&mut self.controller) {
            // The words about mistakes may apply now.
            self.refresh(shared);
        }
        self.studying.advance(&self.controller, shared);
        if self.studying.is_time_for_first_mistake(&self.controller) {
            let answer = self.controller.apply(Command::Step(Step::FirstMistake), &mut shared.app);
            self.show(answer, now, shared);
        }
    }

    /// What has to be read before anything else: the answers to the last input, any question, and any
    /// line for a friend.
    fn urgent_text(&self) -> Vec<Styled> {
        let question = self.controller.question().map(|question| question.text());
        let asked = question.or(self.asked.map(Word::question)).or(self.controller.open_offer());
        let mut urgent = self.messages.clone();
        urgent.extend(asked.map(|text| (text, NOTICE)));
        if !self.controller.is_studying() {
            urgent.extend(self.controller.message_line().map(|line| (line, ACCENT)));
            if let Some(invitation) = self.controller.invitation() {
                urgent.push((INVITATION_ADVICE.into(), NOTICE));
                urgent.push((invitation.into(), ACCENT));
            }
        }
        urgent
    }

    /// Ends the game if the player's time has run out, and takes in all that a friend has sent by `now`.
    fn keep_up(&mut self, now: Instant, shared: &mut Shared) {
        if self.controller.time_to_move().is_some_and(|left| left.is_zero()) {
            self.messages.clear();
            let events = self.controller.read_clock(&mut shared.app);
            self.show(Ok(events), now, shared);
        }
        while let Some(events) = self.controller.hear_friend(&mut shared.app) {
            if !events.is_empty() {
                self.messages.clear();
            }
            self.show(Ok(events), now, shared);
        }
    }

    /// Whether the computer has to wait with its move, for an answer or for the study to close.
    fn computer_waits(&self) -> bool {
        self.controller.question().is_some() || self.controller.is_studying()
    }
}

impl<G: Board> Screen for GameScreen<G> {
    /// Carries out whatever `input` gives.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        if let Some(form) = self.form.take() {
            self.form = self.fill_in(form, input, shared);
            return Flow::Stay;
        }
        // Any key skips an animation, but it must not play a move on a board that was not yet seen.
        let skips = !matches!(input, Input::Wheel(_) | Input::Dropped(_));
        if skips && self.playing.animation.is_some() {
            self.playing.animation = None;
            let is_cursor_key = matches!(input, Input::Key(Enter | Char(' ')));
            if matches!(input, Input::Spot(_)) || (is_cursor_key && !self.is_writing()) {
                return Flow::Stay;
            }
        }
        self.messages.clear();
        self.studying.seeks_mistake = false;
        let order = self.read(input);
        if self.asked.is_some_and(|word| !self.prompt.text().starts_with(word.text())) {
            self.asked = None;
        }
        self.give(order, shared)
    }

    /// Gives pasted `text` to the form of tags if that is open, and otherwise to the game.
    fn paste(&mut self, text: &str, shared: &mut Shared) -> Flow {
        if let Some(form) = &mut self.form {
            form.error = form.field.paste(text).err();
            return Flow::Stay;
        }
        self.messages.clear();
        let order = self.read_paste(text);
        self.give(order, shared)
    }

    /// Draws the game or its study, with the same status rows below either, or else the form of tags.
    fn draw(&self, canvas: &mut Canvas) {
        if let Some(form) = &self.form {
            form.draw(canvas);
            return;
        }
        let GameScreen { controller, playing, studying, prompt, picking, .. } = self;
        if let Some(theme) = prompt.previewed() {
            canvas.theme = theme;
        }
        let status = Status {
            prompt,
            urgent: self.urgent_text(),
            words: &self.words,
            costly_words: &self.costly_words,
            mode: controller.mode(),
        };
        if let Some(study) = controller.study() {
            StudyPage { controller, study, studying, picking }.draw(status, canvas);
        } else {
            let offers_draw = self.offers_draw();
            let draw_reasons = &self.draw_reasons;
            let typed = self.prompt.text();
            PlayPage { controller, playing, picking, typed, offers_draw, draw_reasons }
                .draw(status, canvas);
        }
    }

    /// The page that says how to move, and lists the words on offer.
    fn help(&self) -> Option<HelpPage> {
        let groups = help_groups(&self.words, self.controller.mode());
        Some(wording::help_page(&self.controller, groups))
    }

    /// Whether the prompt or the form has text in it, so that every key belongs to that text.
    fn is_writing(&self) -> bool {
        !self.prompt.text().is_empty() || self.form.is_some()
    }

    /// Says that the game screen always has a prompt.
    fn has_prompt(&self) -> bool {
        true
    }

    /// Moves on whatever is under way: the clock, the search for a saved game, and the game or its study.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        self.keep_up(now, shared);
        if let Some(offer) = self.offer_search.as_ref().and_then(Task::poll) {
            self.offer_search = None;
            self.controller.set_offer(offer);
            self.refresh(shared);
        }
        if self.controller.is_studying() {
            self.advance_study(now, shared);
        } else {
            self.advance_game(now, shared);
        }
    }

    /// Lets the computer rest, but keeps a live game in step with the friend, who cannot see that it is covered.
    fn advance_covered(&mut self, now: Instant, shared: &mut Shared) {
        self.playing.pondering = None;
        if self.controller.has_link() {
            self.keep_up(now, shared);
        }
    }

    /// The time of an animation's next frame, of the computer's move, or of a clock's next second.
    fn next_wake(&self) -> Option<Instant> {
        let for_game = self.playing.next_wake(self.computer_waits());
        let time_left = self.controller.timed_person().map(|side| self.controller.time_left(side));
        let running =
            time_left.filter(|left| !left.is_zero() || self.controller.time_to_move().is_some());
        let for_clock = running.map(|left| Instant::now() + until_next_reading(left));
        [for_game, for_clock].into_iter().flatten().min()
    }

    /// The clock of the person to move, while another view or the form of tags covers it.
    fn hidden_clock(&self, is_covered: bool) -> Option<RunningClock> {
        if !is_covered && self.form.is_none() {
            return None;
        }
        let left = self.controller.time_to_move()?;
        Some(RunningClock { side: self.controller.session().position().mover(), left })
    }

    /// Counts `advice` as help in this game, and says so when the game is next in view.
    fn overhear(&mut self, advice: &Advice, shared: &mut Shared) {
        for news in self.controller.overhear(advice, &mut shared.app) {
            self.messages.push((news, NOTICE));
        }
        // The game's time may have run out meanwhile.
        self.refresh(shared);
    }

    /// Saves the clock, and any tag or comment that was being typed. Nobody is left to hear a refusal.
    fn close(&mut self, shared: &mut Shared) {
        if let Some(form) = self.form.take() {
            let _ = self.keep_row(&form, shared);
        }
        self.controller.read_clock(&mut shared.app);
        self.keep_typed_comment(shared);
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.offer_search.is_some()
            || self.studying.is_busy(&self.controller)
            || self.playing.is_busy(self.computer_waits())
    }
}
