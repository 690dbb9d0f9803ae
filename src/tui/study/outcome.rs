//! What an input to the study view comes to.

use crate::game::controller::{Command, StudyCommand};
use crate::game::study::Step;
use crate::game::study::edit::Edit;
use crate::tui::screen::{Flow, Shown};

/// A command for the controller, or a request to the shell.
pub enum Outcome<G: Shown> {
    Send(Command<G>),
    Flow(Flow),
}

impl<G: Shown> Outcome<G> {
    /// Nothing more is to be done.
    pub const DONE: Self = Outcome::Flow(Flow::Stay);

    /// A step through the study.
    pub fn step(step: Step) -> Self {
        Outcome::Send(Command::Study(StudyCommand::Step(step)))
    }

    /// A change to the record.
    pub fn edit(edit: Edit<G>) -> Self {
        Outcome::Send(Command::Study(StudyCommand::Edit(edit)))
    }
}
