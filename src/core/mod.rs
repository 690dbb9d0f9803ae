//! The rules and notation of each game, behind the [`Game`] trait. No I/O.

pub mod checkers;
pub mod game;
pub mod history;
pub mod kalah;
pub mod notation;
pub mod perft;

use std::any::Any;

pub use checkers::board::{Bitboard, Direction, Square, squares};
pub use checkers::moves::CheckersMove;
pub use checkers::position::{Checkers, Piece};
pub use checkers::rules::{BoardSize, Captures, CheckersRules};
pub use game::{Game, Outcome, Side};
pub use history::{DrawRule, History, NO_PROGRESS_PLIES, quiet_plies};
pub use kalah::position::{Hole, Kalah};
pub use kalah::sowing::{Pit, Sowing};
pub use notation::{MoveError, Notation, SetupError, excerpt, number, read_turn};
pub use perft::perft;

/// `value` as a `U`, if that is its type. The test costs nothing once compiled.
///
/// This is how generic code gives the built-in games special care without a public hook for it.
#[inline(always)]
pub fn cast<T: Any, U: Any>(value: &T) -> Option<&U> {
    (value as &dyn Any).downcast_ref()
}

/// Hashes two words into one, by folding the halves of their 128-bit product together.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    // The constants are digits of pi: they only keep sparse words from multiplying to little.
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7345);
    (product >> 64) as u64 ^ product as u64
}
