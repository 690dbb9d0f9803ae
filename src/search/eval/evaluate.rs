//! What a game has to add to its rules to be searched.

use crate::core::game::{Game, Outcome};
use crate::search::score::Score;

/// A game that can be searched: one whose positions can be scored without looking ahead.
///
/// Only [`evaluate`](Self::evaluate) has to be written. Items that these docs leave out tune this
/// crate's own games, and are not part of the API.
pub trait Evaluate: Game {
    /// The name and the usual value of each weight that `weigh` takes.
    #[doc(hidden)]
    const WEIGHTS: &'static [(&'static str, i32)] = &[];

    /// Whether a finished game scores its evaluation, as a margin of points.
    #[doc(hidden)]
    const ENDS_ON_MARGIN: bool = false;

    /// The most that seeded noise adds to or takes from a leaf.
    #[doc(hidden)]
    const NOISE: i32 = 0;

    /// How far a ply can be expected to move the score of a quiet position, if that is predictable.
    #[doc(hidden)]
    const QUIET_SWING: Option<i32> = None;

    /// The number of different `slot`s, at most 1,024.
    #[doc(hidden)]
    const SLOTS: usize = 1024;

    /// The static score of the position: the sum of its [`terms`](Self::terms).
    fn evaluate(&self) -> Score;

    /// The named parts of the evaluation. Names and weights may change between releases.
    fn terms(&self) -> Vec<(&'static str, Score)> {
        let usual: Vec<_> = Self::WEIGHTS.iter().map(|&(_, value)| value).collect();
        let mut terms = Vec::new();
        self.weigh(&usual, |name, points| terms.push((name, Score::new(points))));
        terms
    }

    /// Reports each `term` of the evaluation under `weights`, which are in the order of `WEIGHTS`.
    #[doc(hidden)]
    fn weigh(&self, _weights: &[i32], mut term: impl FnMut(&'static str, i32)) {
        term("evaluation", self.evaluate().0);
    }

    /// The score of this position, which ended the game `ply` plies from the root. By default a
    /// win scores by its distance, and a draw zero.
    #[inline]
    fn final_score(&self, outcome: Outcome, ply: usize) -> Score {
        match outcome {
            _ if Self::ENDS_ON_MARGIN => self.evaluate(),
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

    /// A small number that stands for `mv` in the engine's tables. The default scans the m
    /// moves for its place, as a move need not be hashable: O(m) time and space.
    #[doc(hidden)]
    fn slot(&self, mv: Self::Move) -> usize {
        self.legal_moves().iter().position(|&other| other == mv).unwrap_or(0) % Self::SLOTS
    }

    /// The key for a transposition table: it also covers the counts that change the value.
    #[doc(hidden)]
    fn table_key(&self) -> u64 {
        self.key()
    }

    /// Appends the captures to play out before the position is evaluated, and says whether the
    /// mover has to make one.
    #[doc(hidden)]
    fn add_pending(&self, _moves: &mut Vec<Self::Move>) -> bool {
        false
    }
}
