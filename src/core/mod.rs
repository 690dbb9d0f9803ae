//! The rules and notation of each game, behind the [`Game`] trait. No I/O.

pub mod checkers;
pub mod game;
pub mod hash;
pub mod history;
pub mod kalah;
pub mod notation;
pub mod perft;
pub mod solvable;

pub use checkers::board::{Bitboard, Direction, Square, squares};
pub use checkers::moves::CheckersMove;
pub use checkers::position::{Checkers, Piece};
pub use checkers::rules::{BoardSize, Captures, CheckersRules};
pub use checkers::variant::Variant;
pub use game::{Game, Outcome, Side};
pub use hash::mix;
pub use history::{DrawRule, History};
pub use kalah::position::{Hole, Kalah};
pub use kalah::sowing::{Pit, Sowing};
pub use notation::{MoveError, Notation, SetupError, excerpt};
pub use perft::perft;
