//! An evaluation as a value, to hand to a search.

use super::evaluate::Evaluate;
use crate::core::game::Outcome;
use crate::search::eval::tuning::most_noise;
use crate::search::score::Score;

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

    /// The score of a position that ended the game `ply` plies from the root; by default the game's own.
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
