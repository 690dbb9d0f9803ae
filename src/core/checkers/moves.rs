//! A checkers move.

use std::fmt;

use super::board::{Bitboard, Direction, Square};

/// A step, or a whole jump or multi-jump.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CheckersMove {
    captured: Bitboard,
    /// A byte each for the first square, the last square and the number of jumps, and then two
    /// bits for each jump's direction. As one word it stays in a register while it is built.
    route: u64,
}

impl CheckersMove {
    /// The square that the piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        Square(self.route as u8)
    }

    /// The square on which the piece ends.
    #[inline]
    pub fn to(self) -> Square {
        Square((self.route >> 8) as u8)
    }

    /// How many pieces the move captures.
    #[inline]
    pub fn jumps(self) -> usize {
        usize::from((self.route >> 16) as u8)
    }

    /// Every square that the piece stands on, from the first to the last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let landings = (0..self.jumps()).scan(self.from(), move |at, hop| {
            let direction = Direction::ALL[(self.route >> (24 + 2 * hop)) as usize % 4];
            *at = at.next(direction).next(direction);
            Some(*at)
        });
        [self.from()].into_iter().chain(landings).chain((self.jumps() == 0).then_some(self.to()))
    }

    /// The squares of the captured pieces.
    #[inline]
    pub(super) fn captured(self) -> Bitboard {
        self.captured
    }

    /// Whether the move captures the piece on `square`.
    pub(super) fn captures(self, square: Square) -> bool {
        self.captured & square.bit() != 0
    }

    /// A move from one square to another that has captured nothing.
    #[inline]
    pub(super) fn plain(from: Square, to: Square) -> Self {
        CheckersMove { captured: 0, route: u64::from(from.0) | u64::from(to.0) << 8 }
    }

    /// This move with one more jump. No board allows more than nine.
    #[inline]
    pub(super) fn and_jump(self, direction: Direction) -> Self {
        let over = self.to().next(direction);
        let route = self.route & !0xff00
            | u64::from(over.next(direction).0) << 8
            | (direction as u64) << (24 + 2 * self.jumps());
        CheckersMove { captured: self.captured | over.bit(), route: route + (1 << 16) }
    }
}

impl fmt::Debug for CheckersMove {
    /// Lists the squares of the path.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.path().map(|square| square.to_string())).finish()
    }
}
