//! Endgame tables for 6x6 and 8x8 checkers: the distance to the end of every position with few
//! pieces, with forced captures and no draw by a count of moves.

mod block;
mod build;
pub mod distance;
mod layout;
pub mod table;
pub mod tables;
#[cfg(test)]
mod tests;
