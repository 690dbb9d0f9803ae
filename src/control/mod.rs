//! The way of a word, from the prompt to the game and back.
//!
//! ```text
//! text ─ parse ─▶ Command ─ permit ─▶ its handler ─▶ Vec<Event> ─▶ a front end shows them
//!                              └─▶ Refusal
//! ```
//!
//! `apply.rs` leads a line along that way, and is the file to read first.

mod apply;
pub mod command;
mod commit;
pub mod controller;
pub mod event;
mod exercise;
pub mod friend;
mod handlers;
mod heading;
pub mod mode;
pub mod parse;
pub mod permit;
pub mod question;
mod slips;
mod state;
#[cfg(test)]
pub mod tests;
pub mod ways_on;
pub mod word;
mod work;

pub use work::Judged;
