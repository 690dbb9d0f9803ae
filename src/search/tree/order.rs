//! The order in which the tree search tries moves.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};

use super::settings::TreeSearch;
use crate::search::eval::evaluate::Evaluate;
use crate::search::eval::evaluator::{Evaluator, estimate};

/// The legal moves, `ply` plies below the root, in the order to try them: captures, crownings and
/// extra moves first, and then by how the position looks after each.
///
/// Alpha-beta prunes most when the best move comes first. The sort is stable, so a search is
/// repeatable: O(m log m) time and O(m) space for m moves. The first of equally good root moves is
/// the one played, so a seeded search shuffles those, and never has to mistake a bound for a tie.
pub fn moves_in_order<G: Evaluate>(
    position: &G,
    ply: usize,
    settings: TreeSearch,
    evaluator: &(impl Evaluator<G> + ?Sized),
) -> Vec<G::Move> {
    let mut moves = position.legal_moves();
    if let (0, Some(seed)) = (ply, settings.seed) {
        moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    } else if settings.ordering() {
        // Just above the leaves, a glance at each move would be the whole search.
        let is_deep = ply + 1 < usize::from(settings.depth());
        let glance = |mv| position.turn().sign() * estimate(evaluator, &position.play(mv)).0;
        moves.sort_by_cached_key(|&mv| {
            Reverse((position.priority(mv), is_deep.then(|| glance(mv))))
        });
    }
    moves
}
