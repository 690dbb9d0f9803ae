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
/// repeatable: O(m log m) time and O(m) space for m moves. At the root a seed decides between moves
/// that look nearly alike, which varies the game, as the first of equally good moves is played.
pub fn moves_in_order<G: Evaluate>(
    position: &G,
    ply: usize,
    settings: TreeSearch,
    evaluator: &(impl Evaluator<G> + ?Sized),
) -> Vec<G::Move> {
    let mut moves = position.legal_moves();
    if settings.ordering() {
        let seed = settings.seed.filter(|_| ply == 0);
        if let Some(seed) = seed {
            moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        // Just above the leaves, a glance at each move would be the whole search.
        let is_deep = ply + 1 < usize::from(settings.depth());
        // A game whose leaves get no noise has only those ties to vary it, so it keeps more of them.
        let glances = is_deep && (seed.is_none() || G::NOISE > 0);
        let glance = |mv| {
            let next = position.play(mv);
            // Root moves that transpose score alike, so without this the same one is always played.
            let noise = seed.map_or(0, |_| 2 * settings.noise(&next).0);
            position.turn().sign() * (estimate(evaluator, &next).0 + noise)
        };
        moves.sort_by_cached_key(|&mv| {
            Reverse((position.priority(mv), glances.then(|| glance(mv))))
        });
    }
    moves
}
