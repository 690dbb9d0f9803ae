//! What is on disk: saved games, progress with puzzles, the last choices and the table cache.

pub mod cache;
pub mod choices;
pub mod file;
pub mod folder;
mod json_file;
pub mod locked_path;
pub mod opened;
pub mod progress;
pub mod saver;
