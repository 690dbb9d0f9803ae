//! Game search as it is taught, for both front ends: trees that are drawn, stepped through,
//! explained and quizzed, and the homework that goes with them.

pub mod accuracy;
pub mod explain;
pub mod flawed_search;
pub mod grading;
pub mod labels;
pub mod mistakes;
pub mod number_tree;
pub mod parse;
pub mod picture;
pub mod playouts;
pub mod quiz;
pub mod random;
pub mod roster;
pub mod tree_position;
pub mod variants;
pub mod walk;
pub mod worksheets;
