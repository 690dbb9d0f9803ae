//! A search tree as it is taught, for both front ends: drawn, stepped through, explained and quizzed.

pub mod accuracy;
pub mod explain;
pub mod grading;
pub mod labels;
pub mod layout;
pub mod mistakes;
pub mod parse;
pub mod picture;
pub mod playouts;
pub mod quiz;
pub mod random;
pub mod roster;
pub mod sheets;
pub mod typed;
pub mod variants;
pub mod walk;
