//! The board sizes and rule options of checkers.

use super::board::{Bitboard, Direction, Square, rows, squares};
use crate::core::game::Side;
use crate::core::notation::SetupError;

/// The plies without a capture or a move by a man that draw a game on 6x6 or 8x8: 40 moves each.
pub const NO_PROGRESS_PLIES: usize = 80;

/// The size of a checkers board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardSize {
    /// 4x4, with two men a side.
    Four,
    /// 6x6, with six men a side.
    Six,
    /// 8x8 English draughts, with twelve men a side.
    Eight,
}

impl BoardSize {
    /// The number of squares along an edge of this board.
    #[inline]
    pub const fn width(self) -> u8 {
        4 + 2 * self as u8
    }

    /// Whether `square` is on this board and is one that pieces stand on.
    pub const fn is_playable(self, square: Square) -> bool {
        self.playable() & square.bit() != 0
    }

    /// The next square from `square` in `direction`, unless that is off the board.
    pub(crate) fn neighbour(self, square: Square, direction: Direction) -> Option<Square> {
        squares(direction.shift(square.bit()) & self.playable()).next()
    }

    /// The squares of this board that pieces stand on. A1 is one of them except on 4x4.
    #[inline]
    pub(crate) const fn playable(self) -> Bitboard {
        // Each pair of hex digits is a row, with the bottom row last. 0x0a is 1010, files B and D.
        match self {
            BoardSize::Four => 0x050a_050a,
            BoardSize::Six => 0x2a15_2a15_2a15,
            BoardSize::Eight => 0xaa55_aa55_aa55_aa55,
        }
    }

    /// The squares of the bottom row and the top row, on which men are crowned.
    #[inline]
    pub(crate) const fn end_rows(self) -> Bitboard {
        rows(0, 1) | rows(self.width() - 1, 1)
    }

    /// The squares of the `count` rows nearest to `side`'s own edge.
    #[inline]
    pub(crate) const fn home_rows(self, side: Side, count: u8) -> Bitboard {
        match side {
            Side::First => rows(0, count),
            Side::Second => rows(self.width() - count, count),
        }
    }

    /// The squares of the row on which `side`'s men become kings.
    #[inline]
    pub(crate) const fn crowning_row(self, side: Side) -> Bitboard {
        self.home_rows(side.other(), 1)
    }

    /// Whether a man of `side` becomes a king on `square`.
    #[inline]
    pub(crate) const fn crowns(self, side: Side, square: Square) -> bool {
        self.crowning_row(side) & square.bit() != 0
    }
}

/// Whether a player who can capture has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Captures {
    /// A step is legal even when a jump is.
    Optional,
    /// If there is a jump, the player must make one.
    Forced,
}

/// A board size with its rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckersRules {
    size: BoardSize,
    captures: Captures,
    move_limit: Option<u8>,
}

impl CheckersRules {
    /// The usual rules for `size`: on 4x4 optional captures and 20 moves each, and on the larger
    /// boards forced captures and no limit.
    pub const fn new(size: BoardSize) -> Self {
        match size {
            BoardSize::Four => {
                CheckersRules { size, captures: Captures::Optional, move_limit: Some(20) }
            }
            BoardSize::Six | BoardSize::Eight => {
                CheckersRules { size, captures: Captures::Forced, move_limit: None }
            }
        }
    }

    /// These rules with another capture rule.
    #[must_use]
    pub const fn with_captures(self, captures: Captures) -> Self {
        CheckersRules { captures, ..self }
    }

    /// These rules with a draw once each player has made `moves` moves, from 1 to 200.
    pub fn with_move_limit(self, moves: u8) -> Result<Self, SetupError> {
        if !(1..=200).contains(&moves) {
            return Err(SetupError(format!("the move limit must be 1 to 200, not {moves}")));
        }
        Ok(CheckersRules { move_limit: Some(moves), ..self })
    }

    /// These rules with no move limit.
    #[inline]
    pub(crate) const fn unlimited(self) -> Self {
        CheckersRules { move_limit: None, ..self }
    }

    /// Whether these are the usual rules of their board, apart from any move limit. The endgame
    /// tables, the proofs and the trained net are right only under such rules.
    #[inline]
    pub(crate) fn are_usual(self) -> bool {
        self.unlimited() == CheckersRules::new(self.size).unlimited()
    }

    /// The size of the board that these rules are for.
    pub const fn size(self) -> BoardSize {
        self.size
    }

    /// Whether these rules force a player who can capture to do so.
    pub const fn captures(self) -> Captures {
        self.captures
    }

    /// The moves that each player may make before the game is drawn, if there is a limit.
    pub const fn move_limit(self) -> Option<u8> {
        self.move_limit
    }
}
