//! What a search asks of a game beyond its rules: how to score a position, and which moves look
//! good.

use crate::core::{Game, Outcome};
use crate::search::score::Score;
use crate::search::tuning::{Tuning, Untuned};

/// One weight of a game's evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// What a caller calls it to change it, such as `king`.
    pub name: &'static str,
    /// The name of the term that it multiplies, such as `kings`.
    pub term: &'static str,
    /// Its value unless a caller changes it.
    pub usual: i32,
}

/// A game that can be searched: one whose positions can be scored without looking ahead.
///
/// Only [`evaluate`](Self::evaluate) has to be written.
pub trait Evaluate: Game {
    /// The score of this position as it stands, from the first side's view: the sum of its
    /// [`terms`](Self::terms).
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

    // The items below serve the built-in games. They are hidden from the API, and may change.

    /// The weights of the evaluation that a caller can change.
    #[doc(hidden)]
    const WEIGHTS: &'static [Weight] = &[];

    /// Whether a finished game is scored by the evaluation too, as a margin, and not as a win or a
    /// loss.
    #[doc(hidden)]
    const ENDS_BY_MARGIN: bool = false;

    /// The points of each term of the evaluation, given a value for each of
    /// [`WEIGHTS`](Self::WEIGHTS). A game without weights has its whole evaluation as its one term.
    #[doc(hidden)]
    fn weighted_terms(&self, _weights: &[i32]) -> impl IntoIterator<Item = i32> {
        [self.evaluate().points()]
    }

    /// The same score as [`evaluate`](Self::evaluate), by the fastest code that the game has for
    /// it.
    #[doc(hidden)]
    #[inline]
    fn fast_evaluate(&self) -> Score {
        self.evaluate()
    }

    /// What else the searches know about this game, to make them faster or their play more varied.
    #[doc(hidden)]
    #[inline]
    fn tuning() -> impl Tuning<Self> {
        Untuned
    }
}

/// Something that scores positions without looking ahead: a closure, or
/// [`Weights`](crate::Weights).
///
/// ```
/// use plyboard::{Checkers, History, Limit, Score, Side, TreeSearch};
///
/// let material = |position: &Checkers| {
///     let first = position.piece_count(Side::First) as i32;
///     let second = position.piece_count(Side::Second) as i32;
///     Score::new(100 * (first - second))
/// };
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
    /// Scores `position` by calling this function on it.
    #[inline]
    fn score(&self, position: &G) -> Score {
        self(position)
    }
}

/// The score that `evaluator` gives `position`, capped so that it cannot be mistaken for a forced
/// win, even once noise is added to it.
#[inline]
pub fn estimate<G: Evaluate>(evaluator: &(impl Evaluator<G> + ?Sized), position: &G) -> Score {
    let most = Score::DECIDED - G::tuning().most_noise();
    Score(evaluator.score(position).0.clamp(-most, most))
}
