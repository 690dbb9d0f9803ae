//! The searches that keep their game tree. Start reading at `alpha_beta.rs`.

mod alpha_beta;
pub mod builder;
pub mod monte_carlo;
pub mod nodes;
mod order;
mod run;
pub mod settings;
mod text;
pub mod window;
