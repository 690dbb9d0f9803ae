//! The screen of a game, a puzzle or a study. It turns input into commands, and events into state.

mod controls;
mod exploring;
mod graph;
mod panels;
mod picking;
mod play_page;
mod playing;
mod prompt;
mod sheet_view;
mod status;
mod study_page;
mod studying;
mod tag_form;
mod wording;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::Side;

use super::ballot_list::BallotList;
use super::board::Board;
use super::canvas::Canvas;
use super::editor::Editor;
use super::explorer;
use super::help::Help;
use super::input::Input;
use super::keys::HelpPage;
use super::list::GameList;
use super::new_game::NewGame;
use super::screen::{Flow, Screen, Shared};
use super::stats::Stats;
use super::style::{BAD, GOOD, NOTICE};
use super::task::Awaited;
use crate::app::{Offer, OpenFile};
use crate::game::command::{Command, Event, Refusal, play_moves};
use crate::game::controller::{AnyController, Controller};
use crate::game::draw::DrawReason;
use crate::game::editing::{meant, text_for};
use crate::game::settings::Seating;
use crate::game::tags::shown_tags;
use crate::game::words::Word;
use crate::pdn::query::SoughtPosition;
use crate::rules::any::each_game;
use crate::rules::diagram;
use crate::storage::file;
use exploring::Exploring;
use picking::Picking;
use play_page::PlayPage;
use playing::{Animation, Playing};
use prompt::Prompt;
use status::{Status, Styled};
use study_page::StudyPage;
use studying::Studying;
use tag_form::{Leave, TagForm};

/// A game on the screen.
pub struct GameScreen<G: Board> {
    controller: Controller<G>,
    playing: Playing<G>,
    studying: Studying<G>,
    prompt: Prompt,
    picking: Picking,
    /// The form of tags, while it is open.
    form: Option<TagForm>,
    /// The word whose argument is being asked for.
    asked: Option<Word>,
    /// The answers to the player's last input.
    messages: Vec<Styled>,
    /// The saved game that `continue` would open, until the player does something in this one.
    offer: Option<Awaited<Option<Offer>>>,
    flipped: bool,
    /// Whether the player has passed over the offer of a dead draw in this game.
    plays_on: bool,
    draw_reasons: Vec<DrawReason>,
}

/// The screen of any game.
pub fn screen(any: AnyController, shared: &mut Shared) -> Box<dyn Screen> {
    each_game!(any, controller => GameScreen::open(controller, shared))
}

impl<G: Board> GameScreen<G> {
    /// Shows the controller's game, and looks for a saved one to offer in its place.
    pub fn open(controller: Controller<G>, shared: &mut Shared) -> Box<dyn Screen> {
        let offer =
            shared.app.offer(&controller).map(|find| Awaited::spawn(&shared.waker, |_| find()));
        let (playing, studying, (prompt, picking, asked, messages)) =
            (Playing::new(false), Studying::new(), Default::default());
        let mut screen = GameScreen {
            controller,
            playing,
            studying,
            prompt,
            picking,
            asked,
            messages,
            offer,
            form: None,
            flipped: false,
            plays_on: false,
            draw_reasons: Vec::new(),
        };
        screen.seat();
        screen.settle(true);
        Box::new(screen)
    }

    /// Puts the player's side at the bottom.
    fn seat(&mut self) {
        self.flipped =
            self.controller.session().settings().seating == Seating::Versus(Side::Second);
    }

