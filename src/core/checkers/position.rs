//! A checkers position, and what a move does to it.
//!
//! The board is not an array of squares. It is three *sets* of squares: the pieces of the side to
//! move, the pieces of its enemy, and the kings of both. A set is a `Bitboard`, a 64-bit number
//! with one bit for each square. The square in row r and column c, both counted from 0, is bit 8r +
//! c. On 4x4:
//!
//! ```text
//!      the start        the bit of each playable square
//!      A B C D           A   B   C   D
//!   4  r . r .          24   .  26   .
//!   3  . . . .           .  17   .  19
//!   2  . . . .           8   .  10   .
//!   1  . g . g           .   1   .   3
//! ```
//!
//! Green's men are on B1 and D1, so its set has bits 1 and 3: it is `0b1010`. One instruction then
//! works on the whole board:
//!
//! | Code | Means |
//! |---|---|
//! | `square.bit()` | The set of just that square |
//! | `a \| b` | The squares that are in `a` or in `b` |
//! | `a & b` | The squares that are in both |
//! | `a & !b` | `a` without the squares of `b` |
//! | `a & square.bit() != 0` | Whether the square is in `a` |
//! | `a.count_ones()` | How many squares are in `a` |
//!
//! So the step B1-C2 is `(own & !b1) | c2`, which turns the bits {1, 3} into {3, 10}.

use std::cmp::Ordering;

use super::board::{Bitboard, Square, squares};
use super::moves::CheckersMove;
use super::rules::{BoardSize, CheckersRules};
use crate::core::game::{Game, Outcome, Side};
use crate::core::hash::mix;
use crate::core::solvable::{Solvable, SolverType};

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A man, which moves and captures forward only.
    Man(Side),
    /// A king, which moves and captures in all four directions.
    King(Side),
}

impl Piece {
    /// The side that owns the piece.
    pub(crate) fn side(self) -> Side {
        match self {
            Piece::Man(side) | Piece::King(side) => side,
        }
    }

    /// Whether the piece has been crowned.
    pub(crate) fn is_king(self) -> bool {
        matches!(self, Piece::King(_))
    }
}

/// A checkers position. The default is the start of the 4x4 game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers {
    /// The squares of the pieces of the side to move, men and kings alike.
    pub(crate) own: Bitboard,
    /// The squares of the other side's pieces. This set and `own` swap with every move.
    pub(crate) enemy: Bitboard,
    /// The squares of the kings of both sides. Any other piece is a man.
    pub(crate) kings: Bitboard,
    rules: CheckersRules,
    /// The side to move.
    turn: Side,
    /// The plies since the last capture or move by a man. A ply is one move by one side.
    quiet: u8,
    /// The plies since the start, counted only if the rules have a move limit.
    plies: u16,
}

impl Default for Checkers {
    /// The start of 4x4 checkers.
    fn default() -> Self {
        Checkers::new(CheckersRules::new(BoardSize::Four))
    }
}

impl Checkers {
    /// The starting position under `rules`.
    pub fn new(rules: CheckersRules) -> Self {
        let size = rules.size();
        // The two middle rows start empty, and each side fills half of the others.
        let rows_of_men = (size.width() - 2) / 2;
        let first_men = size.home_rows(Side::First, rows_of_men) & size.playable();
        let second_men = size.home_rows(Side::Second, rows_of_men) & size.playable();
        let no_kings = 0;
        Checkers::set_up(rules, Side::First, [first_men, second_men], no_kings)
    }

    /// The position in which `pieces` are the first side's squares and then the second's, and those
    /// on `kings` are crowned. Its move counts are zero. Nothing is checked.
    pub(crate) fn set_up(
        rules: CheckersRules,
        turn: Side,
        pieces: [Bitboard; 2],
        kings: Bitboard,
    ) -> Self {
        let own = pieces[turn as usize];
        let enemy = pieces[turn.other() as usize];
        Checkers { own, enemy, kings, rules, turn, quiet: 0, plies: 0 }
    }

    /// This board, rules and side to move, as the start of a game: with its move counts at zero.
    #[must_use]
    pub fn restarted(&self) -> Checkers {
        self.restarted_under(self.rules)
    }

    /// This board and side to move under `rules` of the same size, with its move counts at zero.
    pub(crate) fn restarted_under(&self, rules: CheckersRules) -> Self {
        Checkers { rules, quiet: 0, plies: 0, ..*self }
    }

    /// The rules that this position is played under.
    pub fn rules(&self) -> CheckersRules {
        self.rules
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = if self.own & square.bit() != 0 {
            self.turn
        } else if self.enemy & square.bit() != 0 {
            self.turn.other()
        } else {
            return None;
        };
        if self.has_king_on(square) { Some(Piece::King(side)) } else { Some(Piece::Man(side)) }
    }

    /// Whether a king of either side stands on `square`.
    #[inline]
    pub(crate) fn has_king_on(&self, square: Square) -> bool {
        self.kings & square.bit() != 0
    }

