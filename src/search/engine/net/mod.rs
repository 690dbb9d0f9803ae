//! The trained evaluation of 8x8 checkers: a small net on top of the count of material.
//!
//! Keeping the first layer's sums from one position to the next, in integers, is Yu Nasu's idea
//! of an efficiently updatable net. docs/engine.md says how the weights are made.

mod head;
mod inputs;
pub mod network;
mod scorer;
mod shape;
mod trainer;
mod vectors;
