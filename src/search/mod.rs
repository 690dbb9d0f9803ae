//! Everything that chooses a move: evaluations, the tree searches, the engine, the solvers, players
//! and matches.
//!
//! Start with `tree`, whose searches are written to be read. `engine` and `solver` are tuned for
//! strength. The only I/O is that of the six-piece endgame table, in a folder that the caller
//! names.

pub mod book;
mod claims;
pub mod computer;
pub mod engine;
pub mod eval;
pub mod evaluate;
mod exchange;
mod expert;
mod ladder;
pub mod level;
pub mod limit;
pub mod matches;
mod random;
pub mod score;
mod slips;
pub mod solver;
mod sound;
mod team;
pub mod tree;
mod tuning;
