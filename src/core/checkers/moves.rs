//! A checkers move.

use std::fmt;

use super::board::{Bitboard, Direction, Square};

/// A step, or a whole jump or multi-jump.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CheckersMove {
    /// The squares of the pieces that the move captures.
    captured: Bitboard,
    /// Where the piece goes. As one word, this stays in a register while the move is built:
    ///
    /// ```text
    /// bits 0-7       8-15          16-23             24-25, 26-27, ...
    /// first square   last square   number of jumps   the direction of each jump
    /// ```
    route: u64,
}

/// The bit of a route at which its last square starts.
const TO_SHIFT: usize = 8;
/// The bit of a route at which its number of jumps starts.
const JUMPS_SHIFT: usize = 16;
/// The bit of a route at which the direction of its first jump starts.
const DIRECTIONS_SHIFT: usize = 24;

impl CheckersMove {
    /// The square that the moving piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        Square(self.route as u8)
    }

    /// The square on which the moving piece ends.
    #[inline]
    pub fn to(self) -> Square {
        Square((self.route >> TO_SHIFT) as u8)
    }

    /// How many pieces the move captures.
    #[inline]
    pub fn jumps(self) -> usize {
        usize::from((self.route >> JUMPS_SHIFT) as u8)
    }

    /// Every square that the moving piece stands on, from the first to the last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        // A step has one leg, and a capture has one for each jump.
        let legs = self.jumps().max(1);
        let mut square = self.from();
        (0..legs + 1).map(move |legs_done| {
            if legs_done == legs {
                square = self.to();
            } else if legs_done > 0 {
                let direction = self.direction_of_jump(legs_done - 1);
                square = square.next(direction).next(direction);
            }
            square
        })
    }

    /// The direction of one of the move's jumps, which are counted from 0.
    #[inline]
    fn direction_of_jump(self, jump: usize) -> Direction {
        let two_bits = (self.route >> (DIRECTIONS_SHIFT + 2 * jump)) & 0b11;
        Direction::ALL[two_bits as usize]
    }

    /// The squares of the pieces that the move captures.
    #[inline]
    pub(super) fn captured(self) -> Bitboard {
        self.captured
    }

    /// Whether the move captures the piece on `square`.
    pub(super) fn captures(self, square: Square) -> bool {
        self.captured & square.bit() != 0
    }

    /// The move that steps from one square to another, and captures nothing.
    #[inline]
    pub(super) fn step(from: Square, to: Square) -> Self {
        CheckersMove { captured: 0, route: u64::from(from.0) | (u64::from(to.0) << TO_SHIFT) }
    }

    /// A move that has not yet left the square `from`. [`and_jump`](Self::and_jump) makes a capture
    /// of it.
    #[inline]
    pub(super) fn starting_at(from: Square) -> Self {
        CheckersMove::step(from, from)
    }

    /// This move with one more jump, in `direction`. No board allows more than nine, so they all
    /// fit.
    #[inline]
    pub(super) fn and_jump(self, direction: Direction) -> Self {
        let over = self.to().next(direction);
        let landing = over.next(direction);
        let mut route = self.route & !(0xff << TO_SHIFT);
        route |= u64::from(landing.0) << TO_SHIFT;
        route |= (direction as u64) << (DIRECTIONS_SHIFT + 2 * self.jumps());
        route += 1 << JUMPS_SHIFT;
        CheckersMove { captured: self.captured | over.bit(), route }
    }
}

impl fmt::Debug for CheckersMove {
    /// Writes the move as a list of the squares on its path.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.path().map(|square| square.to_string())).finish()
    }
}
