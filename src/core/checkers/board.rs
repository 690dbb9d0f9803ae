//! Squares, and sets of squares as bitboards.
//!
//! Every board sits in the lower left corner of one 8x8 grid, and a square is bit `8 * row + file`
//! of a 64-bit word. A *file* is a column. A diagonal step changes the bit's number by the same
//! amount anywhere:
//!
//! ```text
//!   +7     +9
//!      \ /
//!      / \
//!   -9     -7
//! ```
//!
//! So one shift moves a whole set of pieces a step. A step off the side wraps round to a square of
//! the other colour, so keeping only the playable squares is the one check of the edges that is
//! needed.

use std::fmt;

/// A set of squares, one bit each.
pub type Bitboard = u64;

/// A square of the board. It displays as its file and row, such as `B1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on `file` and `row`, both counted from 0 at A1, if they are below 8.
    pub const fn new(file: u8, row: u8) -> Option<Square> {
        if file < 8 && row < 8 { Some(Square(row * 8 + file)) } else { None }
    }

    /// The square's file, or column, from 0 for A.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The square's row, from 0 at the first mover's edge.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// The standard number, 1 to 32, of a playable square of the 8x8 board.
    pub const fn number(self) -> u8 {
        // Each row has four numbers, which run from right to left.
        self.row() * 4 + 4 - self.file() / 2
    }

    /// The square of the 8x8 board with this standard number, if it is from 1 to 32.
    pub(crate) fn from_number(number: u32) -> Option<Square> {
        let index = u8::try_from(number).ok()?.checked_sub(1)?;
        let row = index / 4;
        // A row's numbers start on file G, or on H in every other row, and go left two files at a
        // time.
        let rightmost_file = 6 + row % 2;
        Square::new(rightmost_file - 2 * (index % 4), row)
    }

    /// The bitboard that holds just this square.
    #[inline]
    pub(crate) const fn bit(self) -> Bitboard {
        1 << (self.0 % 64)
    }

    /// The square one step from this one in `direction`. The caller makes sure that it is on the
    /// board.
    #[inline]
    pub(crate) const fn next(self, direction: Direction) -> Square {
        Square(self.0.wrapping_add_signed(direction.offset()))
    }
}

impl fmt::Display for Square {
    /// Writes the square as its file's letter and its row's number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.file()), self.row() + 1)
    }
}

/// A diagonal. Up is toward the higher rows, the way that the first mover's men go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// The direction that leads `from` one square `to` another of the same diagonal.
    #[inline]
    pub const fn of(from: Square, to: Square) -> Direction {
        match (to.row() > from.row(), to.file() > from.file()) {
            (true, false) => Direction::UpLeft,
            (true, true) => Direction::UpRight,
            (false, false) => Direction::DownLeft,
            (false, true) => Direction::DownRight,
        }
    }

    /// What one step in this direction adds to the number of a square's bit.
    #[inline]
    const fn offset(self) -> i8 {
        match self {
            Self::UpLeft => 7,
            Self::UpRight => 9,
            Self::DownLeft => -9,
            Self::DownRight => -7,
        }
    }

    /// The direction opposite to this one.
    #[inline]
    pub const fn back(self) -> Direction {
        match self {
            Self::UpLeft => Self::DownRight,
            Self::UpRight => Self::DownLeft,
            Self::DownLeft => Self::UpRight,
            Self::DownRight => Self::UpLeft,
        }
    }

    /// Moves every square of `set` one step in this direction. The caller drops those that left the
    /// board.
    #[inline]
    pub const fn shift(self, set: Bitboard) -> Bitboard {
        if self.offset() > 0 { set << self.offset() } else { set >> -self.offset() }
    }
}

/// The squares of `set`, by row and then file.
#[inline]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = Square(set.trailing_zeros() as u8);
        // Subtracting 1 clears the lowest bit and sets only bits below it, so this drops that one
        // square.
        set &= set - 1;
        Some(lowest)
    })
}

/// The set of every square in the `count` rows from row `first` upward. `count` is 1 to 8.
#[inline]
pub const fn rows(first: u8, count: u8) -> Bitboard {
    let bottom_rows = u64::MAX >> (64 - 8 * count);
    bottom_rows << (8 * first)
}

/// The squares that lie between two squares of one diagonal.
pub fn between(from: Square, to: Square) -> Bitboard {
    let direction = Direction::of(from, to);
    let mut passed = 0;
    let mut square = from.bit();
    for _ in 1..from.row().abs_diff(to.row()) {
        square = direction.shift(square);
        passed |= square;
    }
    passed
}
