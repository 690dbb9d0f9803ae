//! The lessons of one game in order, and the player's place among them.

use std::collections::BTreeSet;

use anyhow::ensure;
use plyboard::History;

use super::lesson::Lesson;
use super::reading::lessons_for;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::rules::Playable;

/// A game's lessons, one of which is the present one.
pub struct Course<G: Playable> {
    lessons: Vec<Lesson<G>>,
    /// The index of the present lesson.
    index: usize,
    /// The real game that follows the lessons, under the player's own rules.
    pub first_game: Session<G>,
}

impl<G: Playable> Course<G> {
    /// The lessons for the rules of `position`, at the first one. The game that follows them has these
    /// `settings`.
    pub fn new(position: &G, settings: Settings) -> anyhow::Result<Self> {
        let first_game = Session::new(&History::new(position.fresh()), settings);
        Ok(Course { lessons: lessons_for(position)?, index: 0, first_game })
    }

    /// Goes to the lesson with this `number`, counted from 1.
    pub fn go_to(&mut self, number: usize) -> anyhow::Result<()> {
        let count = self.lessons.len();
        ensure!((1..=count).contains(&number), "the lessons are numbered 1 to {count}");
        self.index = number - 1;
        Ok(())
    }

    /// Goes to the first lesson whose name is not among those `done`, or else back to the first of all.
    pub fn go_on_after(&mut self, done: &BTreeSet<String>) {
        let first_undone =
            self.lessons.iter().position(|lesson| !done.contains(&lesson.script.name));
        self.index = first_undone.unwrap_or(0);
    }

    /// The present lesson.
    pub fn lesson(&self) -> &Lesson<G> {
        &self.lessons[self.index]
    }

    /// The present lesson's number, counted from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// Whether the present lesson is the last one.
    pub fn is_at_last(&self) -> bool {
        self.number() == self.lessons.len()
    }

    /// The present lesson's place in the course, such as `Lesson 2 of 8`.
    pub fn place(&self) -> String {
        format!("Lesson {} of {}", self.number(), self.lessons.len())
    }
}
