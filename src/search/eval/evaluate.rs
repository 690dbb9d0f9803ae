//! What a game has to add to its rules to be searched.

use crate::core::game::{Game, Outcome};
use crate::search::score::Score;

/// A game that can be searched: one whose positions can be scored without looking ahead.
///
/// Only [`evaluate`](Self::evaluate) has to be written.
pub trait Evaluate: Game {
    /// The static score of the position: the sum of its [`terms`](Self::terms).
    fn evaluate(&self) -> Score;

    /// The named parts of the evaluation. Names and weights may change between releases.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        vec![("evaluation", self.evaluate())]
    }

    /// The score of this position, which ended the game `ply` plies from the root. By default a
    /// win scores by its distance, and a draw zero.
    #[inline]
    fn final_score(&self, outcome: Outcome, ply: usize) -> Score {
        match outcome {
            Outcome::Win(winner) => Score::win(winner, ply),
            Outcome::Draw => Score(0),
        }
    }

    /// The search depths of the levels `easy`, `medium` and `hard`.
    fn level_depths(&self) -> [u8; 3] {
        [2, 4, 6]
    }

    /// How early a search should try `mv`: more for a capture, say, and 0 for a quiet move.
    fn priority(&self, _mv: Self::Move) -> u16 {
        0
    }
}
