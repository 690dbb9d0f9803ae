//! Checkers moves, and finding the legal ones.

use super::board::{Bitboard, Direction, Square, squares};
use super::position::Checkers;
use super::rules::Captures;
use crate::core::game::{Game, Side};

/// A step, or a whole jump or multi-jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))] // Copied as one word.
pub struct CheckersMove {
    /// Each jump's direction in two bits, the first lowest. No board allows more than 9 jumps.
    directions: u32,
    from: Square,
    to: Square,
    jumps: u16,
}

impl CheckersMove {
    /// The square that the piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square on which the piece ends.
    #[inline]
    pub fn to(self) -> Square {
        self.to
    }

    /// How many pieces the move captures.
    #[inline]
    pub fn jumps(self) -> usize {
        usize::from(self.jumps)
    }

    /// Every square that the piece stands on, from the first to the last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let landings = self.hops().map(|(_, landing)| landing);
        [self.from].into_iter().chain(landings).chain((self.jumps == 0).then_some(self.to))
    }

    /// The squares of the captured pieces.
    #[inline]
    pub(crate) fn captured(self) -> Bitboard {
        self.hops().fold(0, |taken, (over, _)| taken | over.bit())
    }

    /// For each jump, the square jumped over and the square landed on.
    #[inline]
    fn hops(self) -> impl Iterator<Item = (Square, Square)> {
        let mut at = self.from;
        (0..self.jumps).map(move |hop| {
            let direction = Direction::ALL[(self.directions >> (2 * hop)) as usize % 4];
            let over = at.next(direction);
            at = over.next(direction);
            (over, at)
        })
    }

    /// A move from one square to another that has captured nothing.
    #[inline]
    fn plain(from: Square, to: Square) -> Self {
        CheckersMove { directions: 0, from, to, jumps: 0 }
    }

    /// This move with one more jump.
    #[inline]
    fn and_jump(self, direction: Direction) -> Self {
        CheckersMove {
            directions: self.directions | (direction as u32) << (2 * self.jumps),
            from: self.from,
            to: self.to.next(direction).next(direction),
            jumps: self.jumps + 1,
        }
    }
}

impl Checkers {
    /// Whether captures are forced and the side to move has one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.rules().captures() == Captures::Forced && self.jumpers() != 0
    }

    /// The pieces of `side` that may go in `direction`: its kings, and its men if that is forward.
    #[inline]
    fn movers(&self, side: Side, direction: Direction) -> Bitboard {
        let forward = direction.is_up() == (side == Side::First);
        self.pieces(side) & if forward { u64::MAX } else { self.kings }
    }

    /// The squares that `side` can reach by one step in `direction`.
    #[inline]
    fn steps(&self, side: Side, direction: Direction) -> Bitboard {
        direction.shift(self.movers(side, direction)) & self.empty()
    }

    /// The squares that `side` can reach by one step.
    #[inline]
    pub(crate) fn step_targets(&self, side: Side) -> Bitboard {
        Direction::ALL.iter().fold(0, |all, &direction| all | self.steps(side, direction))
    }

    /// How many steps the side to move has.
    #[inline]
    pub(crate) fn step_count(&self) -> u32 {
        Direction::ALL.iter().map(|&way| self.steps(self.turn(), way).count_ones()).sum()
    }

    /// The pieces of the side to move that can jump.
    #[inline]
    pub(crate) fn jumpers(&self) -> Bitboard {
        Direction::ALL.iter().fold(0, |all, &direction| {
            let exposed = direction.back().shift(self.empty()) & self.enemy;
            all | direction.back().shift(exposed) & self.movers(self.turn(), direction)
        })
    }

    /// Appends every move that the board allows, whatever the move limit says.
    #[inline]
    pub(crate) fn add_jumps_and_steps(&self, moves: &mut Vec<CheckersMove>) {
        if self.add_jumps(moves) && self.rules().captures() == Captures::Forced {
            return;
        }
        for direction in Direction::ALL {
            for to in squares(self.steps(self.turn(), direction)) {
                moves.push(CheckersMove::plain(to.next(direction.back()), to));
            }
        }
    }

    /// Appends every complete jump, and says whether there was one.
    #[inline]
    pub(crate) fn add_jumps(&self, moves: &mut Vec<CheckersMove>) -> bool {
        let jumpers = self.jumpers();
        for from in squares(jumpers) {
            self.finish_jump(CheckersMove::plain(from, from), self.enemy, moves);
        }
        jumpers != 0
    }

    /// Appends every way to finish `so_far` by jumping pieces of `victims`.
    ///
    /// The paths form a tree, so a depth-first search lists each once: O(p j) for p paths of up
    /// to j jumps. A man stays a man until the move ends, so the far row stops it.
    fn finish_jump(&self, so_far: CheckersMove, victims: Bitboard, moves: &mut Vec<CheckersMove>) {
        let start = so_far.from.bit();
        let free = self.empty() | start;
        let mut finished = true;
        for direction in Direction::ALL {
            let over = direction.shift(so_far.to.bit()) & victims;
            if direction.shift(over) & free != 0 && self.movers(self.turn(), direction) & start != 0
            {
                finished = false;
                self.finish_jump(so_far.and_jump(direction), victims & !over, moves);
            }
        }
        if finished {
            moves.push(so_far);
        }
    }
}
