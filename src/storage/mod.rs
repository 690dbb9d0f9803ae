//! What is on disk: saved games, progress with puzzles, the last choices and the table cache.
//!
//! Every write goes through `locked_path.rs`, which is the file to read first.

pub mod backup;
pub mod cache;
pub mod choices;
pub mod contacts;
mod draft;
pub mod drills;
pub mod file;
pub mod folder;
mod json_file;
pub mod lessons;
pub mod locked_path;
pub mod names;
pub mod opened;
mod ownership;
pub mod paths;
pub mod player;
pub mod progress;
pub mod saver;
pub mod typed_name;
