//! Questions asked in the game screen's status rows.

use crossterm::event::KeyCode::{Backspace, Char, Enter, Esc};

use super::GameScreen;
use crate::record::file::Existing;
use crate::record::saver::NotSaved;
use crate::tui::board::Board;
use crate::tui::input::Input;
use crate::tui::screen::Shared;
use crate::tui::theme::{BAD, GOOD, NOTICE};

/// The file that an empty answer saves to.
const USUAL_NAME: &str = "game.pdn";

/// A question that waits for its answer.
pub enum Prompt {
    Resign,
    /// Where to save, as typed so far.
    FileName(String),
    /// Whether to replace this file.
    Replace(String),
}

impl Prompt {
    /// The question.
    pub fn question(&self) -> String {
        match self {
            Prompt::Resign => "Resign this game?".into(),
            Prompt::FileName(_) => format!("Save as which file? ({USUAL_NAME})"),
            Prompt::Replace(_) => "That file exists. Replace it?".into(),
        }
    }
}

impl<G: Board> GameScreen<G> {
    /// Takes `input` as an answer to `prompt`, which stays open if it needs more.
    pub(super) fn answer(&mut self, prompt: Prompt, input: Input, shared: &mut Shared) {
        let is_yes = input.command() == Some(Char('y'));
        match prompt {
            Prompt::Resign if is_yes => {
                let resigned = self.session.resign();
                self.settle(resigned, shared);
            }
            Prompt::Resign => {}
            Prompt::Replace(name) if is_yes => self.export(name, Existing::Replace, shared),
            Prompt::Replace(_) => self.message = Some(("Not saved.".into(), NOTICE)),
            Prompt::FileName(mut name) => {
                match input {
                    Input::Key(Esc) => return,
                    Input::Key(Enter) if name.trim().is_empty() => {
                        return self.export(USUAL_NAME.into(), Existing::Keep, shared);
                    }
                    Input::Key(Enter) => {
                        return self.export(name.trim().into(), Existing::Keep, shared);
                    }
                    Input::Key(Backspace) => drop(name.pop()),
                    Input::Key(Char(letter)) | Input::Pasted(letter) if !letter.is_control() => {
                        name.push(letter)
                    }
                    _ => {}
                }
                self.prompt = Some(Prompt::FileName(name));
            }
        }
    }

    /// Writes the game to the file `name`, or asks first if one is there.
    fn export(&mut self, name: String, existing: Existing, shared: &Shared) {
        match shared.saver.export(&self.session, &name, existing) {
            Ok(done) => self.message = Some((done, GOOD)),
            Err(NotSaved::Exists) => self.prompt = Some(Prompt::Replace(name)),
            Err(NotSaved::Failed(why)) => self.message = Some((why, BAD)),
        }
    }
}
