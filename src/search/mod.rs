//! Evaluation, the explicit game tree, the engine and the solvers. No I/O.

pub mod engine;
pub mod eval;
pub mod limit;
pub mod score;
pub mod solver;
pub mod tree;
