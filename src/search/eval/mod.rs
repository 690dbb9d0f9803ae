//! What the searches know about each game: how to score a position and which moves look good.

mod checkers;
mod kalah;

use super::score::Score;
use super::solver::Solvable;
use crate::core::game::{Game, Outcome};

/// A game that can be searched: one whose positions can be scored without looking ahead.
///
/// Its other supertraits are private to this crate, and their methods are not part of the API.
pub trait Evaluate: Game + Heuristics + Solvable {
    /// The static score of the position: the sum of its [`terms`](Self::terms).
    fn evaluate(&self) -> Score;

    /// The named parts of the evaluation. Names and weights may change between releases.
    fn terms(&self) -> Vec<(&'static str, Score)>;
}

/// The knowledge that only this crate's searches use.
pub trait Heuristics: Game {
    /// The most that seeded noise adds to or takes from a leaf.
    const NOISE: i32;

    /// How far a ply can be expected to move the score of a quiet position, if that is predictable.
    const QUIET_SWING: Option<i32>;

    /// The number of different [`slot`](Self::slot)s, at most 1,024.
    const SLOTS: usize;

    /// The score of this position, which ended the game `ply` plies from the root.
    fn final_score(&self, outcome: Outcome, ply: usize) -> Score;

    /// How good `mv` looks without searching it; 0 for a quiet move.
    fn promise(&self, mv: Self::Move) -> i32;

    /// A small number that stands for `mv` in the timed search's tables.
    fn slot(&self, mv: Self::Move) -> usize;

    /// The key for a transposition table: it also covers the counts that change the value.
    fn table_key(&self) -> u64 {
        self.key()
    }

    /// Appends the captures to play out before the position is evaluated, and says whether the
    /// mover has to make one.
    fn add_pending(&self, _moves: &mut Vec<Self::Move>) -> bool {
        false
    }
}
