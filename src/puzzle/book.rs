//! The problems of a file, to practise one after another.

use std::sync::Arc;

use plyboard::{History, Limit, Verdict};

use crate::analysis::advice::advise;
use crate::analysis::value::Value;
use crate::rules::Playable;

/// One set-up of a file.
#[derive(Clone, Debug)]
pub struct Problem<G> {
    /// The number of its game in the file.
    pub number: usize,
    pub title: String,
    pub position: G,
    /// The moves that the file's solution gives the player; 0 if it has none.
    pub moves: usize,
}

/// A file's problems, and the place reached in them.
#[derive(Clone, Debug)]
pub struct Book<G> {
    pub problems: Arc<[Problem<G>]>,
    pub index: usize,
}

impl<G> Book<G> {
    /// The problem being practised.
    pub fn problem(&self) -> &Problem<G> {
        &self.problems[self.index]
    }
}

/// Why `mv` is wrong at the end of `game`, if that is proved or clear. A book may have more than
/// one solution, or a mistake, so the move is judged on its own and not against the file's.
pub fn refute<G: Playable>(game: &History<G>, mv: G::Move) -> Option<String> {
    let advice = advise(game, &Limit::default());
    let (best, played) = (advice.first()?.1, advice.iter().find(|(other, _)| *other == mv)?.1);
    let points = |value| match value {
        Value::Exact(exact) => 2 * G::MISTAKE * (exact.verdict() as i32 - 1),
        // Once a game is won, winning it by less is no mistake.
        Value::Estimate { points, .. } => points.clamp(-2 * G::MISTAKE, 2 * G::MISTAKE),
    };
    let (name, loss) = (game.position().name_move(mv), points(best) - points(played));
    match (best, played) {
        _ if loss < G::MISTAKE => None,
        (Value::Exact(_), Value::Exact(played)) => {
            let result = if played.verdict() == Verdict::Draw { "only draws" } else { "loses" };
            Some(format!("{name} is wrong, by proof: it {result}. Try again"))
        }
        _ => {
            let margin = G::lead(loss);
            let margin = margin.trim_start_matches('+');
            Some(format!(
                "{name} looks wrong, by a clear margin but without proof: another move is at least {margin} {} better. Try again",
                G::UNIT
            ))
        }
    }
}
