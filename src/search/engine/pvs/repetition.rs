//! Noticing that a line of the search has come back to a position.

use crate::core::{Game, History};

/// A position cannot come back sooner than this: each side has to move away and back.
const SHORTEST_CYCLE: usize = 4;

/// The keys of the positions before the one that is being searched, the oldest first. They are the
/// game's recent positions, and then those of the line from the root.
pub struct EarlierPositions {
    keys: Vec<u64>,
}

impl EarlierPositions {
    /// The positions of `game` before its current one, as far back as any could come again.
    pub fn new<G: Game>(game: &History<G>) -> Self {
        let quiet_run = game.quiet_run();
        let before_current = &quiet_run[..quiet_run.len() - 1];
        EarlierPositions { keys: before_current.iter().map(G::key).collect() }
    }

    /// Adds `position`, which the search is leaving for `next`.
    #[inline]
    pub fn push<G: Game>(&mut self, position: &G, next: &G) {
        // After a move that cannot be undone, such as a capture, the key is never looked at.
        let can_come_again = next.quiet_plies() > 0;
        self.keys.push(if can_come_again { position.key() } else { 0 });
    }

    /// Removes the position that was added last.
    #[inline]
    pub fn pop(&mut self) {
        self.keys.pop();
    }

    /// Whether `position`, which is `ply` plies from the root, counts as a draw by repetition.
    ///
    /// The rule asks for a third time. Within the search a second time is enough, since whoever
    /// chose to repeat can do so again. Only the q plies since the last move that cannot be undone
    /// could match, so a scan is enough: O(q) time and O(1) space.
    #[inline]
    pub fn is_repetition<G: Game>(&self, position: &G, ply: usize) -> bool {
        let furthest_back = position.quiet_plies().min(self.keys.len());
        if furthest_back < SHORTEST_CYCLE {
            return false;
        }
        let key = position.key();
        let mut times_seen = 0;
        // Only every other position has the same side to move.
        for plies_back in (SHORTEST_CYCLE..=furthest_back).step_by(2) {
            if self.keys[self.keys.len() - plies_back] == key {
                times_seen += 1;
                let is_within_search = plies_back <= ply;
                if is_within_search || times_seen == 2 {
                    return true;
                }
            }
        }
        false
    }
}
