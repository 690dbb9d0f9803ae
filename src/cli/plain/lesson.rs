//! What is printed in a lesson.

use std::io::{self, Write};

use crate::app::App;
use crate::cli::output::Output;
use crate::control::controller::Controller;
use crate::rules::Playable;
use crate::tutorial::{Course, Stage};

/// Prints the line that the present lesson of `course` starts with.
pub fn introduce<G: Playable>(course: &Course<G>, out: &mut Output) -> io::Result<()> {
    writeln!(out, "{}: {}", course.place(), course.lesson().script.title)
}

/// Prints the board, and while the player is to move, what they have to find.
pub fn print_position<G: Playable>(
    controller: &Controller<G>,
    app: &App,
    out: &mut Output,
) -> io::Result<()> {
    let position = controller.session().position();
    writeln!(out, "\n{}\n", app.diagram(position, controller.near()))?;
    if let Some(lesson) = controller.lesson()
        && controller.lesson_stage() == Some(Stage::Asking)
    {
        writeln!(out, "{}", lesson.script.task)?;
        let side = position.mover();
        writeln!(out, "You are {side}. Type a move, or moves, hint, solution, skip or help.")?;
    }
    Ok(())
}

/// Prints why the player's move in the present lesson of `course` has failed.
pub fn print_failure<G: Playable>(course: &Course<G>, out: &mut Output) -> io::Result<()> {
    writeln!(out, "Not yet. {} Try again:", course.lesson().script.if_wrong)
}

/// Prints the line that the present lesson of `course` ends with.
pub fn print_success<G: Playable>(course: &Course<G>, out: &mut Output) -> io::Result<()> {
    write!(out, "Done! {}", course.lesson().script.if_right)?;
    if course.is_at_last() {
        writeln!(out, " That was the last lesson: type new to play a game.")
    } else {
        writeln!(out, "\n")
    }
}
