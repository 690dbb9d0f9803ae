//! Evaluators, the explicit game tree, the engine, the solvers, players and matches. No I/O.

pub mod computer;
mod dice;
pub mod engine;
pub mod eval;
pub mod level;
pub mod limit;
pub mod matches;
pub mod player;
pub mod score;
pub mod solver;
pub mod tree;
