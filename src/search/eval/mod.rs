//! What the searches know about each game: how to score a position and which moves look good.

mod checkers;
mod checkers_fast;
mod kalah;
pub mod tuning;
pub mod weights;

use crate::core::{Game, Outcome};
use crate::search::Score;
use tuning::most_noise;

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

/// Something that scores positions without looking ahead: a closure, or [`Weights`](crate::Weights).
///
/// ```
/// use plyboard::{Checkers, History, Limit, Score, Side, TreeSearch};
///
/// let pieces = |position: &Checkers, side| position.piece_count(side) as i32;
/// let material = |p: &Checkers| Score::new(100 * (pieces(p, Side::First) - pieces(p, Side::Second)));
/// let game = History::new(Checkers::default());
/// let tree = TreeSearch::new(3).deepen_with(&material, &game, &Limit::default());
/// assert_eq!(tree.score(), Score::new(0));
/// ```
pub trait Evaluator<G: Evaluate> {
    /// The worth of `position` to the first mover. A search counts at most about 29,000 either
    /// way, so that no estimate passes for a forced win.
    fn score(&self, position: &G) -> Score;

    /// The score of a position that ended the game `ply` plies from the root; by default the game's
    /// own.
    #[inline]
    fn final_score(&self, position: &G, outcome: Outcome, ply: usize) -> Score {
        position.final_score(outcome, ply)
    }
}

impl<G: Evaluate, F: Fn(&G) -> Score> Evaluator<G> for F {
    /// Calls the function.
    #[inline]
    fn score(&self, position: &G) -> Score {
        self(position)
    }
}

/// The evaluator's score, kept clear of the forced wins even once noise is added.
#[inline]
pub fn estimate<G: Evaluate>(evaluator: &(impl Evaluator<G> + ?Sized), position: &G) -> Score {
    let most = Score::DECIDED - most_noise::<G>();
    Score(evaluator.score(position).0.clamp(-most, most))
}
