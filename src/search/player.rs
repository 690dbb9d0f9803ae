//! Anything that answers a position with a move.

use super::limit::Limit;
use crate::core::game::Game;
use crate::core::history::History;

/// A player: a [`Computer`](crate::Computer) at some level, another program, or a type of your own.
pub trait Player<G: Game> {
    /// The move to play in a game that is not over. Once `limit` is over, it should answer soon.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit>;

    /// A game is about to begin. A player that uses chance should draw it from `seed`.
    fn new_game(&mut self, _seed: u64) {}
}

/// Why a player gave no legal move, and so loses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(String);

impl Forfeit {
    /// A forfeit for `reason`, such as `it ran out of time`.
    pub fn new(reason: impl Into<String>) -> Forfeit {
        Forfeit(reason.into())
    }
}
