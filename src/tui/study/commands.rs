//! What each key, click and paste does in the study view.

use std::sync::Arc;

use anyhow::anyhow;
use crossterm::event::KeyCode::{Char, Enter, Esc, Up};

use super::StudyView;
use super::actions::{Action, Click};
use super::outcome::Outcome;
use super::prompt::Prompt;
use crate::game::controller::{Command, Controller, Event, StudyCommand};
use crate::game::record::NodeId;
use crate::game::refusal::Refusal;
use crate::game::study::edit::Edit;
use crate::game::study::sheet::sheet;
use crate::game::study::{Step, Study};
use crate::pdn::pasted;
use crate::pdn::query::Position;
use crate::tui::entry::is_move_letter;
use crate::tui::explorer::Explorer;
use crate::tui::field::Field;
use crate::tui::input::{Input, scrolled};
use crate::tui::message::Tone;
use crate::tui::picker::Picker;
use crate::tui::screen::{Flow, Shared, Shown};

impl<G: Shown> StudyView<G> {
    /// Carries out one input, and shows any refusal.
    pub fn handle(
        &mut self,
        input: Input,
        controller: &mut Controller<G>,
        shared: &mut Shared,
    ) -> Flow {
        self.set_aside.take().into_iter().for_each(|game| shared.saver.take_up(game));
        self.message = None;
        let outcome = match self.prompt.take() {
            Some(prompt) => self.answer(prompt, input, shared),
            None => self.read(input, controller, shared),
        };
        let done = outcome.and_then(|outcome| match outcome {
            Outcome::Send(command) => self.send(command, controller, shared).map(|()| Flow::Stay),
            Outcome::Flow(flow) => Ok(flow),
        });
        done.unwrap_or_else(|why| {
            self.message = Tone::Trouble.say(why);
            Flow::Stay
        })
    }

    /// Takes pasted text into the field being written, or else as a game, a position or a move.
    pub fn paste(&mut self, text: &str, controller: &Controller<G>) {
        if let Some(Prompt::Comment(field) | Prompt::FileName(field)) = &mut self.prompt {
            return field.paste(text);
        }
        let rules = controller.session().record.position(NodeId::START).set_up_tags();
        (self.prompt, self.message) = (None, None);
        match pasted::read(text, &rules) {
            Some(Ok(games)) => self.prompt = Some(Prompt::Pasted(games)),
            Some(Err(why)) => self.message = Tone::Trouble.say(Refusal::from(why)),
            None => self.entry.typed.paste(text),
        }
    }

    /// Sends `command` to the controller, and shows what came of it.
    fn send(
        &mut self,
        command: Command<G>,
        controller: &mut Controller<G>,
        shared: &mut Shared,
    ) -> Result<(), Refusal> {
        let file = if let Command::Export(name, _) = &command { Some(name.clone()) } else { None };
        // A step past either end just stays there, and leaves its text to be read.
        let is_quiet =
            matches!(command, Command::Study(StudyCommand::Step(Step::Back | Step::Next)));
        let events = match (controller.apply(command, &mut shared.saver), file) {
            (Err(Refusal::FileExists), Some(name)) => {
                self.prompt = Some(Prompt::Replace(name));
                return Ok(());
            }
            (Err(_), _) if is_quiet => return Ok(()),
            (answer, _) => answer?,
        };
        for event in events {
            match event {
                Event::Exported(name) => {
                    self.message = Tone::Success.say(format!("Saved to {name}."));
                    self.file_name = name;
                }
                Event::Unsaved(why) => self.message = Tone::Trouble.say(why),
                _ => {}
            }
        }
        controller.study().into_iter().for_each(|study| self.entry.begin_turn(study.position()));
        self.analysing.take_if(|analysing| analysing.node != controller.shown());
        Ok(())
    }

    /// Works out what `input` asks for.
    fn read(
        &mut self,
        input: Input,
        controller: &mut Controller<G>,
        shared: &mut Shared,
    ) -> Result<Outcome<G>, Refusal> {
        let Some(page) = self.page(controller) else { return Ok(Outcome::DONE) };
        let (action, position) = (page.keys().action(input), *page.study.position());
        let is_typing = !self.entry.typed.text().is_empty();
        let is_text = is_typing || matches!(input.command(), Some(Char(it)) if is_move_letter(it));
        let action = match input {
            Input::Dropped(_) if self.entry.picked.is_empty() => return Ok(Outcome::DONE),
            Input::Spot(at) | Input::Dropped(at) => {
                self.entry.cursor = at;
                Action::Pick
            }
            Input::Wheel(key) => Action::Step(if key == Up { Step::Back } else { Step::Next }),
            Input::Item(item) => match Click::of(item) {
                Click::Ply(plies) => Action::Step(Step::To(plies)),
                Click::Move(index) => match sheet(&controller.session().record).get(index) {
                    Some(item) => Action::Step(Step::Node(item.node)),
                    None => return Ok(Outcome::DONE),
                },
                Click::Line(index) => {
                    self.analysing.iter_mut().for_each(|analysing| analysing.chosen = index);
                    Action::Follow
                }
            },
            Input::Key(Enter) if is_typing => {
                let mv =
                    controller.session().read_move(controller.shown(), &self.entry.typed.take())?;
                return Ok(Outcome::edit(Edit::Line(vec![mv])));
            }
            Input::Key(Esc) if is_typing => Action::Cancel,
            _ if is_text && self.entry.typed.edit(input) => {
                self.entry.follow_text(&position);
                return Ok(Outcome::DONE);
            }
            _ => match action {
                Some(action) => action,
                None => return Ok(Outcome::DONE),
            },
        };
        if let Action::Retry = action {
            self.send(Command::Study(StudyCommand::Step(Step::Back)), controller, shared)?;
        }
        self.act(action, controller, shared)
    }

