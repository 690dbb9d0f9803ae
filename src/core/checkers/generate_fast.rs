//! Finding the legal moves of a checkers position, for all its pieces at once.
//!
//! This is `generate.rs` tuned for speed, and a test holds the two to the same moves.

use super::board::Direction::{self, DownLeft, DownRight, UpLeft, UpRight};
use super::board::{Bitboard, squares};
use super::moves::CheckersMove;
use super::position::Checkers;
use super::rules::Captures;
use crate::core::game::{Game, Side};

/// A direction, and the pieces that may go that way.
type Way = (Direction, Bitboard);

/// Runs `$body` with `$ways` as the ways of `$side`'s pieces. The body is compiled once for each
/// case, so that every shift is by a constant and a side without kings does half the work.
macro_rules! with_ways {
    ($position:expr, $side:expr, $ways:ident => $body:expr) => {{
        let pieces = $position.pieces($side);
        let kings = pieces & $position.kings;
        let (up, down) = if $side == Side::First { (pieces, kings) } else { (kings, pieces) };
        if down == 0 {
            let $ways = [(UpLeft, up), (UpRight, up)];
            $body
        } else if up == 0 {
            let $ways = [(DownLeft, down), (DownRight, down)];
            $body
        } else {
            let $ways = [(UpLeft, up), (UpRight, up), (DownLeft, down), (DownRight, down)];
            $body
        }
    }};
}

/// The squares that `reach` gives for any of `ways`.
#[inline(always)]
fn union<const N: usize>(
    ways: [Way; N],
    reach: impl Fn(Direction, Bitboard) -> Bitboard,
) -> Bitboard {
    let mut all = 0;
    for (direction, pieces) in ways {
        all |= reach(direction, pieces);
    }
    all
}