    /// The saved game that `continue` would open.
    fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()?.get()?.as_ref()
    }

    /// The words that are of use now.
    fn words(&self) -> Vec<Word> {
        let mut words = self.controller.offered();
        words.retain(|&word| word != Word::Continue || self.offer().is_some());
        words
    }

    /// Whether a person may move in the position shown.
    fn may_move(&self) -> bool {
        let is_open = if self.controller.is_studying() {
            self.controller.shown_position().outcome().is_none()
        } else {
            self.controller.session().awaits_human() || self.controller.session().may_pass_draw()
        };
        is_open && self.controller.question().is_none()
    }

    /// Whether Enter would give `draw`, as the game is dead.
    fn offers_draw(&self) -> bool {
        !self.plays_on
            && self.may_move()
            && self.prompt.text().is_empty()
            && self.draw_reasons.contains(&DrawReason::Dead)
    }

    /// Brings the suggestions up to date, and the cursor if the position `has_changed`.
    fn settle(&mut self, has_changed: bool) {
        let position = *self.controller.shown_position();
        if has_changed {
            self.studying.exploring.iter_mut().for_each(|it| it.chosen = 0);
            self.draw_reasons = self.controller.draw_reasons();
        }
        if has_changed && self.may_move() {
            self.picking.begin_turn(&position);
        }
        if self.may_move() && !self.prompt.text().is_empty() {
            self.picking.follow_text(&position, self.prompt.text());
        }
        self.studying.show(self.controller.shown());
        let moves = if self.may_move() { position.written_moves() } else { Vec::new() };
        self.prompt.suggest(&self.words(), moves, wording::menu(&self.controller));
    }

    /// Sends `command` to the controller at the time `now`, and shows what came of it.
    fn send(
        &mut self,
        command: Command<G>,
        now: Instant,
        shared: &mut Shared,
    ) -> Result<Flow, Refusal> {
        let (before, kept) =
            (self.controller.session().settings(), self.controller.session().facts().kept);
        self.playing.wants_hint &= !matches!(command, Command::Word(Word::Solution, _));
        let events = self.controller.apply(command)?;
        let (settings, mut flow) = (self.controller.session().settings(), Flow::Stay);
        self.offer.take_if(|_| self.controller.session().facts().kept != kept);
        let has_changed = events.iter().any(Event::changes_board);
        if settings.seating != before.seating || events.contains(&Event::NewGame) {
            self.seat();
        }
        if settings.pairing() != before.pairing() {
            shared.app.remember(shared.app.choices().like(self.controller.session()));
        }
        for event in events {
            match event {
                Event::Moved(played) => {
                    self.playing = Playing::after(played, settings.is_human(played.0.turn()), now);
                    self.controller.hold_clock(
                        self.playing.animation.as_ref().map_or(Duration::ZERO, Animation::length),
                    );
                }
                Event::Changed => {
                    (self.playing, self.studying) =
                        (Playing::new(settings.seating == Seating::Watch), Studying::new())
                }
                Event::NewGame => {
                    (self.playing, self.studying, self.offer, self.plays_on) =
                        (Playing::new(false), Studying::new(), None, false)
                }
                Event::Reviewing => {
                    (self.playing, self.studying.seeks_mistake) = (Playing::new(false), true)
                }
                Event::Studied | Event::Asked => {}
                Event::Said(text) => self.messages.push((text, GOOD)),
                Event::Dropped(text) => self.messages.push((text, NOTICE)),
                Event::Warned(text) => self.messages.push((text, BAD)),
                Event::Needs(word) => {
                    let record = self.controller.session().record();
                    let word = meant(record.annotation(self.controller.shown()), word);
                    self.prompt.set(&format!("{} {}", word.text(), self.old_text(word)));
                    self.asked = Some(word);
                }
                Event::Wants(word, text) => flow = self.carry_out(word, &text, shared)?,
            }
        }
        self.settle(has_changed);
        Ok(flow)
    }

    /// The text that `word` would replace, if it writes any.
    fn old_text(&self, word: Word) -> String {
        let mut written =
            self.controller.session().record().annotation(self.controller.shown()).clone();
        text_for(&mut written, word).and_then(|old| old.text()).unwrap_or_default().into()
    }

    /// Does the front end's part of a `word`, with the `text` that follows it.
    fn carry_out(&mut self, word: Word, text: &str, shared: &mut Shared) -> anyhow::Result<Flow> {
        let (game, settings) = (self.controller.shown_game(), self.controller.session().settings());
        let position = *game.position();
        let view: Box<dyn Screen> = match word {
            Word::Quit => return Ok(Flow::Quit),
            Word::Close => return Ok(Flow::Close),
            Word::Games if text.is_empty() => {
                Box::new(GameList::of_saved(shared.app.folder()?, shared))
            }
            Word::Continue | Word::Games | Word::Puzzle => {
                let other =
                    screen(shared.app.follow(word, text, &self.controller, self.offer())?, shared);
                return Ok(if word == Word::Continue {
                    Flow::Replace(other)
                } else {
                    Flow::Start(other)
                });
            }
            Word::Theme => {
                let (theme, told) = shared.app.choose_theme(text)?;
                shared.theme = theme;
                self.messages.push((told, GOOD));
                return Ok(Flow::Stay);
            }
            Word::Stats => Box::new(Stats::new(position.game_rules(), shared)),
            Word::Enter | Word::Open => {
                screen(shared.app.follow(word, text, &self.controller, None)?, shared)
            }
            Word::Tag => {
                self.form =
                    TagForm::default().after(Leave::To(0), shown_tags(self.controller.session()));
                return Ok(Flow::Stay);
            }
            Word::Ballots => Box::new(BallotList::new(&position, settings.reseeded())?),
            Word::Diagram => {
                let near = if self.flipped { Side::Second } else { Side::First };
                self.messages
                    .push((file::write_diagram(text, &diagram::svg(&position, near))?, GOOD));
                return Ok(Flow::Stay);
            }
            Word::New => Box::new(NewGame::new(&self.controller, shared)),
            Word::Setup if text.is_empty() => Box::new(Editor::new(position.restarted(), settings)),
            Word::Setup => {
                let file = OpenFile::pasted(text, &position)?;
                match file.games().count {
                    1 => screen(shared.app.open(&file, 1, None)?, shared),
                    _ => Box::new(GameList::of_file(Arc::new(file), None, shared)),
                }
            }
            Word::Search => Box::new(GameList::of_file(
                shared.app.library()()?,
                Some(SoughtPosition::before(&position, text)?),
                shared,
            )),
            Word::Openings => {
                let was_open = self.studying.exploring.take().is_some();
                (self.studying.exploring, self.studying.is_engine_on) =
                    ((!was_open).then(|| Exploring::new(shared)), false);
                return Ok(Flow::Stay);
            }
            Word::Tree => explorer::game_screen(
                game,
                self.controller.searching(),
                self.controller.thought(),
                self.flipped,
            ),
            Word::Help | Word::Rules | Word::Board => {
                Box::new(Help::new(wording::page(word, &self.controller, &self.words())))
            }
            _ => {
                self.playing.wants_hint |= word == Word::Hint;
                self.playing.hint.take_if(|_| word == Word::Hint);
                self.playing.paused ^= word == Word::Pause;
                self.studying.is_engine_on ^= word == Word::Engine;
                self.studying.exploring.take_if(|_| word == Word::Engine);
                self.flipped ^= word == Word::Flip;
                shared.app.coach ^= word == Word::Coach;
                if word == Word::Go {
                    self.playing.hurry();
                }
                return Ok(Flow::Stay);
            }
        };
        Ok(Flow::Open(view))
    }

    /// Gives `input` to the `form`, and keeps a row's change as it is left. A row that is refused stays
    /// open, unless the whole form is being left for the second time.
    fn fill_in(&mut self, mut form: TagForm, input: Input, shared: &mut Shared) {
        let was_refused = form.error.is_some();
        let leave = form.handle(input);
        let change = leave.and(form.change()).map(|text| Command::Word(Word::Tag, text));
        let sent = change.map(|command| self.send(command, Instant::now(), shared));
        self.form = match (leave, sent) {
            (Some(Leave::Form), _) if was_refused => None,
            (_, Some(Err(why))) => {
                form.error = Some(why.0);
                Some(form)
            }
            (Some(leave), _) => form.after(leave, shown_tags(self.controller.session())),
            (None, _) => Some(form),
        };
    }

    /// Sends any `command` at the time `now`, and shows a refusal.
    fn obey(
        &mut self,
        command: Result<Option<Command<G>>, Refusal>,
        now: Instant,
        shared: &mut Shared,
    ) -> Flow {
        let flow = command
            .and_then(|command| command.map(|command| self.send(command, now, shared)).transpose());
        let flow = flow.map_err(|why| self.messages.push((why.0, BAD)));
        self.settle(false);
        flow.ok().flatten().unwrap_or(Flow::Stay)
    }
}

