//! The fixed-depth search that keeps its game tree. Start reading at `alpha_beta.rs`.

mod alpha_beta;
pub mod builder;
pub mod nodes;
mod order;
mod run;
pub mod settings;
pub mod window;
