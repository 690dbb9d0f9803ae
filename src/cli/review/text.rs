//! The review of a game as text.

use std::io::{self, Write};

use plyboard::{History, Side, Verdict};

use crate::analysis::judgement::{Doubt, Judgement};
use crate::analysis::value::{Value, exact_outlook};
use crate::cli::output::Output;
use crate::game::scoresheet::move_number;
use crate::rules::Playable;
use crate::text::counted;

/// Prints the review of `game`: each mistake and doubt, a summary, a graph, and what the values mean.
pub fn print<G: Playable>(
    game: &History<G>,
    judgements: &[Judgement<G>],
    out: &mut Output,
) -> io::Result<()> {
    for judgement in judgements.iter().filter(|judgement| judgement.is_named()) {
        writeln!(out, "Move {}: {}", move_number(game, judgement.ply), judgement.comment())?;
    }
    print_summary(game, judgements, out)?;
    if !judgements.is_empty() {
        print_graph(game, judgements, out)?;
    }
    print_legends(judgements, out)
}

/// Prints how many mistakes and doubts `game` has. If it has no mistake because it was decided
/// before its first move, this says so.
fn print_summary<G: Playable>(
    game: &History<G>,
    judgements: &[Judgement<G>],
    out: &mut Output,
) -> io::Result<()> {
    let mistakes = judgements.iter().filter(|judgement| judgement.is_mistake()).count();
    writeln!(out, "{} in {}.", counted(mistakes, "mistake"), counted(judgements.len(), "ply"))?;
    let doubts = judgements.iter().filter(|judgement| judgement.is_doubt()).count();
    let turning_point =
        judgements.iter().find(|judgement| judgement.doubt == Some(Doubt::TurningPoint));
    if let Some(doubt) = turning_point {
        let number = move_number(game, doubt.ply);
        writeln!(out, "{}: the game may have turned at move {number}.", counted(doubts, "doubt"))?;
    } else if doubts > 0 {
        writeln!(out, "{}.", counted(doubts, "doubt"))?;
    }
    if mistakes == 0
        && let Some(first) = judgements.first()
        && let Some(outlook) = decided_outlook(first)
    {
        writeln!(out, "The game did not start level: from its first position, {outlook}.")?;
    }
    Ok(())
}

/// Who wins from the position before the move of `judgement`, as a clause. It is `None` if that
/// position is a draw, or is still in the balance.
fn decided_outlook<G: Playable>(judgement: &Judgement<G>) -> Option<String> {
    let position = &judgement.position;
    let (_, value) = judgement.best;
    match value {
        Value::Exact(exact) if exact.verdict() != Verdict::Draw => {
            Some(exact_outlook(position, exact))
        }
        Value::Estimate { points, .. } if value.is_one_sided::<G>() => {
            let leader = if points > 0 { position.turn() } else { position.turn().other() };
            Some(format!("{} seems to be winning", position.side_name(leader)))
        }
        _ => None,
    }
}

/// Prints a graph of how the first side stood, with one character for each ply, and the key to it.
fn print_graph<G: Playable>(
    game: &History<G>,
    judgements: &[Judgement<G>],
    out: &mut Output,
) -> io::Result<()> {
    let first_side = game.position().side_name(Side::First);
    let graph: String = judgements.iter().map(graph_sign).collect();
    writeln!(out, "{first_side} after each ply: {graph}")?;
    writeln!(
        out,
        "(Proved: + winning, = drawing, - losing. Estimated: > ahead, ~ level, < behind.)"
    )
}

/// The character of the graph for how the first side stands after the move of `judgement`.
fn graph_sign<G: Playable>(judgement: &Judgement<G>) -> char {
    let (_, value) = judgement.played;
    let first_sides_points = judgement.position.turn().sign() * value.points::<G>();
    if value.is_exact() {
        return match first_sides_points {
            1.. => '+',
            0 => '=',
            _ => '-',
        };
    }
    let most_when_level = 4 * G::CLEAR_LEAD / 5;
    if first_sides_points > most_when_level {
        '>'
    } else if first_sides_points < -most_when_level {
        '<'
    } else {
        '~'
    }
}

/// Prints what the exact values among `judgements` count, and what the estimates count.
fn print_legends<G: Playable>(judgements: &[Judgement<G>], out: &mut Output) -> io::Result<()> {
    let values: Vec<Value> = judgements.iter().map(|judgement| judgement.best.1).collect();
    if let Some(exact) = values.iter().find(|value| value.is_exact()) {
        writeln!(out, "Values without ~ are {}.", exact.legend::<G>())?;
    }
    if let Some(estimate) = values.iter().find(|value| !value.is_exact()) {
        writeln!(out, "Values with ~ are {}.", estimate.legend::<G>())?;
    }
    Ok(())
}
