//! The commands that study a game.

use super::{Answer, Controller, Event};
use crate::play::any::Offered;
use crate::play::record::NodeId;
use crate::play::settings::{Seating, Settings};
use crate::play::study::{Step, Study};

/// Something to do with the study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyCommand {
    Open,
    Step(Step),
    /// Play from the position shown. From the middle of a line, new moves become a variation.
    PlayOn,
    /// Go back to the game as it stands.
    Close,
}

impl<G: Offered> Controller<G> {
    /// The study, while it is open.
    pub fn study(&self) -> Option<&Study<G>> {
        self.study.as_ref()
    }

    /// The same, to give it notes.
    pub fn study_mut(&mut self) -> Option<&mut Study<G>> {
        self.study.as_mut()
    }

    /// Carries out `command`, which changes nothing that is saved.
    pub(super) fn apply_to_study(&mut self, command: StudyCommand) -> Answer<G> {
        let study = self.study.get_or_insert_with(|| Study::new(&self.session.record, None));
        match command {
            StudyCommand::Open => {}
            StudyCommand::Step(step) => study.step(step)?,
            StudyCommand::PlayOn => self.play_on(self.shown()),
            StudyCommand::Close => self.play_on(self.session.record.cursor()),
        }
        Ok(vec![if self.study.is_some() { Event::Stepped } else { Event::Changed }])
    }

    /// Closes any study, and seats the player to go on from `node`.
    pub(super) fn play_on(&mut self, node: NodeId) {
        if node != self.session.record.cursor() {
            self.session.record.go_to(node);
            self.thought = None;
        }
        if self.study.take().and_then(|study| study.source).is_some_and(|source| source.any_side) {
            let seating = Seating::Versus(self.session.position().turn());
            self.session.set_settings(Settings { seating, ..self.session.settings() });
        }
    }
}
