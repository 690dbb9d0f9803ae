//! Squares, and sets of squares as bitboards.
//!
//! Every board sits in the lower left corner of one 8x8 grid, with bit `8 * row + file` for a
//! square. A diagonal step is then a shift by 7 or 9. A step off the side wraps onto a square of
//! the other colour, so masking with the playable squares is the only edge check needed.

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

    /// The file, from 0 for A.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The row, from 0 at the first mover's edge.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// The standard number, 1 to 32, of a playable square of the 8x8 board.
    pub const fn number(self) -> u8 {
        self.row() * 4 + 4 - self.file() / 2
    }

    /// The square of the 8x8 board with this standard number.
    pub(crate) fn from_number(number: u32) -> Option<Square> {
        let index = u8::try_from(number).ok()?.checked_sub(1)?;
        let row = index / 4;
        Square::new(6 - index % 4 * 2 + row % 2, row)
    }

    /// The set of just this square.
    #[inline]
    pub(crate) const fn bit(self) -> Bitboard {
        1 << (self.0 % 64)
    }

    /// The next square in `direction`, which must be on the board.
    #[inline]
    pub(crate) const fn next(self, direction: Direction) -> Square {
        Square(self.0.wrapping_add_signed(direction.offset()))
    }
}

impl fmt::Display for Square {
    /// Writes the file's letter and the row's number.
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

    /// How far one step moves a square's bit.
    #[inline]
    const fn offset(self) -> i8 {
        match self {
            Self::UpLeft => 7,
            Self::UpRight => 9,
            Self::DownLeft => -9,
            Self::DownRight => -7,
        }
    }

    /// The opposite diagonal.
    #[inline]
    pub const fn back(self) -> Direction {
        Self::ALL[3 - self as usize]
    }

    /// Moves every square of `set` one step. The caller masks off what left the board.
    #[inline]
    pub const fn shift(self, set: Bitboard) -> Bitboard {
        if self.offset() > 0 { set << self.offset() } else { set >> -self.offset() }
    }
}

/// The squares of `set`, by row and then file.
#[inline]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Square(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Every square of the `count` rows from `first` upward; `count` is 1 to 8.
#[inline]
pub const fn rows(first: u8, count: u8) -> Bitboard {
    (u64::MAX >> (64 - 8 * count)) << (8 * first)
}
