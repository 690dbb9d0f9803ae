//! The commands that study a game.

use anyhow::Context;

use super::{Answer, Controller, Event};
use crate::game::any::Offered;
use crate::game::record::NodeId;
use crate::game::settings::{Seating, Settings};
use crate::game::store::{Actor, Store};
use crate::game::study::edit::Edit;
use crate::game::study::{Source, Step, Study};

/// Something to do with the study.
pub enum StudyCommand<G: Offered> {
    /// Study the game where it stands.
    Open,
    /// Go back to the place that play went on from.
    Return,
    Step(Step),
    Edit(Edit<G>),
    /// Play from the position shown. From the middle of a line, new moves become a variation.
    PlayOn,
    /// Go back to the game as it stands.
    Close,
}

/// A study that was left in order to play on.
pub(super) struct Bookmark<G: Offered> {
    source: Option<Source>,
    /// The moves to its place. Unlike a node, they cannot be taken away by an undo.
    moves: Vec<G::Move>,
}

impl<G: Offered> Controller<G> {
    /// The study, while it is open.
    pub fn study(&self) -> Option<&Study<G>> {
        self.study.as_ref()
    }

    /// The same, to give it findings.
    pub fn study_mut(&mut self) -> Option<&mut Study<G>> {
        self.study.as_mut()
    }

    /// Whether play went on from a study, so that there is a place to return to.
    pub fn can_return(&self) -> bool {
        self.bookmark.is_some()
    }

    /// Whether a game from a file has been changed since it was last written to another.
    pub fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_work
    }

    /// Carries out `command`. A change to the player's own game is saved as a move is.
    pub(super) fn apply_to_study(
        &mut self,
        command: StudyCommand<G>,
        store: &mut dyn Store,
    ) -> Answer<G> {
        if let StudyCommand::Return = command {
            let Bookmark { source, moves } =
                self.bookmark.take().context("play did not go on from a study")?;
            let record = &self.session.record;
            self.study.insert(Study::new(record, source)).show(record, record.follow(&moves));
        }
        let study = self.study.get_or_insert_with(|| Study::new(&self.session.record, None));
        let mut warning = None;
        match command {
            StudyCommand::Open | StudyCommand::Return => {}
            StudyCommand::Step(step) => study.step(&self.session.record, step)?,
            StudyCommand::Edit(edit) => match (study.edit(&mut self.session, edit)?, &study.source)
            {
                (false, _) => {}
                (true, Some(_)) => self.has_unsaved_work = true,
                (true, None) => warning = store.save(&G::wrap(self.session.clone()), Actor::Person),
            },
            StudyCommand::PlayOn => self.play_on(self.shown()),
            StudyCommand::Close => self.play_on(self.session.record.cursor()),
        }
        let event = if self.study.is_some() { Event::Stepped } else { Event::Changed };
        Ok([event].into_iter().chain(warning.map(Event::Unsaved)).collect())
    }

    /// Closes any study, and seats the player to go on from `node`.
    pub(super) fn play_on(&mut self, node: NodeId) {
        let is_elsewhere = node != self.session.record.cursor();
        if is_elsewhere {
            self.session.record.go_to(node);
            self.thought = None;
        }
        let Some(Study { source, .. }) = self.study.take() else { return };
        if source.as_ref().is_some_and(|source| source.any_side) {
            let seating = Seating::Versus(self.session.position().turn());
            self.session.set_settings(Settings { seating, ..self.session.settings() });
        }
        if is_elsewhere || source.is_some() {
            let source = source.or(self.bookmark.take().and_then(|earlier| earlier.source));
            let moves = self.session.history().moves().to_vec();
            self.bookmark = Some(Bookmark { source, moves });
        }
    }
}
