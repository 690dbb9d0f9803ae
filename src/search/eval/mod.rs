//! The evaluation of each built-in game, and the weights that a caller can change in it.

mod checkers;
mod checkers_fast;
mod checkers_house;
mod checkers_tuning;
mod kalah;
#[cfg(test)]
mod tests;
pub mod weights;
