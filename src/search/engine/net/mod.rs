//! The trained evaluation of 8x8 checkers: a small neural net on top of the count of material.
//!
//! A net is layers of *units*. Each unit adds up the numbers of the layer before, each times a
//! *weight*, adds a constant called its *bias*, and is then *clipped* to lie between 0 and 1.
//! Training chose the weights; docs/engine.md says how.
//!
//! A position goes through these files in order: `inputs.rs` turns it into inputs, `scorer.rs` adds
//! up the first layer, `vectors.rs` takes that to the second, and `head.rs` finishes the score.
//!
//! Keeping the first layer's sums from one position to the next, in integers, is Yu Nasu's idea
//! of an efficiently updatable net (NNUE).

#[cfg(target_arch = "x86_64")]
mod avx2;
mod head;
mod inputs;
pub mod network;
mod pieces;
mod scorer;
mod shape;
mod trainer;
mod vectors;