    /// Carries out `action`, as far as the view can by itself.
    fn act(
        &mut self,
        action: Action,
        controller: &Controller<G>,
        shared: &mut Shared,
    ) -> Result<Outcome<G>, Refusal> {
        let Some(study) = controller.study() else { return Ok(Outcome::DONE) };
        let (session, node, position) = (controller.session(), study.node(), study.position());
        let mistake = || study.mistake(node).ok_or(anyhow!("no mistake was found in this move"));
        let was_typing = !self.entry.typed.take().is_empty();
        let command = |command| Ok(Outcome::Send(Command::Study(command)));
        let open = |screen| Ok(Outcome::Flow(Flow::Open(screen)));
        match action {
            Action::Step(step) => return Ok(Outcome::step(step)),
            Action::PlayOn | Action::Retry => return command(StudyCommand::PlayOn),
            Action::Leave if study.source.is_none() => return command(StudyCommand::Close),
            Action::Leave => return Ok(Outcome::Flow(Flow::Close)),
            Action::Quit => return Ok(Outcome::Flow(Flow::Quit)),
            Action::Better => return Ok(Outcome::edit(Edit::Instead(mistake()?.better.clone()))),
            Action::Why => return Ok(Outcome::edit(Edit::Line(mistake()?.punished[1..].to_vec()))),
            Action::Promote => return Ok(Outcome::edit(Edit::Promote)),
            Action::Mark => return Ok(Outcome::edit(Edit::NextMark)),
            Action::Follow => {
                let line =
                    self.analysing.as_ref().and_then(|it| it.latest.as_ref()?.lines.get(it.chosen));
                let (moves, _) = line.ok_or(anyhow!("the engine has no line here"))?;
                return Ok(Outcome::edit(Edit::Line(moves.clone())));
            }
            Action::Pick if session.record.outcome(node).is_some() => {
                return Err(Refusal::GameOver);
            }
            Action::Pick => {
                let picked = self.entry.pick(position);
                if let Some(mv) =
                    picked.map_err(|why| Refusal::BadMove(why, session.legal_moves(node)))?
                {
                    return Ok(Outcome::edit(Edit::Line(vec![mv])));
                }
            }
            Action::Tree => {
                let (game, level) = (session.record.history_to(node), session.settings().level);
                return open(Box::new(Explorer::new(
                    game,
                    (level, session.weights()),
                    None,
                    self.flipped,
                )));
            }
            Action::Search => {
                let file = shared
                    .file
                    .as_ref()
                    .ok_or(anyhow!("there is no file to search: start with --open FILE"))?;
                let list = Picker::new(Arc::clone(file), Some(Position::of(position)), shared);
                self.set_aside = Some(shared.saver.set_aside());
                return open(Box::new(list));
            }
            Action::Engine => {
                self.is_engine_on ^= true;
                if study.source.is_none() {
                    return Ok(Outcome::Send(Command::TakeHelp));
                }
            }
            Action::Choose(key) => {
                if let Some(analysing) = &mut self.analysing {
                    let count = analysing.latest.as_ref().map_or(0, |latest| latest.lines.len());
                    analysing.chosen = scrolled(key, analysing.chosen, count.saturating_sub(1));
                }
            }
            Action::Move => self.is_moving = true,
            Action::Cursor(arrow) => {
                self.entry.cursor = position.moved(self.entry.cursor, arrow, self.flipped)
            }
            Action::Cancel => {
                self.is_moving &= was_typing || !self.entry.picked.is_empty();
                self.entry.picked.clear();
            }
            Action::Delete => {
                Study::check_removable(session, node)?;
                self.prompt = Some(Prompt::Delete);
            }
            Action::Comment => {
                let old = session.record.annotation(node).comment.text().unwrap_or_default();
                self.prompt = Some(Prompt::Comment(Field::holding(old)));
            }
            Action::Save => self.prompt = Some(Prompt::FileName(Field::holding(&self.file_name))),
            Action::Details => self.prompt = Some(Prompt::Details(0)),
            Action::Turn => self.flipped ^= true,
        }
        Ok(Outcome::DONE)
    }
}
