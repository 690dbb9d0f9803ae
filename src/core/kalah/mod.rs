//! Kalah, with 1 to 8 holes a side.

mod notation;
pub mod position;
pub mod rows;
pub mod sowing;
