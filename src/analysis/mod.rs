//! Every judgement of a move: hints, the coach, the review, refutations and the engine's lines.

pub mod analyst;
pub mod endings;
pub mod judgement;
pub mod review;
pub mod thought;
pub mod value;
