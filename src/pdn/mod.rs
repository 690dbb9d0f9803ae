//! PDN text to and from a game. PDN is Portable Draughts Notation, the text format in which checkers
//! programs exchange games. Nothing here opens a file. docs/file-format.md describes the format.
//!
//! Reading takes these steps, which `collection` ties together:
//!
//! 1. `encoding` turns bytes into text.
//! 2. `lexer` cuts the text into tokens, such as tags, moves and comments.
//! 3. `split` groups the tokens into games, and `movetext` collects the moves of each as text.
//! 4. `resolve` finds the legal move that each of those stands for.
//! 5. `grow` builds the tree of moves and notes, and `replay` makes a game of it.
//!
//! `write` goes the other way, and `export` adapts what it writes for other programs.

pub mod collection;
pub mod encoding;
pub mod export;
pub mod find;
mod game_type;
mod grow;
mod headings;
mod lexer;
mod move_lexer;
mod movetext;
pub mod openings;
pub mod pasted;
pub mod replay;
mod resolve;
mod split;
mod tag_lexer;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod token_stream;
pub mod write;
