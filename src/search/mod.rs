//! Evaluation, the explicit game tree, the timed search and the solvers. No I/O.

pub mod eval;
pub mod limit;
pub mod score;
pub mod solver;
pub mod timed;
pub mod tree;
