//! The order in which the tree search tries moves.
//!
//! The order never changes the value that alpha-beta finds, but it prunes most when the best move
//! comes first. Nobody knows the best move before the search, so we guess:
//!
//! 1. Moves with a high *priority* go first. Captures, crownings and extra moves have one.
//! 2. Among moves of equal priority, the one that scores best for the mover goes first.
//!
//! The order has a second use. Of several equally good moves at the root, the computer plays the
//! first. So when a search has a random seed, we disturb the order at the root a little, and the
//! games differ.

use std::cmp::Reverse;

use super::settings::TreeSearch;
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::random::shuffle;
use crate::search::tuning::Tuning;

/// How many times the noise of a leaf is added to the score of a move at the root, for sorting.
const ROOT_NOISE_FACTOR: i32 = 2;

/// The legal moves of `position`, in the order to try them. It is `ply` moves below the root of the
/// search.
///
/// One stable sort gives the order, so a search is repeatable: O(m log m) time and O(m) space for m
/// moves.
pub fn moves_in_order<G: Evaluate>(
    position: &G,
    ply: usize,
    settings: TreeSearch,
    evaluator: &(impl Evaluator<G> + ?Sized),
) -> Vec<G::Move> {
    let mut moves = position.legal_moves();
    if !settings.ordering() {
        return moves;
    }
    if ply == 0
        && let Some(seed) = settings.seed
    {
        vary_root_order(position, &mut moves, seed, settings, evaluator);
    } else if leads_to_leaves(ply, settings) {
        sort_by_priority(position, &mut moves);
    } else {
        sort_by_priority_and_score(position, &mut moves, |next| estimate(evaluator, next).points());
    }
    moves
}

/// Whether the moves made `ply` moves below the root are the last of the search.
///
/// Those are not sorted by score, as scoring them all is the very work that pruning is meant to
/// save.
fn leads_to_leaves(ply: usize, settings: TreeSearch) -> bool {
    ply + 1 >= usize::from(settings.depth())
}

/// Sorts the `moves` at the root with the likeliest first, but lets `seed` decide between those
/// that look alike.
///
/// A shuffle and then a stable sort leave equal moves in a random order: O(m log m) time and O(m)
/// space for m moves.
fn vary_root_order<G: Evaluate>(
    position: &G,
    moves: &mut [G::Move],
    seed: u64,
    settings: TreeSearch,
    evaluator: &(impl Evaluator<G> + ?Sized),
) {
    shuffle(moves, seed);

    // Checkers adds *noise*, a few random points, to each score, so that moves that look nearly
    // alike change places too. Kalah has no noise. It leaves the scores out, so that there are more
    // ties for the shuffle.
    let has_noise = G::tuning().most_noise() > 0;
    if has_noise && !leads_to_leaves(0, settings) {
        sort_by_priority_and_score(position, moves, |next| {
            let noise = ROOT_NOISE_FACTOR * settings.noise(next).points();
            estimate(evaluator, next).points() + noise
        });
    } else {
        sort_by_priority(position, moves);
    }
}

/// Sorts `moves` so that those with the highest priority come first.
///
/// The standard stable sort keeps equal moves in their order, so a search is repeatable: O(m log m)
/// time and O(m) space for m moves.
fn sort_by_priority<G: Evaluate>(position: &G, moves: &mut [G::Move]) {
    moves.sort_by_cached_key(|&mv| Reverse(position.priority(mv)));
}

/// Sorts `moves` by priority, and those of equal priority by the `score` of the position that each
/// leads to, the best for the mover first.
///
/// The standard stable sort keeps equal moves in their order, and its cached form scores each move
/// only once: O(m log m) time and O(m) space for m moves.
fn sort_by_priority_and_score<G: Evaluate>(
    position: &G,
    moves: &mut [G::Move],
    score: impl Fn(&G) -> i32,
) {
    moves.sort_by_cached_key(|&mv| {
        // A score is from the first side's view. The sign is -1 for the second side, which likes
        // low scores.
        let score_for_mover = position.turn().sign() * score(&position.play(mv));
        // Pairs compare by their first part and then their second. `Reverse` puts the greatest
        // first.
        Reverse((position.priority(mv), score_for_mover))
    });
}