impl<G: Board> Screen for GameScreen<G> {
    /// Any key skips an animation, but must not play a move on a board that was not yet seen.
    fn handle(&mut self, input: Input, shared: &mut Shared) -> Flow {
        if let Some(form) = self.form.take() {
            self.fill_in(form, input, shared);
            return Flow::Stay;
        }
        let is_pick = matches!(input, Input::Spot(_))
            || (self.prompt.text().is_empty() && matches!(input, Input::Key(Enter | Char(' '))));
        if !matches!(input, Input::Wheel(_) | Input::Dropped(_))
            && self.playing.animation.take().is_some()
            && is_pick
        {
            return Flow::Stay;
        }
        (self.messages, self.studying.seeks_mistake) = (Vec::new(), false);
        let offers_draw = self.offers_draw();
        // Whoever reaches for the cursor needs Enter for that.
        self.plays_on |= offers_draw
            && matches!(
                input,
                Input::Key(Esc | Left | Right | Up | Down | Char(' ')) | Input::Spot(_)
            );
        let command = match input {
            Input::Key(Enter) if offers_draw => Ok(Some(Word::Draw.into())),
            _ => self.read(input),
        };
        self.asked.take_if(|word| !self.prompt.text().starts_with(word.text()));
        self.obey(command, Instant::now(), shared)
    }

