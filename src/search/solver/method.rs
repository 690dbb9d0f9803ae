//! What a game's way of solving has to answer.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::exact::{Exact, Solvability, Unsolved};
use crate::core::game::Game;
use crate::search::limit::Limit;

/// One game's way to find exact values, always for the side to move.
pub trait Method<G: Game>: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// What solving `position` would take.
    fn solvability(&self, position: &G) -> Solvability;

    /// The value of `position`.
    fn value(&mut self, position: &G, limit: &Limit) -> Result<Exact, Unsolved>;

    /// Whether `mv` keeps `value`, the value of `position`.
    fn keeps(
        &mut self,
        position: &G,
        mv: G::Move,
        value: Exact,
        limit: &Limit,
    ) -> Result<bool, Unsolved>;

    /// The chance, from 0 to 1, that an opponent who moves at random gets away after `mv`.
    fn escape_chance(&mut self, position: &G, mv: G::Move, limit: &Limit) -> Result<f32, Unsolved>;

    /// The legal moves, with those likeliest to be best first.
    fn likely_order(&mut self, position: &G, _limit: &Limit) -> Vec<G::Move> {
        position.legal_moves()
    }
}
