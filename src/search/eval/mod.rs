//! What the searches know about each game: how to score a position and which moves look good.

mod checkers;
mod checkers_fast;
pub mod evaluate;
pub mod evaluator;
mod kalah;
pub mod tuning;
pub mod weights;
