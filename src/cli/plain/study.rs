//! Stepping through a finished or opened game, line by line.

use std::cell::RefCell;
use std::io::{self, Write};
use std::iter::successors;

use plyboard::Limit;

use super::console::Console;
use crate::analysis::endings::Endings;
use crate::cli::{progress, review};
use crate::game::any::Offered;
use crate::game::controller::{Command, Controller, StudyCommand};
use crate::game::record::{NodeId, Record};
use crate::game::study::finding::played;
use crate::game::study::{Step, Study};

const HELP: &str = "\
Step with back, next, first, last, goto PLY and mistake. Type play, or a move, to play on from here,
and return to come back. Enter a variation with variation N, and leave it with out or main.";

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
    let endings = &controller.endings.clone();
    let Some(study) = controller.study_mut() else { return Ok(()) };
    match &study.source {
        Some(source) => {
            writeln!(console.out, "{}", source.title)?;
            console.out.warnings(&source.problems);
        }
        None => list_mistakes(study, endings, console)?,
    }
    writeln!(console.out, "{HELP}")
}

/// Judges the moves of the study's line, unless that has been done.
fn judge<G: Offered>(study: &mut Study<G>, endings: &Endings) {
    let (found, bar) = (RefCell::new(Vec::new()), progress::bar(study.unjudged()));
    study.judge(endings.clone())(&Limit::default(), &|finding| {
        found.borrow_mut().push(finding);
        bar.inc(1);
    });
    bar.finish_and_clear();
    study.add_findings(found.into_inner());
}

/// Prints every mistake.
fn list_mistakes<G: Offered>(
    study: &mut Study<G>,
    endings: &Endings,
    console: &mut Console,
) -> io::Result<()> {
    judge(study, endings);
    let found = (0..study.length()).filter_map(|ply| study.finding_after(ply));
    review::print(study.game(), &found.cloned().collect::<Vec<_>>(), console.out)
}

/// Reads a line typed in a study, and answers it if it changes nothing.
pub fn read<G: Offered>(
    line: &str,
    controller: &mut Controller<G>,
    console: &mut Console,
) -> io::Result<Meaning<G>> {
    if line.eq_ignore_ascii_case("return") {
        return Ok(Meaning::Command(Command::Study(StudyCommand::Return)));
    }
    let endings = &controller.endings.clone();
    let Some(study) = controller.study_mut() else { return Ok(Meaning::AsInPlay) };
    let step = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["back"] => Step::Back,
        ["next"] => Step::Next,
        ["first"] => Step::First,
        ["last"] => Step::Last,
        ["goto", ply] => Step::To(ply.parse().unwrap_or(usize::MAX)),
        ["variation"] => Step::Variation(1),
        ["variation", number] => Step::Variation(number.parse().unwrap_or(0)),
        ["out"] => Step::Out,
        ["main"] => Step::MainLine,
        ["board"] => Step::To(study.plies()),
        ["mistake"] => {
            judge(study, endings);
            Step::BeforeMistake
        }
        ["play"] => return Ok(Meaning::Command(Command::Study(StudyCommand::PlayOn))),
        ["review"] => return list_mistakes(study, endings, console).map(|()| Meaning::Answered),
        ["help" | "?"] => return writeln!(console.out, "{HELP}").map(|()| Meaning::Answered),
        ["hint" | "coach"] => {
            console.out.warn("Type play first, to play on from here.");
            return Ok(Meaning::Answered);
        }
        _ => return Ok(Meaning::AsInPlay),
    };
    Ok(Meaning::Command(Command::Study(StudyCommand::Step(step))))
}

/// Prints the position shown, the move that led to it with its comment, and the ways on.
pub fn show<G: Offered>(controller: &Controller<G>, console: &mut Console) -> io::Result<()> {
    let Some(study) = controller.study() else { return Ok(()) };
    let (record, out) = (&controller.session().record, &mut *console.out);
    let (plies, length, position) = (study.plies(), study.length(), study.position());
    played(record, study.node()).map_or(Ok(()), |text| writeln!(out, "{text}"))?;
    for text in record.annotation(study.node()).texts() {
        writeln!(out, "Comment: {text}")?;
    }
    writeln!(out, "\n{}\nAfter ply {plies} of {length}: {position}", position.diagram())?;
    if study.variation_head(record).is_some() {
        writeln!(out, "This is a variation: out or main leaves it.")?;
    }
    if let Some(next) = study.finding_after(plies).filter(|next| next.is_mistake()) {
        writeln!(out, "The next move is a mistake.\n{}", next.comment())?;
        next.punishment().map_or(Ok(()), |text| writeln!(out, "{text}"))?;
    }
    for (head, number) in study.variations(record).into_iter().zip(1..) {
        writeln!(out, "Variation {number}: {}", position.write_line(&opening(record, head)))?;
    }
    Ok(())
}

/// The first few moves of the line that starts with the move to `head`.
fn opening<G: Offered>(record: &Record<G>, head: NodeId) -> Vec<G::Move> {
    let line = successors(Some(head), |&node| record.children(node).first().copied());
    line.take(6).filter_map(|node| Some(record.origin(node)?.1)).collect()
}
