//! The fixed-depth search that keeps its game tree. Start reading at `alpha_beta.rs`.

pub mod alpha_beta;
pub mod nodes;
pub mod window;
