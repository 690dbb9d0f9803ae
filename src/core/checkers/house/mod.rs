//! *House rules*: flying kings, backward captures and the longest capture.
//!
//! Pool checkers and Russian and Brazilian draughts are made of these. English draughts, on any board,
//! never runs this code. The fourth house rule, giveaway, changes no move: it only says who has won.

mod generate;
mod refusal;
#[cfg(test)]
mod tests;
