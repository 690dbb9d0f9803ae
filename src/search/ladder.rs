//! The ladder of strengths.
//!
//! A rung is the engine held to a few plies. It always plays captures out, and misjudges a position
//! by less than half a piece, so it never simply gives one away. It loses to what lies deeper.

use rand::RngExt;

use super::eval::tuning::fast_evaluate;
use crate::core::{BoardSize, Checkers, History, cast, mix};
use crate::search::{Dice, Engine, Evaluate, Level, Limit, Report, Score};

/// The nodes at which a rung stops, should a large game have that many.
const MOST_NODES: u64 = 3_000_000;

/// A rung's depth in tenths of a ply, and the most points by which it misjudges a position. At 23
/// it looks two plies ahead, and for three moves in ten a third. With 0 points it has the engine's
/// best evaluation, and otherwise the readable one.
type Rung = (u8, i32);

/// The rungs of each game, spaced by matches; see docs/measurements.md.
#[rustfmt::skip]
fn rungs<G: Evaluate>(position: &G) -> [Rung; Level::STRENGTHS as usize] {
    match cast::<_, Checkers>(position).map(|board| board.rules().size()) {
        Some(BoardSize::Four) => [(10, 45), (17, 10), (22, 10), (26, 10), (30, 10), (42, 10), (56, 10), (70, 10), (90, 4), (200, 0)],
        Some(BoardSize::Six) => [(10, 49), (13, 10), (20, 10), (27, 10), (36, 10), (48, 10), (63, 10), (80, 4), (108, 4), (200, 0)],
        Some(BoardSize::Eight) => [(10, 45), (16, 22), (21, 15), (10, 0), (19, 0), (28, 0), (41, 0), (59, 0), (86, 0), (132, 0)],
        None => [(20, 1), (34, 1), (56, 1), (78, 1), (98, 1), (117, 1), (135, 1), (159, 1), (183, 1), (210, 1)],
    }
}

/// Whether the top rung plays by the solver, as it does on 4x4.
pub fn ends_perfect<G: Evaluate>(position: &G) -> bool {
    cast::<_, Checkers>(position).is_some_and(|board| board.rules().size() == BoardSize::Four)
}

/// The search of the rung of this `strength`. It starts afresh at each move, and without endgame
/// tables, so that it depends only on the game and the `dice`. O(b^(d/2)) time for b moves and depth d, up
/// to [`MOST_NODES`], in the space of the engine's table.
pub fn search<G: Evaluate>(
    strength: u8,
    engine: &Engine<G>,
    game: &History<G>,
    dice: &mut Dice,
    limit: &Limit,
) -> Report<G::Move> {
    let index = usize::from(strength.clamp(1, Level::STRENGTHS)) - 1;
    let ((tenths, blur), seed) = (rungs(game.position())[index], dice.random());
    let mut rung =
        Engine::default().with_seed(seed).with_max_depth((tenths + dice.random_range(0..10)) / 10);
    let error =
        move |position: &G| (mix(seed, position.key()) % (2 * blur as u64 + 1)) as i32 - blur;
    // Someone's own evaluation is theirs to judge, and so is left as it is.
    rung.evaluator = engine.evaluator.clone();
    if blur > 0 && rung.evaluator.is_none() {
        rung = rung
            .with_evaluator(move |position: &G| fast_evaluate(position) + Score(error(position)));
    }
    rung.search(game, &limit.part().at_most_nodes(MOST_NODES), |_| {})
}
