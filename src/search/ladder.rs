//! The ladder of strengths: ten levels, called rungs, that climb in even steps.
//!
//! A rung is the engine held to a few plies, with a small random error in its scores. The error is
//! less than half a piece, and the engine always plays captures out. So a rung never gives a piece
//! away for nothing, but it misses long combinations.
//!
//! A game that is solved at once has another kind of rung, which is in `slips.rs`.

use rand::RngExt;

use crate::core::History;
use crate::search::engine::Engine;
use crate::search::engine::report::Report;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Limit;
use crate::search::random::{Rng, noise};
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// The most nodes that a rung searches for one move, however large the game is.
const MOST_NODES: u64 = 3_000_000;

/// Searches the game's position as the rung at `index` does, where the weakest is 0. Of `engine`, it
/// takes only the evaluator.
///
/// Each move gets a new engine without endgame tables, so the answer depends only on the game and
/// `rng`. That takes about O(b^(d/2)) time for b moves and depth d, up to [`MOST_NODES`], and the
/// space of the engine's table.
pub fn search<G: Evaluate>(
    index: usize,
    engine: &Engine<G>,
    game: &History<G>,
    rng: &mut Rng,
    limit: &Limit,
) -> Report<G::Move> {
    let rung = G::tuning().ladder(game.position())[index];
    let seed = rng.random();
    // Adding 0 to 9 tenths and rounding down makes a depth of 2.3 into 3 for three moves in ten.
    let depth = (rung.depth_tenths + rng.random_range(0..10)) / 10;

    let mut weakened = Engine::default().with_seed(seed).with_max_depth(depth);
    if engine.evaluator.is_some() {
        // A caller who brings an evaluation wants to see how it plays, so no error is added to it.
        weakened.evaluator = engine.evaluator.clone();
    } else if rung.most_error > 0 {
        weakened = weakened.with_evaluator(move |position: &G| {
            position.fast_evaluate() + Score(noise(seed, position, rung.most_error))
        });
    }
    weakened.search(game, &limit.part().at_most_nodes(MOST_NODES), |_| {})
}
