//! Which moves a search's threads are searching, so that each thread takes a different one.
//!
//! All threads walk the same tree. A thread *claims* a move while it searches it. Another thread
//! that finds the move claimed leaves it until last, when its value is likely to be in the
//! transposition table. This is Jean-Christophe Weill's ABDADA, as Tom Kerrigan simplified it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::core::mix;
use crate::search::evaluate::Evaluate;
use crate::search::tuning::Tuning;

/// How many claims can stand at once. Each thread holds at most one for each ply.
const CAPACITY: usize = 1024;

/// What a cell holds while no claim is in it.
const FREE: u64 = 0;

/// A hash that stands for one move in one position.
#[derive(Clone, Copy)]
pub struct MoveKey(u64);

impl MoveKey {
    /// The key of any move that leads to the position with this `key`.
    #[inline]
    pub fn leading_to(key: u64) -> MoveKey {
        MoveKey(key)
    }

    /// The key of `mv` in `position`, whose own key is `position_key`.
    #[inline]
    pub fn new<G: Evaluate>(position: &G, position_key: u64, mv: G::Move) -> MoveKey {
        let slot = G::tuning().slot(position, mv);
        MoveKey(mix(position_key, slot as u64))
    }
}

/// The moves that are claimed. One claim may overwrite another, which only costs time.
pub struct Claims {
    cells: [AtomicU64; CAPACITY],
}

impl Claims {
    /// An empty set of claims.
    pub fn new() -> Claims {
        Claims { cells: [const { AtomicU64::new(FREE) }; CAPACITY] }
    }

    /// Claims the move with this `key`. Returns false if it was claimed already.
    #[inline]
    pub fn try_claim(&self, key: MoveKey) -> bool {
        let earlier = self.cell(key).swap(key.0, Relaxed);
        earlier != key.0
    }

    /// Ends the claim on the move with this `key`.
    #[inline]
    pub fn release(&self, key: MoveKey) {
        // The exchange fails if another move's claim has taken the cell, and that one should stay.
        let _ = self.cell(key).compare_exchange(key.0, FREE, Relaxed, Relaxed);
    }

    /// The cell in which a claim on the move with this `key` is kept.
    #[inline]
    fn cell(&self, key: MoveKey) -> &AtomicU64 {
        &self.cells[key.0 as usize % CAPACITY]
    }
}
