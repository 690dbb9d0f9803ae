//! What each key and click does on the game screen.

use crossterm::event::KeyCode::{Char, Enter};

use super::GameScreen;
use super::actions::Action;
use super::prompt::Prompt;
use crate::game::controller::{Command, StudyCommand};
use crate::game::settings::Seating;
use crate::game::words::Word;
use crate::tui::entry::is_move_letter;
use crate::tui::explorer::Explorer;
use crate::tui::field::Field;
use crate::tui::help::Help;
use crate::tui::input::Input;
use crate::tui::message::Tone;
use crate::tui::new_game::NewGame;
use crate::tui::saved::SavedGames;
use crate::tui::screen::{Flow, Screen, Shared, Shown};
use crate::tui::task::Awaited;

impl<G: Shown> GameScreen<G> {
    /// Carries out one input.
    pub(super) fn obey(&mut self, input: Input, shared: &mut Shared) -> Flow {
        let is_typing = !self.entry.typed.text().is_empty();
        let is_pick = matches!(input, Input::Spot(_))
            || (!is_typing && matches!(input.command(), Some(Enter | Char(' '))));
        if matches!(input, Input::Wheel(_))
            || (matches!(input, Input::Dropped(_)) && self.entry.picked.is_empty())
        {
            return Flow::Stay;
        }
        // Any key skips an animation, but must not play a move on a board that was not yet seen.
        if self.animation.take().is_some() && is_pick {
            return Flow::Stay;
        }
        self.message = None;
        let is_text =
            is_typing || matches!(input.command(), Some(Char(letter)) if is_move_letter(letter));
        match (input, self.keys().action(input)) {
            (Input::Spot(at) | Input::Dropped(at), _) if self.session().awaits_human() => {
                let before = std::mem::replace(&mut self.entry.cursor, at);
                self.pick(shared);
                // The cursor stays on the mover's part of the board after a refused click.
                if self.message.is_some() {
                    self.entry.cursor = before;
                }
            }
            _ if is_pick => self.pick(shared),
            (Input::Key(Enter), _) => return self.submit(shared),
            _ if is_text && self.entry.typed.edit(input) => {
                self.entry.follow_text(self.controller.session().position())
            }
            (_, Some(action)) => return self.act(action, shared),
            (Input::Key(Char(letter)), None) => {
                let letter = letter.escape_debug();
                self.message = Tone::Notice
                    .say(format!("The key {letter} does nothing here. ? lists the keys."));
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Carries out the action of a key.
    fn act(&mut self, action: Action, shared: &mut Shared) -> Flow {
        let session = self.controller.session();
        match action {
            Action::Quit => return Flow::Quit,
            Action::New => return Flow::Open(Box::new(NewGame::new(session, shared))),
            Action::Tree => {
                return Flow::Open(Box::new(Explorer::new(
                    session.history().clone(),
                    (session.settings().level, session.weights()),
                    self.controller.thought(),
                    self.flipped,
                )));
            }
            Action::Cursor(arrow) => {
                self.entry.typed.take();
                self.entry.cursor =
                    session.position().moved(self.entry.cursor, arrow, self.flipped);
            }
            Action::Pick => self.pick(shared),
            Action::Cancel => {
                self.entry.typed.take();
                self.entry.cursor = self.entry.picked.drain(..).next().unwrap_or(self.entry.cursor);
            }
            Action::Review if self.controller.can_return() => {
                self.send(Command::Study(StudyCommand::Return), shared)
            }
            Action::Review => self.send(Command::Study(StudyCommand::Open), shared),
            Action::Rematch(how) if session.outcome().is_some() || session.puzzle.is_some() => {
                self.send(Command::Rematch(how), shared)
            }
            Action::Rematch(_) => {
                self.message = Tone::Notice.say("This game is not over. n starts a new one.")
            }
            Action::Continue => match self.unfinished.take().and_then(Awaited::take).flatten() {
                Some(game) => return Flow::Resume(Box::new(game)),
                None => return self.act(Action::Saved, shared),
            },
            Action::Saved => match shared.saver.folder.clone() {
                Some(location) => return Flow::Open(Box::new(SavedGames::new(location, shared))),
                None => self.message = Tone::Notice.say("Games are not being saved in this run."),
            },
            Action::Help => {
                return self
                    .help()
                    .map_or(Flow::Stay, |page| Flow::Open(Box::new(Help::new(page))));
            }
            Action::Pause => self.paused ^= true,
            Action::Undo => self.send(Command::Undo, shared),
            Action::Redo => self.send(Command::Redo, shared),
            Action::Hint if session.awaits_human() => {
                self.wants_hint = true;
                self.point_at_hint();
            }
            Action::Hint => self.refuse_out_of_turn(),
            Action::Coach => shared.coach ^= true,
            Action::Turn => self.flipped ^= true,
            Action::Hurry => self.hurry(),
            Action::Save => self.prompt = Some(Prompt::FileName(Field::default())),
            Action::Draw => self.send(Command::Draw, shared),
            Action::Resign => match session.acting_side() {
                Ok(_) => self.prompt = Some(Prompt::Resign),
                Err(why) => self.message = Tone::Trouble.say(why),
            },
        }
        Flow::Stay
    }

    /// Makes the computer move now. A bot cannot be hurried.
    fn hurry(&mut self) {
        let is_bot = self.session().opponent.is_bot();
        if let Some(thinking) = self.thinking.as_mut().filter(|_| !is_bot) {
            thinking.task.hurry();
            (thinking.hold, self.paused) = (None, false);
        }
    }

    /// Says why no move can be made now.
    fn refuse_out_of_turn(&mut self) {
        let why = match self.session().settings().seating {
            _ if self.session().outcome().is_some() => return,
            Seating::Watch => "You are only watching. n starts a game of your own.",
            _ => "Wait for the computer, or press m to make it move now.",
        };
        self.message = Tone::Notice.say(why);
    }

    /// Carries out the typed word, or plays the typed move. Out of turn, a move is kept for later.
    fn submit(&mut self, shared: &mut Shared) -> Flow {
        if let Some((word, _)) = Word::read(self.entry.typed.text()) {
            self.entry.typed.take();
            let Some(action) = Action::of(word) else {
                let legal = self.session().legal_moves(self.controller.shown());
                self.message = Tone::Notice.say(format!("Legal moves: {}", legal.join(" ")));
                return Flow::Stay;
            };
            return self.act(action, shared);
        } else if self.session().awaits_computer() {
            self.refuse_out_of_turn();
        } else {
            let text = self.entry.typed.take();
            self.send(Command::Type(text), shared);
        }
        Flow::Stay
    }

    /// Picks the spot under the cursor.
    fn pick(&mut self, shared: &mut Shared) {
        if !self.session().awaits_human() {
            return self.refuse_out_of_turn();
        }
        self.entry.typed.take();
        match self.entry.pick(self.controller.session().position()) {
            Ok(Some(mv)) => self.send(Command::Play(mv), shared),
            Ok(None) => {}
            Err(error) => self.message = Tone::Trouble.say(self.session().refusal(error)),
        }
    }
}
