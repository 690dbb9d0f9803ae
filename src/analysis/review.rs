//! Judging the moves of a game after it was played.

use plyboard::{History, Limit, Solver, Verdict};

use super::advice::{self, COACH_EFFORT};
use super::endings;
use super::judge::{Judge, is_mistake};
use super::value::Value;
use crate::rules::Playable;

/// How one move compares with the best.
#[derive(Clone, Copy, Debug)]
pub struct Note<G: Playable> {
    /// The moves played before this one.
    pub ply: usize,
    pub position: G,
    pub played: (G::Move, Value),
    pub best: (G::Move, Value),
}

impl<G: Playable> Note<G> {
    /// What the move gave up, if it was a mistake.
    pub fn fault(&self) -> Option<&'static str> {
        match (self.best.1, self.played.1) {
            (Value::Exact(best), Value::Exact(played)) if played.verdict() < best.verdict() => {
                Some(if best.verdict() == Verdict::Win {
                    "threw away a win"
                } else {
                    "threw away a draw"
                })
            }
            (Value::Estimate { points: best, .. }, Value::Estimate { points: played, .. }) => {
                is_mistake::<G>(played, best).then_some("looks like a mistake")
            }
            _ => None,
        }
    }

    /// One of this note's values, from -1 to 1 for the first side.
    pub fn height(&self, value: Value) -> f32 {
        self.position.turn().sign() as f32 * value.height::<G>()
    }

    /// The move and its value, and for a mistake the better move, as sentences.
    pub fn comment(&self) -> String {
        let told = |(mv, value): (G::Move, Value)| {
            format!("{} ({})", self.position.name_move(mv), value.label::<G>())
        };
        let mover = self.position.side_name(self.position.turn());
        match self.fault() {
            Some(fault) => {
                format!("{mover}'s {} {fault}. Better was {}.", told(self.played), told(self.best))
            }
            None => format!("{mover} played {}.", told(self.played)),
        }
    }
}

/// Judges each move, from the last to the first, until `limit` is stopped.
///
/// Going backward lets the solver reuse the endings that it has proved, and the engine see what
/// each move led to. Once several positions in a row are too hard for the solver, the earlier
/// ones are estimated without asking it again. O(p) searches for p plies, in the searches' space.
pub fn notes<G: Playable>(mut game: History<G>, limit: &Limit) -> impl Iterator<Item = Note<G>> {
    let (mut solver, mut judge) = (endings::solver(game.position()), Judge::new(limit));
    // In checkers a position can be hard to prove though the one before it is easy.
    let patience = if endings::board(game.position()).is_some() { 6 } else { 1 };
    let mut failures = 0;
    let note = move || {
        let mv = game.pop()?;
        let (ply, position) = (game.moves().len(), *game.position());
        // A record may play on past a draw that nobody claimed; judge that as a fresh position.
        let unclaimed = game.outcome().map(|_| History::new(position.restarted()));
        let game = unclaimed.as_ref().unwrap_or(&game);
        let proved = (failures < patience).then(|| proved(game, mv, &mut solver, limit)).flatten();
        failures = if proved.is_some() { 0 } else { failures + 1 };
        let [played, best] = proved.or_else(|| judge.compare(game, mv))?;
        judge.remember(position.turn(), best.1);
        Some(Note { ply, position, played, best })
    };
    std::iter::from_fn(note).take_while(|_| !limit.is_over())
}

/// The exact values of `mv` and of the best move, if they settle whether it was a mistake.
fn proved<G: Playable>(
    game: &History<G>,
    mv: G::Move,
    solver: &mut Solver<G>,
    limit: &Limit,
) -> Option<[(G::Move, Value); 2]> {
    let advice = advice::exact(game, solver, COACH_EFFORT / 3, limit);
    let (played, best) = (*advice.iter().find(|(other, _)| *other == mv)?, advice[0]);
    let (Value::Exact(got), Value::Exact(most)) = (played.1, best.1) else { return None };
    let is_whole = advice.len() == game.position().legal_moves().len();
    (is_whole || got.verdict() == Verdict::Win || got.verdict() < most.verdict())
        .then_some([played, best])
}
