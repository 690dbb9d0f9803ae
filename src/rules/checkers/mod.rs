//! Checkers as the program offers it, on three boards.

mod figures;
pub mod house;
mod offer;
mod picture;
mod playable;
mod rules_text;
mod set_ups;
mod setup;

pub use picture::letter;