impl Checkers {
    /// Whether captures are forced and the side to move has one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.rules().captures() == Captures::Forced && self.can_jump()
    }

    /// Whether the side to move has a step or a jump.
    #[inline]
    pub(super) fn can_move(&self) -> bool {
        self.step_targets(self.turn()) != 0 || self.can_jump()
    }

    /// Whether the side to move has a jump.
    #[inline]
    pub(crate) fn can_jump(&self) -> bool {
        with_ways!(self, self.turn(), ways => self.jumpers(ways) != 0)
    }

    /// Whether the other side would have a jump if it were to move.
    #[inline]
    pub(crate) fn is_threatened(&self) -> bool {
        let pieces = Side::BOTH.map(|side| self.pieces(side));
        Checkers::set_up(self.rules(), self.turn().other(), pieces, self.kings).can_jump()
    }

    /// The squares that `side` can reach by one step.
    #[inline]
    pub(crate) fn step_targets(&self, side: Side) -> Bitboard {
        let (pieces, kings) = (self.pieces(side), self.pieces(side) & self.kings);
        let (up, down) = if side == Side::First { (pieces, kings) } else { (kings, pieces) };
        (UpLeft.shift(up) | UpRight.shift(up) | DownLeft.shift(down) | DownRight.shift(down))
            & self.empty()
    }

    /// The number of moves, unless counting them takes listing them.
    #[inline]
    pub(crate) fn count_simple_moves(&self) -> Option<u32> {
        if self.plies_left() == Some(0) {
            return Some(0);
        }
        with_ways!(self, self.turn(), ways => self.count(ways))
    }

    /// Appends every move that the board allows, whatever the move limit says.
    #[inline]
    pub(crate) fn add_jumps_and_steps(&self, moves: &mut Vec<CheckersMove>) {
        with_ways!(self, self.turn(), ways => {
            if !self.add_jumps_along(ways, moves) || self.rules().captures() == Captures::Optional {
                for (direction, pieces) in ways {
                    for to in squares(direction.shift(pieces) & self.empty()) {
                        moves.push(CheckersMove::plain(to.next(direction.back()), to));
                    }
                }
            }
        });
    }

    /// Appends every complete jump, and says whether there was one.
    #[inline]
    pub(crate) fn add_jumps(&self, moves: &mut Vec<CheckersMove>) -> bool {
        with_ways!(self, self.turn(), ways => self.add_jumps_along(ways, moves))
    }

    /// The squares on which `pieces` land by one jump in `direction`.
    #[inline(always)]
    fn landings(&self, direction: Direction, pieces: Bitboard) -> Bitboard {
        direction.shift(direction.shift(pieces) & self.enemy) & self.empty()
    }

    /// The pieces that can jump along one of `ways`.
    #[inline(always)]
    fn jumpers<const N: usize>(&self, ways: [Way; N]) -> Bitboard {
        union(ways, |direction, pieces| {
            direction.back().shift(direction.back().shift(self.empty()) & self.enemy) & pieces
        })
    }

    /// Counts steps or single jumps a whole direction at a time.
    #[inline(always)]
    fn count<const N: usize>(&self, ways: [Way; N]) -> Option<u32> {
        let landed = union(ways, |direction, pieces| self.landings(direction, pieces));
        if self.rules().captures() == Captures::Optional && landed != 0 {
            return None;
        }
        if union(ways, |direction, _| self.landings(direction, landed)) != 0 {
            return if N == 2 { self.count_jumps_of_men(ways) } else { None };
        }
        let free = if landed == 0 { self.empty() } else { 0 };
        let mut ends = [0; 2];
        for (direction, pieces) in ways {
            // Moved one file to the left, rightward moves end on the unused squares, so that one
            // count covers two directions.
            let (is_down, is_right) = (direction as usize / 2, direction as usize % 2);
            ends[is_down] |=
                (self.landings(direction, pieces) | direction.shift(pieces) & free) >> is_right;
        }
        Some(ends[0].count_ones() + ends[1].count_ones())
    }

    /// Counts the single and double jumps of a side without kings, unless it has a longer one.
    #[inline(always)]
    fn count_jumps_of_men<const N: usize>(&self, ways: [Way; N]) -> Option<u32> {
        let can_go_on = self.jumpers(ways.map(|(direction, _)| (direction, u64::MAX)));
        let (mut count, mut twice) = (0, 0);
        for (first, pieces) in ways {
            let once = self.landings(first, pieces);
            let [left, right] = [ways[0], ways[1]].map(|(second, _)| self.landings(second, once));
            count += (once & !can_go_on).count_ones() + (left | right >> 1).count_ones();
            twice |= left | right;
        }
        (twice & can_go_on == 0).then_some(count)
    }

    /// Appends every complete jump along `ways`, and says whether there was one.
    #[inline(always)]
    fn add_jumps_along<const N: usize>(
        &self,
        ways: [Way; N],
        moves: &mut Vec<CheckersMove>,
    ) -> bool {
        let jumpers = self.jumpers(ways);
        for from in squares(jumpers) {
            let start = CheckersMove::plain(from, from);
            self.finish_jump(start, self.open_directions(start), moves);
        }
        jumpers != 0
    }

    /// The directions, a bit each, in which `so_far` can jump on. A man stays a man until the
    /// move ends, so the far row stops it.
    #[inline(always)]
    fn open_directions(&self, so_far: CheckersMove) -> u32 {
        let (start, at) = (so_far.from().bit(), so_far.to().bit());
        let (victims, free) = (self.enemy & !so_far.captured(), self.empty() | start);
        let mut open = 0;
        for direction in Direction::ALL {
            open |= u32::from(direction.shift(direction.shift(at) & victims) & free != 0)
                << direction as u32;
        }
        let forward = if self.turn() == Side::First { 0b0011 } else { 0b1100 };
        open & if self.kings & start != 0 { 0b1111 } else { forward }
    }

    /// Appends every way to finish `so_far`, which can go on in the `open` directions.
    ///
    /// The paths form a tree, so a depth-first search lists each once: O(p j) time and space for p
    /// paths of up to j jumps.
    fn finish_jump(&self, so_far: CheckersMove, mut open: u32, moves: &mut Vec<CheckersMove>) {
        while open != 0 {
            let longer = so_far.and_jump(Direction::ALL[open.trailing_zeros() as usize % 4]);
            open &= open - 1;
            match self.open_directions(longer) {
                0 => moves.push(longer),
                onward => self.finish_jump(longer, onward, moves),
            }
        }
    }
}
