//! What a study prints, line by line.

use std::io::{self, Write};

use plyboard::{History, Limit, Side};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::cli::output::Output;
use crate::cli::{progress, review};
use crate::control::controller::Controller;
use crate::game::narration::played;
use crate::game::study::Study;
use crate::rules::Playable;

/// What is said as a study opens.
pub const HELP: &str = "\
Step with back, next, first, last, goto PLY and mistake. Type play, or a move, to play on from here,
and return to come back. Enter a variation with variation N, and leave it with out or main.
Add one with try MOVES. Type help for comments, marks, tags and the engine.";

/// What is said as a game is begun to be entered.
pub const ENTRY_HELP: &str = "\
Type both sides' moves, one or more to a line; undo takes a line back. Then give tags, as in
tag Black Smith or tag Result 1-0, and type save FILE.";

/// Judges the moves of the study's line, unless that has been done.
pub fn judge<G: Playable>(controller: &mut Controller<G>) {
    let (Some(work), limit) = (controller.judge(), Limit::default()) else { return };
    controller.add_judgements(progress::during("Reviewing", &limit, || work(&limit), String::new));
}

/// Prints every mistake of the study's line, and how to step through it.
pub fn list_mistakes<G: Playable>(
    controller: &mut Controller<G>,
    out: &mut Output,
) -> io::Result<()> {
    judge(controller);
    let Some(study) = controller.study() else { return Ok(()) };
    let notes: Vec<_> =
        (0..study.length()).filter_map(|ply| study.judgement_after(ply).cloned()).collect();
    review::print(&study.game, &notes, out)?;
    writeln!(out, "{HELP}")
}

/// Prints the engine's best lines at the end of `game`.
pub fn list_lines<G: Playable>(
    game: &History<G>,
    endings: &Endings,
    out: &mut Output,
) -> io::Result<()> {
    let mut lines = Vec::new();
    Analyst::new(endings, game, &Limit::default())
        .best_lines(game, false, |best| lines = best.lines);
    let Some((_, best)) = lines.first() else { return writeln!(out, "The game is over.") };
    writeln!(
        out,
        "Best for {} ({}); try MOVES steps into one:",
        game.position().mover(),
        best.legend::<G>()
    )?;
    lines.iter().try_for_each(|(moves, value)| {
        writeln!(out, "  {}: {}", value.label::<G>(), game.position().write_line(moves))
    })
}

/// Prints the position shown, the move that led to it with its comment, and the ways on.
pub fn show<G: Playable>(study: &Study<G>, near: Side, out: &mut Output) -> io::Result<()> {
    let (record, position) = (study.session.record(), study.position());
    played(record, study.node()).map_or(Ok(()), |text| writeln!(out, "{text}"))?;
    for text in record.annotation(study.node()).texts() {
        writeln!(out, "Comment: {text}")?;
    }
    writeln!(
        out,
        "\n{}\nAfter ply {} of {}: {position}",
        position.diagram(near),
        study.plies,
        study.length()
    )?;
    if !study.heads().is_empty() {
        writeln!(out, "This is a variation: out or main leaves it.")?;
    }
    if let Some(next) = study.coming_mistake() {
        let kind = if next.is_doubt { "doubtful" } else { "a mistake" };
        writeln!(out, "The next move is {kind}.\n{}", next.comment())?;
        next.punishment().map_or(Ok(()), |text| writeln!(out, "{text}"))?;
    }
    for (head, number) in study.variations().into_iter().zip(1..) {
        let moves: Vec<_> =
            record.line(head).take(6).filter_map(|node| Some(record.origin(node)?.1)).collect();
        writeln!(out, "Variation {number}: {}", position.write_line(&moves))?;
    }
    Ok(())
}
