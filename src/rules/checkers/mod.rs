//! Checkers as the program offers it, on three boards.

mod figures;
mod offer;
mod picture;
mod playable;
mod set_ups;
mod setup;

pub use picture::letter;
