//! One game: its record, the line that was played, the commands, and the controller that owns it.

pub mod annotation;
pub mod clock;
pub mod command;
pub mod contest;
pub mod controller;
pub mod draw;
pub mod editing;
pub mod facts;
pub mod narration;
pub mod rating;
pub mod record;
pub mod result_text;
pub mod results;
pub mod scoresheet;
pub mod session;
pub mod settings;
pub mod store;
pub mod study;
pub mod tags;
#[cfg(test)]
pub mod tests;
pub mod timing;
pub mod words;
