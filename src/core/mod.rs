//! The rules and notation of each game, behind the [`Game`](game::Game) trait. No I/O.

pub mod checkers;
pub mod game;
pub mod hash;
pub mod history;
pub mod kalah;
pub mod notation;
pub mod perft;
