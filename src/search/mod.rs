//! Evaluators, the explicit game tree, the engine, the solvers, players and matches. The only I/O is
//! that of the six-piece table, in a folder that the caller names.

pub mod computer;
pub mod engine;
pub mod eval;
pub mod evaluate;
mod ladder;
pub mod level;
pub mod limit;
pub mod matches;
mod random;
pub mod score;
pub mod solver;
pub mod tree;
mod tuning;
