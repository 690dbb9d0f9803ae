//! Finding games in one collection or several.
//!
//! A [`Selection`] is the games that fit a [`Filter`]. Each part of a filter has a file of its own.
//! `twin.rs` finds a game that is in a collection already.

mod numbers;
mod position;
mod selection;
mod twin;
mod words;

pub use numbers::Numbers;
pub use position::SoughtPosition;
pub use selection::{Filter, Hit, Selection};
pub use twin::find_twin;
pub use words::{Searchable, Words};