    /// In a study with nothing typed, moves that go on from the position shown are tried, and any
    /// other position or game opens on top. All else is text for the prompt.
    fn paste(&mut self, text: &str, shared: &mut Shared) -> Flow {
        if let Some(form) = &mut self.form {
            form.error = form.field.paste(text).err();
            return Flow::Stay;
        }
        let is_game = text.contains(char::is_whitespace)
            || (text.get(1..2) == Some(":") && text.starts_with(char::is_alphabetic));
        let is_free = self.controller.is_studying() && self.prompt.text().is_empty();
        let command = if is_free && is_game && Word::read(text).is_none() {
            let mut game = self.controller.shown_game();
            let is_from_start = game.moves().is_empty() || text.trim_start().starts_with("1. ");
            let is_entry =
                self.controller.source().is_some_and(|it| it.is_entry) && game.moves().is_empty();
            let goes_on = (is_entry || !is_from_start) && play_moves(&mut game, text).is_ok();
            Ok(Some(Command::Word(if goes_on { Word::Try } else { Word::Setup }, text.into())))
        } else {
            self.prompt.field.paste(text).map(|()| None).map_err(Refusal)
        };
        self.messages.clear();
        self.obey(command, Instant::now(), shared)
    }

    /// Draws the game or its study, with the same status rows below either.
    fn draw(&self, canvas: &mut Canvas) {
        let GameScreen { controller, playing, studying, prompt, picking, flipped, .. } = self;
        canvas.theme = prompt.previewed().unwrap_or(canvas.theme);
        let question =
            controller.question().map(|it| it.lines(controller.session().position()).join("\n"));
        let asked = question.or(self.asked.map(Word::question)).map(|text| (text, NOTICE));
        let urgent = self.messages.iter().cloned().chain(asked).collect();
        let status = Status {
            prompt,
            urgent,
            words: &self.words(),
            is_asking: controller.question().is_some(),
        };
        let offer = self.offer().map(|offer| format!("{}: type continue.", offer.text));
        let was_covered = canvas.is_covered;
        canvas.is_covered |= self.form.is_some();
        match controller.study() {
            Some(study) => StudyPage { controller, study, studying, picking, flipped: *flipped }
                .draw(status, offer, canvas),
            None => PlayPage {
                controller,
                playing,
                picking,
                flipped: *flipped,
                offers_draw: self.offers_draw(),
                draw_reasons: &self.draw_reasons,
            }
            .draw(status, offer, canvas),
        }
        canvas.is_covered = was_covered;
        self.form.iter().for_each(|form| form.draw(canvas));
    }

