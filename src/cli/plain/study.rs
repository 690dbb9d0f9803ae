//! What line-by-line play prints while a game is being studied.

use std::io::{self, Write};

use plyboard::{History, Limit};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::analysis::judgement::Judgement;
use crate::cli::output::Output;
use crate::cli::{progress, review};
use crate::control::controller::Controller;
use crate::game::narration::played;
use crate::game::study::Study;
use crate::rules::Playable;

/// The help that is printed when a study opens.
const HELP: &str = "\
To step through the game, type back, next, first, last, goto 9. or mistake.
To play on from here, type play or a move; return brings you back.
To enter a variation, type variation N; out or main leaves it. To add one, type try MOVES.
Type help for comments, marks, tags and the engine.";

/// The help that is printed when a person starts to type in a game.
const ENTRY_HELP: &str = "\
Type both sides' moves, one or more to a line; undo takes a line back. To mend a slip, type
goto 9. or goto 9... and then replace MOVE. Give tags, as in tag Black Smith or tag Result 1-0,
and type save FILE.";

/// The help that is printed when the explorer opens by itself.
const EXPLORER_HELP: &str = "\
Type a move to follow it, and back or first to return. search lists the games that came here,
and close goes back to the list.";

/// The most plies of a variation that are listed.
const VARIATION_PLIES: usize = 6;

/// The help that is printed as the study of `controller` opens.
pub fn first_help<G: Playable>(controller: &Controller<G>) -> &'static str {
    if controller.is_entry() {
        ENTRY_HELP
    } else if controller.is_explorer() {
        EXPLORER_HELP
    } else {
        HELP
    }
}

/// Judges the moves of the line that is being studied, unless that has been done.
pub fn judge<G: Playable>(controller: &mut Controller<G>) {
    let Some(work) = controller.judge() else { return };
    let limit = Limit::default();
    let judgements = progress::during("Reviewing", &limit, || work(&limit), String::new);
    controller.add_judgements(judgements);
}

/// Prints every mistake of the line that is being studied, and how to step through it.
pub fn list_mistakes<G: Playable>(
    controller: &mut Controller<G>,
    out: &mut Output,
) -> io::Result<()> {
    judge(controller);
    let Some(study) = controller.study() else { return Ok(()) };
    let judgements: Vec<Judgement<G>> =
        (0..study.length()).filter_map(|ply| study.judgement_after(ply).cloned()).collect();
    review::print(&study.game, &judgements, out)?;
    writeln!(out, "{HELP}")
}

/// Prints the best few lines of play from the end of `game`, each with its value.
pub fn list_lines<G: Playable>(
    game: &History<G>,
    endings: &Endings,
    out: &mut Output,
) -> io::Result<()> {
    let mut analyst = Analyst::new(endings, game, &Limit::default());
    // Each report is from a deeper search than the one before, so only the last is kept.
    let mut lines = Vec::new();
    let is_patient = false;
    analyst.best_lines(game, is_patient, |report| lines = report.lines);
    let Some((_, best_value)) = lines.first() else { return writeln!(out, "The game is over.") };

    let position = game.position();
    writeln!(out, "Best for {} ({}):", position.mover(), best_value.legend::<G>())?;
    for (moves, value) in &lines {
        writeln!(out, "  {}: {}", value.label::<G>(), position.write_line(moves))?;
    }
    writeln!(out, "To follow one of these lines, type try and its moves.")
}

/// Prints the place that `study` has reached: the last move and its comments, the `diagram` of
/// the board, any mistake that comes next, and the variations.
pub fn show<G: Playable>(study: &Study<G>, diagram: &str, out: &mut Output) -> io::Result<()> {
    let record = study.session.record();
    if let Some(last_move) = played(record, study.node()) {
        writeln!(out, "{last_move}")?;
    }
    for text in record.annotation(study.node()).texts() {
        writeln!(out, "Comment: {text}")?;
    }
    let position = study.position();
    writeln!(out, "\n{diagram}")?;
    writeln!(out, "After ply {} of {}: {position}", study.plies, study.length())?;
    if !study.heads().is_empty() {
        writeln!(out, "This is a variation. Type out or main to leave it.")?;
    }
    if let Some(mistake) = study.coming_mistake() {
        print_coming_mistake(mistake, out)?;
    }
    list_variations(study, out)
}

/// Prints what is wrong with the next move, which is a mistake or a doubt.
fn print_coming_mistake<G: Playable>(judgement: &Judgement<G>, out: &mut Output) -> io::Result<()> {
    let verdict = if judgement.is_doubt() { "doubtful" } else { "a mistake" };
    writeln!(out, "The next move is {verdict}.")?;
    writeln!(out, "{}", judgement.comment())?;
    if let Some(punishment) = judgement.punishment() {
        writeln!(out, "{punishment}")?;
    }
    Ok(())
}

/// Prints the first moves of each variation that starts at the place that `study` has reached.
fn list_variations<G: Playable>(study: &Study<G>, out: &mut Output) -> io::Result<()> {
    let record = study.session.record();
    for (index, first_node) in study.variations().into_iter().enumerate() {
        let nodes = record.line(first_node).take(VARIATION_PLIES);
        let moves: Vec<G::Move> =
            nodes.filter_map(|node| record.played(node)).map(|(_, mv)| mv).collect();
        writeln!(out, "Variation {}: {}", index + 1, study.position().write_line(&moves))?;
    }
    Ok(())
}
