//! Every judgement of a move: hints, the coach, the review and the engine's lines.

pub mod advice;
pub mod endings;
mod judge;
pub mod lines;
pub mod review;
pub mod thought;
pub mod value;
