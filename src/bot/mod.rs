//! A bot is another program that plays. It reads a line of JSON, and answers with a move.
//! docs/bots.md describes the protocol.
//!
//! Start with `player.rs`, which asks a bot for a move and decides when it forfeits.

pub mod command;
mod crashes;
mod error;
mod keeper;
mod pipes;
mod player;
mod process;
pub mod request;
mod running;
mod wait;

pub use error::BotError;
pub use player::Bot;
pub use running::RunningBot;
