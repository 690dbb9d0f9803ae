//! A tree drawn top-down in text, as in a textbook.
//!
//! Each node has a [`Figure`], which is the room that it needs, and a [`Look`], which is what it
//! shows just now. A [`Picture`] places the figures, and turns the looks into [`Stroke`]s to print.
//! The places depend only on the figures, so nothing moves while a search is stepped through.

mod drawing;
mod figure;
mod layout;
mod look;
mod stroke;

pub use drawing::Picture;
pub use figure::{Figure, figures};
pub use look::{Look, Tone};
pub use stroke::{Part, Stroke};
