//! Starting the lessons, and keeping the player's progress with them.

use super::App;
use super::open_game::OpenGame;
use super::usage::Usage;
use crate::game::settings::Settings;
use crate::rules::Playable;
use crate::storage::lessons;
use crate::text::sentence;
use crate::tutorial::{Course, Lesson};

impl App {
    /// Opens the lessons for the rules of `position`: at the one with this `number`, or else at the
    /// first that the player has not done. The game after them has these `settings`.
    pub fn lessons<G: Playable>(
        &mut self,
        position: &G,
        number: Option<usize>,
        settings: Settings,
    ) -> anyhow::Result<OpenGame<G>> {
        let mut course = Course::new(position, settings)?;
        if let Some(number) = number {
            course.go_to(number).map_err(|error| Usage(error.to_string()))?;
        } else if let Some(folder) = &self.progress_folder {
            match lessons::done(folder, position.kind()) {
                Ok(done) => course.go_on_after(&done),
                Err(error) => self.warnings.push(sentence(&format!("{error:#}"))),
            }
        }
        let mut game = self.start(course.lesson().session());
        game.course = Some(course);
        Ok(game)
    }

    /// Stores that the player has done `lesson`, if this run keeps progress.
    pub fn finish_lesson<G: Playable>(&self, lesson: &Lesson<G>) -> anyhow::Result<()> {
        let Some(folder) = &self.progress_folder else { return Ok(()) };
        lessons::mark_done(folder, lesson.start.kind(), &lesson.script.name)
    }
}
