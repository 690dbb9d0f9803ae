//! PDN text to and from a game. It knows nothing of files. docs/file-format.md describes the format.
//!
//! Reading goes from bytes (`encoding`) to tokens (`lexer`) to games as text (`split`, `movetext`) to
//! records (`grow`, `replay`), and `collection` ties those together.

pub mod collection;
pub mod encoding;
mod game_type;
mod grow;
mod lexer;
mod movetext;
pub mod openings;
pub mod pasted;
pub mod query;
pub mod replay;
mod resolve;
mod split;
mod tag_lexer;
mod tags;
#[cfg(test)]
mod tests;
pub mod write;
