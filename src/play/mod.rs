//! A game in progress, for both front ends: turns, undo, levels, advice, review and puzzles.

pub mod advice;
pub mod games;
pub mod puzzle;
pub mod review;
pub mod session;
pub mod thought;
pub mod turns;
pub mod value;
