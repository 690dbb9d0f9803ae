//! Checkers on 4x4, 6x6 and 8x8 boards. The size and the rule options are data.

pub mod board;
mod generate;
mod generate_fast;
mod house;
pub mod moves;
mod notation;
pub mod position;
mod refusal;
pub mod rules;
mod setup;
#[cfg(test)]
pub mod tests;
pub mod variant;
