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
    /// bits 0-5       6-11          12-15             16            17-20, 21-24, ...
    /// first square   last square   number of jumps   early crown   the landing of each jump
    /// ```
    ///
    /// A landing is its row, plus [`RIGHTWARD`] if the jump goes right. The file follows from those.
    route: u64,
}

/// The most jumps that a move has room for. Only a flying king can make more than nine.
pub const MOST_JUMPS: usize = 12;

/// The bits of a route that hold one square.
const SQUARE_BITS: u64 = 0b11_1111;
/// The bit of a route at which its last square starts.
const TO_SHIFT: usize = 6;
/// The bit of a route at which its number of jumps starts.
const JUMPS_SHIFT: usize = 12;
/// The bit of a route that says that a man is crowned on its way.
const EARLY_CROWN: u64 = 1 << 16;
/// The bit of a route at which the landing of its first jump starts. The last landing is never read,
/// as it is the last square, so it does not matter that the twelfth does not quite fit.
const LANDINGS_SHIFT: usize = 17;
/// What is added to the row of a landing if its jump goes right.
const RIGHTWARD: u8 = 8;

impl CheckersMove {
    /// The square that the moving piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        Square((self.route & SQUARE_BITS) as u8)
    }

    /// The square on which the moving piece ends.
    #[inline]
    pub fn to(self) -> Square {
        Square(((self.route >> TO_SHIFT) & SQUARE_BITS) as u8)
    }

    /// How many pieces the move captures.
    #[inline]
    pub fn jumps(self) -> usize {
        ((self.route >> JUMPS_SHIFT) & 0b1111) as usize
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
                square = self.landing(legs_done - 1, square);
            }
            square
        })
    }

    /// Where one of the move's jumps lands, given the square that it goes `from`. The jumps are counted
    /// from 0.
    fn landing(self, jump: usize, from: Square) -> Square {
        let four_bits = (self.route >> (LANDINGS_SHIFT + 4 * jump)) as u8 & 0b1111;
        let row = four_bits % RIGHTWARD;
        let distance = row.abs_diff(from.row());
        let file =
            if four_bits >= RIGHTWARD { from.file() + distance } else { from.file() - distance };
        Square(8 * row + file)
    }

    /// Whether the move starts where `path` does, and lands on its other squares in order. It may land
    /// on more squares between those, and go on after the last.
    pub(super) fn goes_through(self, path: &[Square]) -> bool {
        let mut landings = self.path().skip(1);
        // Each `any` goes on from where the last one stopped, which is what checks the order.
        self.from() == path[0]
            && path[1..].iter().all(|&wanted| landings.any(|stop| stop == wanted))
    }

    /// Whether a man is crowned as it jumps, wherever its move ends. Only Russian draughts has that.
    #[inline]
    pub(super) fn has_early_crown(self) -> bool {
        self.route & EARLY_CROWN != 0
    }

    /// This move by a man, which is crowned where it has now landed.
    #[inline]
    pub(super) fn with_early_crown(self) -> Self {
        CheckersMove { route: self.route | EARLY_CROWN, ..self }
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

    /// This move with one more jump, over the next square in `direction`.
    #[inline]
    pub(super) fn and_jump(self, direction: Direction) -> Self {
        let over = self.to().next(direction);
        self.and_jump_over(over, over.next(direction))
    }

    /// This move with one more jump, over the piece on `victim` to the square `landing`.
    #[inline]
    pub(super) fn and_jump_over(self, victim: Square, landing: Square) -> Self {
        let goes_right = landing.file() > victim.file();
        let four_bits = landing.row() + if goes_right { RIGHTWARD } else { 0 };
        let mut route = self.route & !(SQUARE_BITS << TO_SHIFT);
        route |= u64::from(landing.0) << TO_SHIFT;
        route |= u64::from(four_bits) << (LANDINGS_SHIFT + 4 * self.jumps());
        route += 1 << JUMPS_SHIFT;
        CheckersMove { captured: self.captured | victim.bit(), route }
    }
}

impl fmt::Debug for CheckersMove {
    /// Writes the move as a list of the squares on its path.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.path().map(|square| square.to_string())).finish()
    }
}
