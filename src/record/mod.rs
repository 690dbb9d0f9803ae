//! Games as PDN files, and the folder of saved games. docs/file-format.md describes the format.
//!
//! Reading goes from bytes (`file`) to tokens (`lexer`) to games as text (`split`, `movetext`) to
//! records (`grow`, `replay`), and `collection` ties those together.

pub mod cache;
pub mod collection;
pub mod file;
pub mod folder;
mod game_type;
mod grow;
mod lexer;
pub mod memory;
mod movetext;
pub mod pasted;
pub mod place;
pub mod query;
pub mod replay;
mod resolve;
pub mod result;
pub mod saver;
mod split;
mod tag_lexer;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
pub mod write;
mod write_moves;
