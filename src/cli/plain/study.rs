//! Stepping through a finished or opened game, line by line.

use std::io::{self, Write};

use super::console::Console;
use crate::cli::review;
use crate::play::any::Offered;
use crate::play::controller::{Command, Controller, StudyCommand};
use crate::play::study::{Step, Study};

const HELP: &str = "Step with back, next, first, last, goto PLY and mistake. Type play, or a move, to play on from here.";

/// What a line means in a study.
pub enum Meaning<G: Offered> {
    Command(Command<G>),
    /// It has been answered already.
    Answered,
    /// The same as it does in play.
    AsInPlay,
}

/// Introduces a study that has just been opened: with its file's title, or else with the mistakes.
pub fn begin<G: Offered>(controller: &mut Controller<G>, console: &mut Console) -> io::Result<()> {
    let Some(study) = controller.study_mut() else { return Ok(()) };
    match &study.source {
        Some(source) => {
            writeln!(console.out, "{}", source.title)?;
            console.out.warnings(&source.problems);
        }
        None => list_mistakes(study, console)?,
    }
    writeln!(console.out, "{HELP}")
}

/// Works out the study's notes, unless it has them.
fn judge<G: Offered>(study: &mut Study<G>) {
    if study.notes().len() == 0 {
        study.add_notes(review::judge(study.game()).into_iter().rev());
    }
}

/// Prints every mistake.
fn list_mistakes<G: Offered>(study: &mut Study<G>, console: &mut Console) -> io::Result<()> {
    judge(study);
    review::print(study.game(), &study.notes().cloned().collect::<Vec<_>>(), console.out)
}

/// Reads a line typed in a study, and answers it if it changes nothing.
pub fn read<G: Offered>(
    line: &str,
    controller: &mut Controller<G>,
    console: &mut Console,
) -> io::Result<Meaning<G>> {
    let Some(study) = controller.study_mut() else { return Ok(Meaning::AsInPlay) };
    let step = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["back"] => Step::Back,
        ["next"] => Step::Next,
        ["first"] => Step::First,
        ["last"] => Step::Last,
        ["goto", ply] => Step::To(ply.parse().unwrap_or(usize::MAX)),
        ["board"] => Step::To(study.plies()),
        ["mistake"] => {
            judge(study);
            Step::NextMistake
        }
        ["play"] => return Ok(Meaning::Command(Command::Study(StudyCommand::PlayOn))),
        ["review"] => return list_mistakes(study, console).map(|()| Meaning::Answered),
        ["help" | "?"] => return writeln!(console.out, "{HELP}").map(|()| Meaning::Answered),
        ["hint" | "coach"] => {
            console.out.warn("Type play first, to play on from here.");
            return Ok(Meaning::Answered);
        }
        _ => return Ok(Meaning::AsInPlay),
    };
    Ok(Meaning::Command(Command::Study(StudyCommand::Step(step))))
}

/// Prints the position shown, and the move that was played from it.
pub fn show<G: Offered>(controller: &Controller<G>, console: &mut Console) -> io::Result<()> {
    let Some(study) = controller.study() else { return Ok(()) };
    let (plies, length) = (study.plies(), study.length());
    let position = study.game().positions()[plies];
    writeln!(console.out, "\n{}\nAfter ply {plies} of {length}: {position}", position.diagram())?;
    match (study.note(plies), study.game().moves().get(plies)) {
        (Some(note), _) => writeln!(console.out, "{}", note.comment()),
        (_, Some(&mv)) => writeln!(console.out, "{}", position.played(mv)),
        _ => Ok(()),
    }
}
