//! The order in which the tree search tries moves.

use std::cmp::Reverse;

use super::settings::TreeSearch;
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::random::shuffle;
use crate::search::tuning::Tuning;

/// The legal moves, `ply` plies below the root, in the order to try them.
///
/// Alpha-beta prunes most when the best move comes first. The first of equally good moves is the
/// one played, so a seed varies the game by deciding between root moves that look nearly alike.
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
    // Just above the leaves, evaluating each move would be the whole search.
    let mut evaluates = ply + 1 < usize::from(settings.depth());
    let mut noise_weight = 0;
    if let (0, Some(seed)) = (ply, settings.seed) {
        shuffle(&mut moves, seed);
        // Root moves that transpose score alike, so without noise the same one is always played.
        noise_weight = 2;
        // A game that has no noise keeps its ties instead, for the shuffle to decide.
        evaluates &= G::tuning().most_noise() > 0;
    }
    sort_best_first(position, &mut moves, |mv| {
        if !evaluates {
            return 0;
        }
        let next = position.play(mv);
        estimate(evaluator, &next).points() + noise_weight * settings.noise(&next).points()
    });
    moves
}

/// Sorts captures, crownings and extra moves first, and moves that rank alike by how good for the
/// mover their `score` is.
///
/// The standard stable sort keeps ties in order, so a search is repeatable, and it is told to score
/// each move only once: O(m log m) time and O(m) space for m moves.
fn sort_best_first<G: Evaluate>(
    position: &G,
    moves: &mut [G::Move],
    score: impl Fn(G::Move) -> i32,
) {
    let sign = position.turn().sign();
    moves.sort_by_cached_key(|&mv| Reverse((position.priority(mv), sign * score(mv))));
}
