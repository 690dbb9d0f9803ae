//! What the answer to a question does in the study view.

use std::sync::Arc;

use super::StudyView;
use super::outcome::Outcome;
use super::prompt::{Prompt, Reply, USUAL_NAME};
use crate::game::controller::Command;
use crate::game::refusal::Refusal;
use crate::game::store::Existing;
use crate::game::study::edit::Edit;
use crate::launch::{OpenFile, Overrides};
use crate::pdn::collection::Collection;
use crate::tui::input::{Input, scrolled};
use crate::tui::message::Tone;
use crate::tui::picker::Picker;
use crate::tui::screen::{Flow, Shared, Shown};

impl<G: Shown> StudyView<G> {
    /// Takes `input` as an answer to `prompt`, which stays open if it needs more.
    pub(super) fn answer(
        &mut self,
        mut prompt: Prompt,
        input: Input,
        shared: &mut Shared,
    ) -> Result<Outcome<G>, Refusal> {
        match (prompt.keys().action(input), &mut prompt) {
            (Some(Reply::Yes), _) => return self.accept(prompt, shared),
            (Some(Reply::No), Prompt::Replace(_)) => {
                self.message = Tone::Notice.say("Not saved.");
                return Ok(Outcome::DONE);
            }
            (Some(Reply::No), _) => return Ok(Outcome::DONE),
            (_, Prompt::Comment(field) | Prompt::FileName(field)) => _ = field.edit(input),
            (_, Prompt::Details(scroll)) => {
                let furthest = self.furthest.get();
                *scroll = input.command().map_or(*scroll, |key| scrolled(key, *scroll, furthest));
            }
            _ => {}
        }
        self.prompt = Some(prompt);
        Ok(Outcome::DONE)
    }

    /// Does what `prompt` asked about.
    fn accept(&mut self, prompt: Prompt, shared: &mut Shared) -> Result<Outcome<G>, Refusal> {
        Ok(match prompt {
            Prompt::Comment(mut text) => Outcome::edit(Edit::Comment(text.take())),
            Prompt::FileName(name) => {
                let name = Some(name.text().trim()).filter(|name| !name.is_empty());
                Outcome::Send(Command::Export(name.unwrap_or(USUAL_NAME).into(), Existing::Keep))
            }
            Prompt::Replace(name) => Outcome::Send(Command::Export(name, Existing::Replace)),
            Prompt::Delete => Outcome::edit(Edit::Delete),
            Prompt::Pasted(games) => Outcome::Flow(self.open(games, shared)?),
            Prompt::Details(_) => Outcome::DONE,
        })
    }

    /// Opens the one game of `collection` on top of this one, or else the list of its games.
    fn open(&mut self, collection: Collection, shared: &mut Shared) -> anyhow::Result<Flow> {
        let file = OpenFile { collection, overrides: Overrides::default() };
        let flow = match file.collection.count {
            1 => Flow::Study(Box::new(file.open(1)?)),
            _ => Flow::Open(Box::new(Picker::new(Arc::new(file), None, shared))),
        };
        self.set_aside = Some(shared.saver.set_aside());
        Ok(flow)
    }
}
