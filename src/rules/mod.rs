//! The games on offer: their rule options, their words, their set-ups, ballots and diagrams.
//!
//! Each game has a folder here, and one line in the list at the end of `any.rs`. In its folder it
//! implements three traits:
//!
//! - `Offered` (`offer.rs`) gives its names, its boards and its rule options.
//! - `Playable` (`playable.rs`) puts its positions and moves into words.
//! - `Editable` (`setup.rs`) lets a position be set up by hand.
//!
//! The rest of the program asks those traits, and so works for every game in the list.

pub mod any;
pub mod ballots;
pub mod catalog;
pub mod diagram;
pub mod figure;
pub mod offer;
pub mod options;
mod playable;
pub mod setup;
mod svg;

pub mod checkers;
mod kalah;

pub use playable::{BLACK_FIRST, Playable, WHITE_FIRST};
