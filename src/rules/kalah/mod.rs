//! Kalah as the program offers it.

mod beans;
mod figures;
mod offer;
mod picture;
mod playable;
mod setup;
