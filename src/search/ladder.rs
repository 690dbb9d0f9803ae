//! The ladder of strengths.
//!
//! A rung is the engine held to a few plies. It always plays captures out, and misjudges a position
//! by less than half a piece, so it never simply gives one away. It loses to what lies deeper.

use rand::RngExt;

use crate::core::{History, mix};
use crate::search::engine::Engine;
use crate::search::engine::report::Report;
use crate::search::evaluate::Evaluate;
use crate::search::level::Level;
use crate::search::limit::Limit;
use crate::search::random::Rng;
use crate::search::score::Score;
use crate::search::tuning::{Rung, Tuning};

/// The nodes at which a rung stops, should a large game have that many.
const MOST_NODES: u64 = 3_000_000;

/// The search of the rung of this `strength`. It starts afresh at each move, and without endgame
/// tables, so that it depends only on the game and the `rng`. O(b^(d/2)) time for b moves and depth d, up
/// to [`MOST_NODES`], in the space of the engine's table.
pub fn search<G: Evaluate>(
    strength: u8,
    engine: &Engine<G>,
    game: &History<G>,
    rng: &mut Rng,
    limit: &Limit,
) -> Report<G::Move> {
    let index = usize::from(strength.clamp(1, Level::STRENGTHS)) - 1;
    let Rung { depth_tenths: tenths, most_error: blur } =
        G::tuning().ladder(game.position())[index];
    let seed = rng.random();
    let mut rung =
        Engine::default().with_seed(seed).with_max_depth((tenths + rng.random_range(0..10)) / 10);
    let error =
        move |position: &G| (mix(seed, position.key()) % (2 * blur as u64 + 1)) as i32 - blur;
    // Someone's own evaluation is theirs to judge, and so is left as it is.
    rung.evaluator = engine.evaluator.clone();
    if blur > 0 && rung.evaluator.is_none() {
        rung = rung
            .with_evaluator(move |position: &G| position.fast_evaluate() + Score(error(position)));
    }
    rung.search(game, &limit.part().at_most_nodes(MOST_NODES), |_| {})
}
