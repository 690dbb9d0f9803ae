//! What an input to the study view comes to.

use crate::play::controller::{Command, StudyCommand};
use crate::play::study::Step;
use crate::play::study::edit::Edit;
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
