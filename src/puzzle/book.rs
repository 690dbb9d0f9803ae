//! The problems of a file, to practise one after another.

use std::sync::Arc;

use plyboard::{History, Limit, Verdict};

use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::analysis::value::{Value, cost};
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
pub fn refute<G: Playable>(game: &History<G>, mv: G::Move, endings: &Endings) -> Option<String> {
    let advice = Analyst::new(endings, game, &Limit::default()).advise(game);
    let (best, played) = (advice.first()?.1, advice.iter().find(|(other, _)| *other == mv)?.1);
    let name = game.position().name_move(mv);
    played.fault::<G>(best)?;
    if let (Value::Exact(_), Value::Exact(played)) = (best, played) {
        let result = if played.verdict() == Verdict::Draw { "only draws" } else { "loses" };
        return Some(format!("{name} is wrong, by proof: it {result}"));
    }
    let margin = G::lead(cost::<G>(played.points::<G>(), best.points::<G>()));
    let (margin, unit) = (margin.trim_start_matches('+'), G::UNIT);
    Some(format!(
        "{name} looks wrong, by a clear margin but without proof: another move is at least {margin} {unit} better"
    ))
}
