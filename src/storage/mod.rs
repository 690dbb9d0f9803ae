//! What is on disk: saved games, progress with puzzles, the last choices and the table cache.

pub mod cache;
pub mod file;
pub mod folder;
pub mod memory;
pub mod place;
pub mod saver;