    /// Each of `side`'s pieces and its square, by row and then file.
    pub(crate) fn pieces_of(&self, side: Side) -> impl Iterator<Item = (Square, Piece)> {
        squares(self.pieces(side)).filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// How many pieces `side` has, men and kings together.
    pub fn piece_count(&self, side: Side) -> u32 {
        self.pieces(side).count_ones()
    }

    /// How many pieces are on the board.
    #[inline]
    pub(crate) fn total_pieces(&self) -> u32 {
        (self.own | self.enemy).count_ones()
    }

    /// The plies left before the move limit draws the game, if there is a limit.
    #[inline]
    pub fn plies_left(&self) -> Option<u16> {
        let moves_each = self.rules.move_limit()?;
        let plies_allowed = 2 * u16::from(moves_each);
        Some(plies_allowed.saturating_sub(self.plies))
    }

    /// The squares of `side`'s pieces.
    #[inline]
    pub(crate) fn pieces(&self, side: Side) -> Bitboard {
        if side == self.turn { self.own } else { self.enemy }
    }

    /// The playable squares with nothing on them.
    #[inline]
    pub(crate) fn empty(&self) -> Bitboard {
        let occupied = self.own | self.enemy;
        self.rules.size().playable() & !occupied
    }

    /// Whether the move limit has been reached, so that no more moves may be made.
    #[inline]
    pub(super) fn is_out_of_moves(&self) -> bool {
        self.plies_left() == Some(0)
    }

    /// Compares two moves as a person would list them: by the square that they start from, then a
    /// step before a jump, and then by the squares that they go to.
    #[inline]
    fn compare_moves(&self, a: CheckersMove, b: CheckersMove) -> Ordering {
        let place = |square| self.rules.reading_order(square);
        let is_jump = |mv: CheckersMove| mv.jumps() > 0;
        let by_start = place(a.from()).cmp(&place(b.from()));
        let by_kind = is_jump(a).cmp(&is_jump(b));
        let by_path = || a.path().map(place).cmp(b.path().map(place));
        by_start.then(by_kind).then_with(by_path)
    }
}

impl Game for Checkers {
    type Move = CheckersMove;

    /// The side to move. In checkers the sides always take turns.
    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    /// Appends the legal moves, unsorted: the jumps, and then the steps unless a jump is
    /// compulsory.
    #[inline]
    fn add_moves(&self, moves: &mut Vec<CheckersMove>) {
        if !self.is_out_of_moves() {
            self.add_jumps_and_steps(moves);
        }
    }

    /// The legal moves, sorted by square. 4x4 finds them by the plain code of `generate.rs`, and
    /// the other games by the faster code of `generate_fast.rs`.
    ///
    /// The list is short, so the standard sort will do: O(m log m) time and O(m) space for m moves.
    fn legal_moves(&self) -> Vec<CheckersMove> {
        if self.is_out_of_moves() {
            return Vec::new();
        }
        let is_plain_4x4 = self.rules.size() == BoardSize::Four && !self.rules.has_house_moves();
        let mut moves = if is_plain_4x4 {
            self.moves_square_by_square()
        } else {
            let mut moves = Vec::with_capacity(12);
            self.add_jumps_and_steps(&mut moves);
            moves
        };
        moves.sort_unstable_by(|&a, &b| self.compare_moves(a, b));
        moves
    }

    /// The position after `mv`: the piece is moved, what it jumped is removed, and a man on the far
    /// row is crowned.
    #[inline]
    fn play(&self, mv: CheckersMove) -> Self {
        let from = mv.from().bit();
        let to = mv.to().bit();
        let captured = mv.captured();

        let moved = (self.own & !from) | to;
        let survivors = self.enemy & !captured;

        // A king takes its crown along, and a man gets one on the far row. Only in Russian draughts
        // can a man be crowned early, before its move ends.
        let was_king = self.has_king_on(mv.from());
        let is_crowned = self.rules.size().crowns(self.turn, mv.to()) || mv.has_early_crown();
        let crown = if was_king || is_crowned { to } else { 0 };
        let other_kings = self.kings & !(from | captured);

        let is_quiet = was_king && captured == 0;
        let has_limit = self.rules.move_limit().is_some();
        Checkers {
            // The turn passes, so the two sets swap.
            own: survivors,
            enemy: moved,
            kings: other_kings | crown,
            rules: self.rules,
            turn: self.turn.other(),
            quiet: if is_quiet { self.quiet.saturating_add(1) } else { 0 },
            plies: if has_limit { self.plies.wrapping_add(1) } else { self.plies },
        }
    }

    /// The outcome, if the game is over. Under the usual rules a side that cannot move loses, even
    /// when the move limit has just been reached. Otherwise the limit draws the game.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if !self.can_move() {
            Some(Outcome::Win(self.rules.winner_if_stuck(self.turn)))
        } else if self.is_out_of_moves() {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    /// A hash of the three sets of squares and the side to move.
    #[inline]
    fn key(&self) -> u64 {
        // Flipping every bit of one set for the second side gives the same board another key.
        let kings_and_turn = if self.turn == Side::First { self.kings } else { !self.kings };
        mix(mix(self.own, self.enemy), kings_and_turn)
    }

    /// The plies since the last capture or move by a man. 4x4 has no draw by repetition, and says
    /// 0.
    #[inline]
    fn quiet_plies(&self) -> usize {
        if self.rules.size() == BoardSize::Four { 0 } else { usize::from(self.quiet) }
    }

    /// Whether the sides have made too many moves, usually 40 each, with no capture and no move by a man.
    #[inline]
    fn has_stalled(&self) -> bool {
        self.quiet_plies() >= self.rules.no_progress_plies()
    }

    /// The number of legal moves, unless there are jumps that have to be listed to be counted.
    #[inline]
    fn quick_move_count(&self) -> Option<u32> {
        self.count_simple_moves()
    }

    /// The solver for checkers, which is in `search/solver/checkers.rs`.
    fn solver() -> Option<<Self as SolverType>::Solver> {
        Some(Self::new_solver())
    }
}
