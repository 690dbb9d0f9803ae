//! Puzzles: positions in which the player has to find the right move.

pub mod book;
pub mod deck;
mod find;
mod hardness;
pub mod mistakes;
pub mod problem;
pub mod progress;
mod sample;
pub mod series;
mod shots;
mod solving;

pub use solving::Puzzles;
