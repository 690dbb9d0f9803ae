//! Everything that judges a move: hints, the coach, the review of a game, and the engine's best lines.
//!
//! A value comes from one of two places. The solver *proves* it by following every line to the end
//! of the game. Where that would take too long, the engine *estimates* it by a search.

pub mod analyst;
pub mod book;
pub mod certainty;
pub mod endings;
pub mod judgement;
pub mod review;
#[cfg(test)]
mod tests;
pub mod thought;
pub mod value;