    /// How to move, the rules, and the words that work now.
    fn help(&self) -> Option<HelpPage> {
        Some(wording::page(Word::Help, &self.controller, &self.words()))
    }

    /// Once there is text, every key belongs to it.
    fn is_writing(&self) -> bool {
        !self.prompt.text().is_empty() || self.form.is_some()
    }

    /// A game's screen always has a prompt.
    fn has_prompt(&self) -> bool {
        true
    }

    /// Moves on whatever is under way, and sends the commands that come of it.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        if self.controller.time_to_move().is_some_and(|left| left.is_zero()) {
            self.messages.clear();
            self.obey(Ok(Some(Command::ReadClock)), now, shared);
        }
        let had_hint = self.playing.hint.is_some();
        while let Some(command) = match self.controller.is_studying() {
            true => self.studying.advance(&mut self.controller, shared),
            false => self.playing.advance(&self.controller, now, shared),
        } {
            self.obey(Ok(Some(command)), now, shared);
        }
        if let (false, Some((mv, _))) = (had_hint, &self.playing.hint) {
            // A hole is a whole move, so a part of a hint does not point at one.
            match (
                &self.controller.session().position().spots(*mv)[..],
                self.controller.hints_a_part(),
            ) {
                (&[cursor, _, ..], true) => self.picking = Picking { cursor, picked: vec![cursor] },
                (&[cursor, ..], false) => self.picking = Picking { cursor, picked: Vec::new() },
                _ => {}
            }
        }
    }

    /// The next frame of an animation, the end of the computer's beat, or the next second of a clock.
    fn next_wake(&self) -> Option<Instant> {
        let waits = self.controller.question().is_some() || self.controller.is_studying();
        let tick = self
            .controller
            .time_to_move()
            .map(|left| Instant::now() + Duration::new(0, left.subsec_nanos() + 1_000_000));
        self.playing.next_wake(waits).into_iter().chain(tick).min()
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        let is_judging = match &self.studying.exploring {
            Some(exploring) => exploring.is_reading(),
            None => self.controller.study().is_some_and(|study| !study.unjudged().is_empty()),
        };
        is_judging
            || self.studying.analysing.as_ref().is_some_and(|analysing| analysing.latest.is_none())
            || self.offer.as_ref().is_some_and(|offer| offer.get().is_none())
            || self
                .playing
                .is_busy(self.controller.question().is_some() || self.controller.is_studying())
    }
}

impl<G: Board> Drop for GameScreen<G> {
    /// Saves the clocks, and keeps a tag or a comment that was being typed when the program was ended. That
    /// may have been to get out of it, so the old comment is kept too.
    fn drop(&mut self) {
        if let Some(text) = self.form.as_ref().and_then(TagForm::change) {
            let _ = self.controller.apply(Command::Word(Word::Tag, text));
        }
        if self.controller.time_to_move().is_some() {
            let _ = self.controller.apply(Command::ReadClock);
        }
        if let Some((word @ (Word::Comment | Word::Preface | Word::Afterword), text)) =
            Word::read(self.prompt.text())
        {
            let old = self.old_text(word);
            let both = if text.contains(&old) { text.into() } else { format!("{old} {text}") };
            if !old.contains(text) {
                let _ = self.controller.apply(Command::Word(word, both));
            }
        }
    }
}
