//! A search tree as it is taught, for both front ends: drawn, stepped through, explained and quizzed.

pub mod explain;
pub mod labels;
pub mod layout;
pub mod parse;
pub mod picture;
pub mod quiz;
pub mod typed;
pub mod variants;
pub mod walk;
