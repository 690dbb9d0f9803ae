//! The rules and notation of each game, behind the [`Game`](game::Game) trait. No I/O.

pub mod checkers;
pub mod game;
pub mod hash;
pub mod history;
pub mod kalah;
pub mod notation;
pub mod perft;

use std::any::Any;

/// `value` as a `U`, if that is its type. The test costs nothing once compiled.
///
/// This is how generic code gives the built-in games special care without a public hook for it.
#[inline(always)]
pub fn cast<T: Any, U: Any>(value: &T) -> Option<&U> {
    (value as &dyn Any).downcast_ref()
}
