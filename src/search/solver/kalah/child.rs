//! A move in the Kalah solver's search, and how to carry numbers across it.
//!
//! A side's *share* is how many of the beans in play it ends up with. After a move, the *next
//! mover* is the same side if the move earned another, and otherwise its opponent.

use crate::core::kalah::rows::{Layout, Rows};

/// What is known of a share: it lies between these two, both included.
#[derive(Clone, Copy)]
pub struct ShareBounds {
    pub at_least: i32,
    pub at_most: i32,
}

/// A move, and the position that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    /// The rows after the move, as the next mover sees them.
    pub rows: Rows,
    /// The key of those rows among the proofs.
    pub key: u64,
    /// The beans that the move puts in the mover's pot.
    pub potted: i32,
    /// How early to try the move: the higher, the sooner.
    pub rank: i32,
    /// Whether the move earns another.
    pub moves_again: bool,
    /// The index of the hole that is sown.
    pub hole: u8,
}

impl Child {
    /// The move that sows the mover's `hole` in `rows`. It has no key or rank yet.
    #[inline(always)]
    pub fn new(rows: Rows, hole: u8, layout: Layout) -> Child {
        let sown = rows.sow(hole, layout);
        let rows = if sown.again { sown.rows } else { sown.rows.turned() };
        Child {
            rows,
            key: 0,
            potted: i32::from(sown.potted),
            rank: 0,
            moves_again: sown.again,
            hole,
        }
    }

    /// The mover's share of the `beans` that were in play before this move, if the next mover gets
    /// `next_share` of those that are left.
    #[inline(always)]
    pub fn movers_share(&self, next_share: i32, beans: i32) -> i32 {
        if self.moves_again { self.potted + next_share } else { beans - next_share }
    }

    /// Bounds on the mover's share of the `beans` that were in play before this move, if the next
    /// mover is sure of `next_own` beans and its opponent of `next_enemy`.
    #[inline(always)]
    pub fn movers_bounds(&self, next_own: i32, next_enemy: i32, beans: i32) -> ShareBounds {
        let movers_beans = if self.moves_again { next_own } else { next_enemy };
        let opponents_beans = if self.moves_again { next_enemy } else { next_own };
        ShareBounds { at_least: self.potted + movers_beans, at_most: beans - opponents_beans }
    }

    /// What the next mover needs after this move, if the mover needed `need` of the `beans` in
    /// play. The same side needs what is still missing, and the opponent needs enough to leave the
    /// mover short.
    #[inline(always)]
    pub fn next_need(&self, need: i32, beans: i32) -> i32 {
        if self.moves_again { need - self.potted } else { beans - need + 1 }
    }

    /// Turns a guess at the next mover's lead into a guess at the lead of the side that makes this
    /// move.
    #[inline(always)]
    pub fn movers_lead(&self, next_lead: i32) -> i32 {
        if self.moves_again { next_lead } else { -next_lead }
    }
}
