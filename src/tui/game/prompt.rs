//! Questions asked in the game screen's status rows.

use std::time::Instant;

use crossterm::event::KeyCode::{Char, Enter, Esc};

use super::GameScreen;
use crate::game::controller::Command;
use crate::game::refusal::Refusal;
use crate::game::store::Existing;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::keys::Keys;
use crate::tui::message::Tone;
use crate::tui::screen::{Shared, Shown};

/// The file that an empty answer saves to.
const USUAL_NAME: &str = "game.pdn";

/// A question that waits for its answer.
pub enum Prompt {
    Resign,
    /// Whether the second of these accepts the first one's offer of a draw.
    Draw([&'static str; 2]),
    /// Where to save, as typed so far.
    FileName(Field),
    /// Whether to replace this file.
    Replace(String),
}

impl Prompt {
    /// The keys that answer it, and whether each says yes.
    pub fn keys(&self) -> Keys<bool> {
        match self {
            Prompt::FileName(_) => {
                Keys::new().key(Enter, true, "").bar("save").key(Esc, false, "").bar("cancel")
            }
            _ => {
                Keys::new().key(Char('y'), true, "").bar("yes").key(Char('n'), false, "").bar("no")
            }
        }
    }

    /// The question.
    pub fn question(&self) -> String {
        match self {
            Prompt::Resign => "Resign this game?".into(),
            Prompt::Draw([one, other]) => format!("{one} offers a draw. Does {other} accept?"),
            Prompt::FileName(_) => format!("Save as which file? ({USUAL_NAME})"),
            Prompt::Replace(_) => Refusal::FileExists.to_string(),
        }
    }
}

impl<G: Shown> GameScreen<G> {
    /// Takes `input` as an answer to `prompt`, which stays open if it needs more.
    pub(super) fn answer(&mut self, prompt: Prompt, input: Input, shared: &mut Shared) {
        let answer = prompt.keys().action(input);
        let is_yes = answer == Some(true);
        match prompt {
            Prompt::Resign if is_yes => self.send(Command::Resign, shared),
            Prompt::Resign => {}
            Prompt::Draw(_) => {
                self.send(if is_yes { Command::Draw } else { Command::DeclineDraw }, shared)
            }
            Prompt::Replace(name) if is_yes => self.export(name, Existing::Replace, shared),
            Prompt::Replace(_) => self.message = Tone::Notice.say("Not saved."),
            Prompt::FileName(name) if is_yes => {
                let name = Some(name.text().trim()).filter(|name| !name.is_empty());
                self.export(name.unwrap_or(USUAL_NAME).into(), Existing::Keep, shared);
            }
            Prompt::FileName(_) if answer.is_some() => {}
            Prompt::FileName(mut name) => {
                name.edit(input);
                self.prompt = Some(Prompt::FileName(name));
            }
        }
    }

    /// Writes the game to the file `name`, or asks first if one is there.
    fn export(&mut self, name: String, existing: Existing, shared: &mut Shared) {
        match self.try_send(Command::Export(name.clone(), existing), Instant::now(), shared) {
            Ok(()) => {}
            Err(Refusal::FileExists) => self.prompt = Some(Prompt::Replace(name)),
            Err(why) => self.message = Tone::Trouble.say(why),
        }
    }
}
