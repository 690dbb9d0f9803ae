//! A checkers position, and what a move does to it.
//!
//! A set of squares is a `Bitboard`, one bit a square: `a | b` is the union of two sets, `a & b`
//! what they share, and `a & !b` is `a` without `b`.

use super::board::{Bitboard, Square, squares};
use super::moves::CheckersMove;
use super::rules::{BoardSize, CheckersRules, NO_PROGRESS_PLIES};
use crate::core::game::{Game, Outcome, Side};
use crate::core::hash::mix;
use crate::core::solvable::{Solvable, SolverType};

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Moves and captures forward only.
    Man(Side),
    /// Moves and captures in all four directions.
    King(Side),
}

impl Piece {
    /// The side that owns the piece.
    pub(crate) fn side(self) -> Side {
        let (Piece::Man(side) | Piece::King(side)) = self;
        side
    }

    /// Whether the piece has been crowned.
    pub(crate) fn is_king(self) -> bool {
        matches!(self, Piece::King(_))
    }
}

/// A checkers position. The default is the start of the 4x4 game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers {
    /// The pieces of the side to move. The two sets swap with every move.
    pub(crate) own: Bitboard,
    pub(crate) enemy: Bitboard,
    pub(crate) kings: Bitboard,
    rules: CheckersRules,
    turn: Side,
    /// Plies since the last capture or move by a man.
    quiet: u8,
    /// Plies since the start, counted only under a move limit.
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
        let men = |side| size.home_rows(side, size.width() / 2 - 1) & size.playable();
        Checkers::set_up(rules, Side::First, Side::BOTH.map(men), 0)
    }

    /// A position with each side's `pieces`, and its move counts at zero.
    pub(crate) fn set_up(
        rules: CheckersRules,
        turn: Side,
        pieces: [Bitboard; 2],
        kings: Bitboard,
    ) -> Self {
        let (own, enemy) = (pieces[turn as usize], pieces[turn.other() as usize]);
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

    /// The rules in force.
    pub fn rules(&self) -> CheckersRules {
        self.rules
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = Side::BOTH.into_iter().find(|&side| self.pieces(side) & square.bit() != 0)?;
        Some(if self.has_king_on(square) { Piece::King(side) } else { Piece::Man(side) })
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
        self.rules.move_limit().map(|moves| (2 * u16::from(moves)).saturating_sub(self.plies))
    }

    /// The squares of `side`'s pieces.
    #[inline]
    pub(crate) fn pieces(&self, side: Side) -> Bitboard {
        if side == self.turn { self.own } else { self.enemy }
    }

    /// The playable squares with nothing on them.
    #[inline]
    pub(crate) fn empty(&self) -> Bitboard {
        self.rules.size().playable() & !(self.own | self.enemy)
    }
}

impl Game for Checkers {
    type Move = CheckersMove;

    /// The sides alternate.
    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    /// Appends the jumps, and then the steps unless a jump is compulsory, by the fast generator.
    #[inline]
    fn add_moves(&self, moves: &mut Vec<CheckersMove>) {
        if self.plies_left() != Some(0) {
            self.add_jumps_and_steps(moves);
        }
    }

    /// Lists the moves, square by square on 4x4, and sorts them by their piece, steps before jumps,
    /// and then by their paths. The list is short, so the standard sort will do: O(m log m) time
    /// and O(m) space for m moves.
    fn legal_moves(&self) -> Vec<CheckersMove> {
        let mut moves = Vec::new();
        if self.rules.size() != BoardSize::Four {
            moves.reserve(12);
            self.add_moves(&mut moves);
        } else if self.plies_left() != Some(0) {
            moves = self.moves_square_by_square();
        }
        let order = |square| self.rules.size().reading_order(square);
        moves.sort_unstable_by(|a, b| {
            let by_path = || a.path().map(order).cmp(b.path().map(order));
            let start = |mv: &CheckersMove| (order(mv.from()), mv.jumps() > 0);
            start(a).cmp(&start(b)).then_with(by_path)
        });
        moves
    }

    /// Moves the piece, removes what it jumped, and crowns it on the far row.
    #[inline]
    fn play(&self, mv: CheckersMove) -> Self {
        let (from, to, taken) = (mv.from().bit(), mv.to().bit(), mv.captured());
        let was_king = self.has_king_on(mv.from());
        // A man never moves onto its own back row, so reaching either edge crowns it.
        let crown = if was_king { to } else { to & self.rules.size().end_rows() };
        Checkers {
            own: self.enemy & !taken,
            enemy: self.own & !from | to,
            kings: self.kings & !(from | taken) | crown,
            rules: self.rules,
            turn: self.turn.other(),
            quiet: if was_king && taken == 0 { self.quiet.saturating_add(1) } else { 0 },
            plies: self.plies.wrapping_add(u16::from(self.rules.move_limit().is_some())),
        }
    }

    /// A side that cannot move loses, even when the move limit has just been reached.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if !self.can_move() {
            Some(Outcome::Win(self.turn.other()))
        } else {
            (self.plies_left() == Some(0)).then_some(Outcome::Draw)
        }
    }

    /// Hashes the three bitboards and the turn.
    #[inline]
    fn key(&self) -> u64 {
        let turn = if self.turn == Side::First { 0 } else { u64::MAX };
        mix(mix(self.own, self.enemy), self.kings ^ turn)
    }

    /// The plies since the last capture or move by a man. 4x4 has no draw by repetition, and says 0.
    #[inline]
    fn quiet_plies(&self) -> usize {
        if self.rules.size() == BoardSize::Four { 0 } else { usize::from(self.quiet) }
    }

    /// Whether each side has made 40 moves with no capture and no move by a man.
    #[inline]
    fn has_stalled(&self) -> bool {
        self.quiet_plies() >= NO_PROGRESS_PLIES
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
