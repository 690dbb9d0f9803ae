//! Games as PDN files, and the folder of saved games. docs/file-format.md describes the format.
//!
//! Reading goes from bytes (`file`) to tokens (`lexer`) to games as text (`split`, `movetext`) to
//! records (`grow`, `replay`), and `collection` ties those together.

pub mod collection;
mod game_type;
mod grow;
mod lexer;
mod movetext;
pub mod pasted;
pub mod query;
pub mod replay;
mod resolve;
pub mod result;
mod split;
mod tag_lexer;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
pub mod write;
mod write_moves;
