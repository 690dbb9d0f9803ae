//! The board sizes and rule options of checkers.

use std::num::NonZeroU8;

use super::board::{Bitboard, Direction, Square, rows, squares};
use super::variant::Variant;
use crate::core::game::Side;
use crate::core::notation::SetupError;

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
    /// The player must make a capture that takes the most pieces. A king counts as one.
    Longest,
}

// Every position carries its rules, and a search copies millions of positions. So the rules that are
// only on or off share a byte, with one of these bits each.
const FORCED: u8 = 1;
const LONGEST: u8 = 2;
const FLYING_KINGS: u8 = 4;
const BACKWARD_CAPTURES: u8 = 8;
const GIVEAWAY: u8 = 16;

/// A board size with its rule options.
///
/// ```
/// use plyboard::{BoardSize, Checkers, CheckersRules, Game, Notation, Variant};
///
/// let russian = CheckersRules::new(BoardSize::Eight).with_variant(Variant::Russian);
/// let position = Checkers::from_fen(russian, "W:WKa1:Bf6")?;
/// let moves = position.legal_moves();
/// assert_eq!(position.write_move(moves[0]), "a1:g7");
/// # Ok::<(), plyboard::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckersRules {
    size: BoardSize,
    variant: Variant,
    switches: u8,
    move_limit: Option<NonZeroU8>,
}

impl CheckersRules {
    /// The usual rules for `size`: on 4x4 optional captures and 20 moves each, and on the larger
    /// boards forced captures and no limit.
    pub const fn new(size: BoardSize) -> Self {
        let variant = Variant::English;
        match size {
            BoardSize::Four => {
                CheckersRules { size, variant, switches: 0, move_limit: NonZeroU8::new(20) }
            }
            BoardSize::Six | BoardSize::Eight => {
                CheckersRules { size, variant, switches: FORCED, move_limit: None }
            }
        }
    }

    /// These rules as another named kind of draughts, with its captures and its kings. The board,
    /// giveaway and any move limit stay. Nothing changes if they are of that kind already.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Self {
        if variant as u8 == self.variant as u8 {
            return self;
        }
        let switches = match variant {
            Variant::English => CheckersRules::new(self.size).switches,
            Variant::Pool | Variant::Russian => FORCED | FLYING_KINGS | BACKWARD_CAPTURES,
            Variant::Brazilian => FORCED | LONGEST | FLYING_KINGS | BACKWARD_CAPTURES,
        };
        CheckersRules { variant, switches, ..self }.with_giveaway(self.is_giveaway())
    }

    /// These rules with another capture rule.
    #[must_use]
    pub const fn with_captures(self, captures: Captures) -> Self {
        let is_optional = matches!(captures, Captures::Optional);
        let is_longest = matches!(captures, Captures::Longest);
        self.switched(FORCED, !is_optional).switched(LONGEST, is_longest)
    }

    /// These rules with or without kings that move and capture at any distance. In every variant but
    /// English they always do.
    #[must_use]
    pub const fn with_flying_kings(self, kings_fly: bool) -> Self {
        self.switched(FLYING_KINGS, kings_fly || !self.is_english())
    }

    /// These rules with or without backward captures by men. Every variant but English always has them.
    #[must_use]
    pub const fn with_backward_captures(self, are_allowed: bool) -> Self {
        self.switched(BACKWARD_CAPTURES, are_allowed || !self.is_english())
    }

    /// These rules with or without *giveaway*, in which the side that cannot move wins.
    #[must_use]
    pub const fn with_giveaway(self, is_giveaway: bool) -> Self {
        self.switched(GIVEAWAY, is_giveaway)
    }

    /// These rules with a draw once each player has made `moves` moves, from 1 to 200.
    pub fn with_move_limit(self, moves: u8) -> Result<Self, SetupError> {
        if !(1..=200).contains(&moves) {
            return Err(SetupError(format!("the move limit must be 1 to 200, not {moves}")));
        }
        Ok(CheckersRules { move_limit: NonZeroU8::new(moves), ..self })
    }

    /// These rules with no move limit.
    #[inline]
    pub(crate) const fn unlimited(self) -> Self {
        CheckersRules { move_limit: None, ..self }
    }

    /// These rules with the one that has this `bit` turned on or off.
    const fn switched(self, bit: u8, is_on: bool) -> Self {
        let switches = if is_on { self.switches | bit } else { self.switches & !bit };
        CheckersRules { switches, ..self }
    }

    /// Whether these are the usual rules of their board, apart from any move limit. What was proved
    /// or trained for that board holds under no others.
    #[inline]
    pub fn are_usual(self) -> bool {
        self.unlimited() == CheckersRules::new(self.size).unlimited()
    }

    /// A number below 128 that differs between any two sets of rules for one board and move limit.
    #[inline]
    pub(crate) const fn code(self) -> u8 {
        32 * self.variant as u8 + self.switches
    }

    /// The size of the board that these rules are for.
    #[inline]
    pub const fn size(self) -> BoardSize {
        self.size
    }

    /// The named kind of draughts that these rules start from.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether these rules start from English draughts.
    const fn is_english(self) -> bool {
        matches!(self.variant, Variant::English)
    }

    /// Whether these rules force a player who can capture to do so, and to take the most.
    #[inline]
    pub const fn captures(self) -> Captures {
        if self.switches & LONGEST != 0 {
            Captures::Longest
        } else if self.forces_captures() {
            Captures::Forced
        } else {
            Captures::Optional
        }
    }

    /// Whether a player who can capture must do so.
    #[inline]
    pub const fn forces_captures(self) -> bool {
        self.switches & FORCED != 0
    }

    /// Whether kings move and capture at any distance.
    #[inline]
    pub const fn has_flying_kings(self) -> bool {
        self.switches & FLYING_KINGS != 0
    }

    /// Whether men may capture backward.
    #[inline]
    pub const fn has_backward_captures(self) -> bool {
        self.switches & BACKWARD_CAPTURES != 0
    }

    /// Whether the side that cannot move wins.
    #[inline]
    pub const fn is_giveaway(self) -> bool {
        self.switches & GIVEAWAY != 0
    }

    /// Whether any rule gives other moves than English draughts has. The folder `house` finds those.
    #[inline]
    pub(crate) const fn has_house_moves(self) -> bool {
        self.switches & (LONGEST | FLYING_KINGS | BACKWARD_CAPTURES) != 0
    }

    /// Whether any rule makes pieces worth something else than in English draughts.
    #[inline]
    pub(crate) const fn has_house_values(self) -> bool {
        self.switches & (FLYING_KINGS | GIVEAWAY) != 0
    }

    /// The winner of a game in which `side` is to move and cannot.
    #[inline]
    pub(crate) const fn winner_if_stuck(self, side: Side) -> Side {
        if self.is_giveaway() { side } else { side.other() }
    }

    /// The plies without a capture or a move by a man that draw a game on 6x6 or 8x8: 40 moves each,
    /// or 15 in Russian and Brazilian draughts.
    #[inline]
    pub const fn no_progress_plies(self) -> usize {
        match self.variant {
            Variant::English | Variant::Pool => 80,
            Variant::Russian | Variant::Brazilian => 30,
        }
    }

    /// The moves that each player may make before the game is drawn, if there is a limit.
    #[inline]
    pub const fn move_limit(self) -> Option<u8> {
        match self.move_limit {
            Some(moves) => Some(moves.get()),
            None => None,
        }
    }
}
