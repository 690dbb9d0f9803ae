//! What a game's way of solving has to answer.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::endings::tables::Tables;
use super::exact::{Exact, Solvability, Unsolved};
use crate::core::game::Game;
use crate::core::history::History;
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

    /// The moves that keep `value`, the value of `position`.
    fn keeping(
        &mut self,
        position: &G,
        value: Exact,
        limit: &Limit,
    ) -> Result<Vec<G::Move>, Unsolved> {
        let mut kept = Vec::new();
        for mv in position.legal_moves() {
            if self.keeps(position, mv, value, limit)? {
                kept.push(mv);
            }
        }
        Ok(kept)
    }

    /// Whether `mv` avoids a loss, if that is already proved. The value itself may still be open.
    fn known_safety(&mut self, _position: &G, _mv: G::Move) -> Option<bool> {
        None
    }

    /// Takes endgame tables, and says whether to build those that are missing.
    fn use_tables(&mut self, _tables: Tables, _may_build: bool) {}

    /// Takes note of how `game` came to its position.
    fn follow(&mut self, _game: &History<G>) {}
}
