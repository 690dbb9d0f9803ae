//! Evaluators, the explicit game tree, the engine, the solvers, players and matches. The only I/O is
//! that of the six-piece table, in a folder that the caller names.

pub mod computer;
pub mod engine;
pub mod eval;
mod ladder;
pub mod level;
pub mod limit;
pub mod matches;
pub mod score;
pub mod solver;
pub mod tree;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub use computer::{Basis, Computer};
pub use engine::Engine;
pub use engine::report::{Line, Report};
pub use eval::weights::Weights;
pub use eval::{Evaluate, Evaluator, estimate};
pub use level::Level;
pub use limit::{Limit, Meter, Searched, Stopped};
pub use matches::{Forfeit, Match, MatchGame, Player, Tally};
pub use score::{Bound, Score};
pub use solver::Solver;
pub use solver::endings::Tables;
pub use solver::endings::table::TableError;
pub use solver::exact::{Exact, Solvability, Unsolved, Verdict};
pub use tree::TreeSearch;
pub use tree::builder::MAX_TREE_NODES;
pub use tree::monte_carlo::{MonteCarlo, MonteCarloNode, Playout};
pub use tree::nodes::{Node, Tree, Window};

/// The generator behind every seeded choice. It gives the same numbers on every platform.
pub type Dice = Xoshiro256PlusPlus;

/// The dice of the `index`th of many things, such as games or plies, that share one seed.
pub fn dice(seed: u64, index: usize) -> Dice {
    Dice::seed_from_u64(Dice::seed_from_u64(seed).random::<u64>() ^ index as u64)
}

/// Puts `moves` in the order that `seed` gives, by Fisher and Yates: O(m) time and O(1) space.
pub fn shuffle<M>(moves: &mut [M], seed: u64) {
    moves.shuffle(&mut Dice::seed_from_u64(seed));
}
