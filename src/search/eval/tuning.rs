//! What the searches know about the built-in games beyond [`Evaluate`], chosen by a game's type.
//! Any other game gets an answer that is right, if slower.

use std::any::{Any, TypeId};

use super::weights::Weight;
use super::{checkers, checkers_fast, kalah};
use crate::core::{
    BoardSize, Captures, Checkers, CheckersMove, Game, Hole, Kalah, NO_PROGRESS_PLIES, cast, mix,
};
use crate::search::{Evaluate, Score};

/// The number of different [`slot`]s.
pub const SLOTS: usize = 1024;

/// Whether the game `G` is `Other`.
#[inline(always)]
pub fn is_game<G: Game, Other: Game>() -> bool {
    TypeId::of::<G>() == TypeId::of::<Other>()
}

/// The most that seeded noise adds to or takes from a leaf. In checkers, two leaves' noise differs
/// by far less than a king is worth over a man.
#[inline]
pub fn most_noise<G: Game>() -> i32 {
    if is_game::<G, Checkers>() { 4 } else { 0 }
}

/// The weights that [`weigh`] takes.
pub fn usual_weights<G: Game>() -> &'static [Weight] {
    if is_game::<G, Checkers>() {
        &checkers::WEIGHTS
    } else if is_game::<G, Kalah>() {
        &kalah::WEIGHTS
    } else {
        &[]
    }
}

/// Reports the name and the points of each `term` of the evaluation under `weights`.
pub fn weigh<G: Evaluate>(position: &G, weights: &[i32], mut term: impl FnMut(&'static str, i32)) {
    let points: &[i32] = match (cast::<_, Checkers>(position), cast(position)) {
        (Some(board), _) => match board.rules().size() {
            BoardSize::Four => &checkers::plain_terms(board, weights),
            _ => &checkers_fast::fast_terms(board, std::array::from_fn(|index| weights[index])),
        },
        (_, Some(board)) => &kalah::terms(board, weights),
        _ => return term("evaluation", position.evaluate().0),
    };
    usual_weights::<G>().iter().zip(points).for_each(|(&(_, name, _), &points)| term(name, points));
}

/// The game's own evaluation, by the fastest code that there is for it.
#[inline]
pub fn fast_evaluate<G: Evaluate>(position: &G) -> Score {
    let usual = checkers::WEIGHTS.map(|(.., value)| value);
    match cast(position) {
        Some(position) => Score(checkers_fast::fast_terms(position, usual).iter().sum()),
        None => position.evaluate(),
    }
}

/// A small number that stands for `mv` in the engine's tables: a checkers move's two ends, or
/// Kalah's side and hole. Other moves need not be hashable, so their place among the m legal moves
/// is found by a scan: O(m) time and space.
#[inline]
pub fn slot<G: Game>(position: &G, mv: G::Move) -> usize {
    if let Some(mv) = cast::<_, CheckersMove>(&mv) {
        32 * usize::from(mv.from().0 / 2) + usize::from(mv.to().0 / 2)
    } else if let Some(hole) = cast::<_, Hole>(&mv) {
        8 * position.turn() as usize + usize::from(hole.0)
    } else {
        position.legal_moves().iter().position(|&other| other == mv).unwrap_or(0) % SLOTS
    }
}

/// The key for a transposition table. In checkers it adds the plies left before a draw by count,
/// wherever a search could reach that draw.
#[inline]
pub fn table_key<G: Game>(position: &G) -> u64 {
    const FAR_OFF: usize = 30;
    let Some(board) = cast::<_, Checkers>(position) else { return position.key() };
    let until_stale = NO_PROGRESS_PLIES.saturating_sub(board.quiet_plies()).min(FAR_OFF);
    match (board.plies_left(), until_stale) {
        (None, FAR_OFF) => board.key(),
        (left, _) => mix(board.key(), u64::from(left.unwrap_or(0)) << 8 | until_stale as u64),
    }
}

/// Appends the checkers jumps to play out before `position` is evaluated, and says whether the
/// mover has to make one.
#[inline]
#[expect(clippy::ptr_arg, reason = "it is cast, and then grows")]
pub fn add_pending<G: Game>(position: &G, moves: &mut Vec<G::Move>) -> bool {
    let both = cast::<_, Checkers>(position).zip(<dyn Any>::downcast_mut(moves));
    both.is_some_and(|(board, moves)| {
        board.add_jumps(moves) && board.rules().captures() == Captures::Forced
    })
}
