//! Judging the moves of a game after it was played.

use plyboard::{History, Limit, Solver, Verdict};

use super::advice::{self, COACH_EFFORT};
use super::games::Playable;
use super::value::Value;

/// The work spent on each move, in nodes.
const EFFORT: u64 = COACH_EFFORT / 3;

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
                // Once a game is far gone, losing a little more is no longer the mistake.
                let capped = |points: i32| points.clamp(-3 * G::MISTAKE, 3 * G::MISTAKE);
                (capped(best) - capped(played) >= G::MISTAKE).then_some("looks like a mistake")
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
/// Going backward lets the solver reuse the endings that it has proved, and once a position is
/// too hard for it, the earlier ones are estimated without asking it again.
pub fn notes<G: Playable>(mut game: History<G>, limit: &Limit) -> impl Iterator<Item = Note<G>> {
    let mut solver = Some(Solver::default());
    let judge = move || {
        let mv = game.pop()?;
        let position = *game.position();
        let exact =
            solver.as_mut().and_then(|solver| advice::exact(&position, solver, EFFORT, limit));
        let advice = exact.unwrap_or_else(|| {
            solver = None;
            // A record may play on past a draw that nobody claimed; judge that as a fresh position.
            let unclaimed = game.outcome().map(|_| History::new(position.restarted()));
            advice::estimated(unclaimed.as_ref().unwrap_or(&game), EFFORT, limit)
        });
        let played = *advice.iter().find(|(other, _)| *other == mv)?;
        Some(Note { ply: game.moves().len(), position, played, best: advice[0] })
    };
    std::iter::from_fn(judge).take_while(|_| !limit.is_over())
}
