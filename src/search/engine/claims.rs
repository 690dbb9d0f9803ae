//! Which moves the engine's threads are searching, so that each takes another.
//!
//! All threads walk the same tree. One that finds a move claimed leaves it until last, when its
//! value is likely to be in the table. This is Jean-Christophe Weill's ABDADA, as Tom Kerrigan simplified it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many claims can stand at once. Each thread holds one for each ply.
const SLOTS: usize = 1024;

/// The claimed moves, each as a hash of its position and itself. A lost claim only costs time.
pub struct Claims([AtomicU64; SLOTS]);

impl Claims {
    /// A table with no move claimed.
    pub fn new() -> Claims {
        Claims([const { AtomicU64::new(0) }; SLOTS])
    }

    /// Claims the move with this `key`, and says whether it was free. Hashing makes this O(1).
    #[inline]
    pub fn take(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS].swap(key, Relaxed) != key
    }

    /// Frees the move with this `key`.
    #[inline]
    pub fn release(&self, key: u64) {
        let _ = self.0[key as usize % SLOTS].compare_exchange(key, 0, Relaxed, Relaxed);
    }
}
