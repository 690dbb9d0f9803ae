//! Finding the legal moves of a checkers position, for all its pieces at once.
//!
//! This is `generate.rs` tuned for speed, and a test checks that the two find the same moves.
//!
//! Shifting a set of pieces moves them all one step in a direction. Those that land on an empty
//! square can step that way. Those that land on an enemy, and after a second shift on an empty
//! square, can jump.
//!
//! Under house rules each question is handed on to `house/generate.rs`.

use super::board::Direction::{self, DownLeft, DownRight, UpLeft, UpRight};
use super::board::{Bitboard, squares};
use super::moves::CheckersMove;
use super::position::Checkers;
use crate::core::game::{Game, Side};

/// A direction, and the pieces that may go in it.
pub type Way = (Direction, Bitboard);

/// Runs `$body` with `$ways` as an array of the ways that the side to move can go.
///
/// The body is compiled once for each of three cases, so that every shift is by a constant, and a
/// side without kings tries two directions and not four.
macro_rules! with_ways {
    ($position:expr, $ways:ident => $body:expr) => {{
        let (up, down) = $position.upward_and_downward($position.turn());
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

/// Calls `squares_of` for each of `ways`, and gives the union of the sets that it returns.
#[inline(always)]
fn union<const N: usize>(
    ways: [Way; N],
    squares_of: impl Fn(Direction, Bitboard) -> Bitboard,
) -> Bitboard {
    let mut all = 0;
    for (direction, pieces) in ways {
        all |= squares_of(direction, pieces);
    }
    all
}

/// Joins the squares where leftward moves end and those where rightward moves end into one set,
/// which has a bit for each move.
///
/// Two moves may end on one square, so the `right` ones are first shifted onto the unplayed squares
/// beside them. One count of bits then serves two directions.
#[inline(always)]
pub fn side_by_side(left: Bitboard, right: Bitboard) -> Bitboard {
    left | (right >> 1)
}

impl Checkers {
    /// Whether captures are forced and the side to move has one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.rules().forces_captures() && self.can_jump()
    }

    /// Whether the side to move has a step or a jump.
    #[inline]
    pub(super) fn can_move(&self) -> bool {
        self.step_targets(self.turn()) != 0 || self.can_jump()
    }

    /// Whether the side to move has a jump.
    #[inline]
    pub(crate) fn can_jump(&self) -> bool {
        if self.rules().has_house_moves() {
            return self.can_jump_by_house_rules();
        }
        with_ways!(self, ways => self.jumpers(ways) != 0)
    }

    /// Whether the other side would have a jump if it were to move.
    #[inline]
    pub(crate) fn is_threatened(&self) -> bool {
        let pieces = Side::BOTH.map(|side| self.pieces(side));
        let after_passing = Checkers::set_up(self.rules(), self.turn().other(), pieces, self.kings);
        after_passing.can_jump()
    }

    /// The empty squares that `side` can reach by one step.
    #[inline]
    pub(crate) fn step_targets(&self, side: Side) -> Bitboard {
        let (up, down) = self.upward_and_downward(side);
        let above = UpLeft.shift(up) | UpRight.shift(up);
        let below = DownLeft.shift(down) | DownRight.shift(down);
        (above | below) & self.empty()
    }

    /// The number of legal moves, or `None` if they have to be listed to be counted.
    #[inline]
    pub(crate) fn count_simple_moves(&self) -> Option<u32> {
        if self.is_out_of_moves() {
            return Some(0);
        }
        if self.rules().has_house_moves() {
            return self.count_simple_house_moves();
        }
        with_ways!(self, ways => self.count_moves_along(ways))
    }

    /// Appends every move that the board allows, whatever the move limit says.
    #[inline]
    pub(crate) fn add_jumps_and_steps(&self, moves: &mut Vec<CheckersMove>) {
        if self.rules().has_house_moves() {
            return self.add_house_moves(moves);
        }
        with_ways!(self, ways => {
            let has_jump = self.add_jumps_along(ways, moves);
            if !has_jump || !self.rules().forces_captures() {
                self.add_steps_along(ways, moves);
            }
        });
    }

    /// Appends every complete jump of the side to move, and says whether there was one.
    #[inline]
    pub(crate) fn add_jumps(&self, moves: &mut Vec<CheckersMove>) -> bool {
        if self.rules().has_house_moves() {
            return self.add_house_jumps(moves);
        }
        with_ways!(self, ways => self.add_jumps_along(ways, moves))
    }

    /// The pieces of `side` that may move up the board, and those that may move down. Kings are in
    /// both sets.
    #[inline(always)]
    pub(super) fn upward_and_downward(&self, side: Side) -> (Bitboard, Bitboard) {
        let pieces = self.pieces(side);
        let kings = pieces & self.kings;
        if side == Side::First { (pieces, kings) } else { (kings, pieces) }
    }

    /// The squares on which the mover's `pieces` land by one jump in `direction`.
    #[inline(always)]
    pub(super) fn landings(&self, direction: Direction, pieces: Bitboard) -> Bitboard {
        let victims = direction.shift(pieces) & self.enemy;
        direction.shift(victims) & self.empty()
    }

    /// The pieces that can jump along one of `ways`. They are found by working back from the empty
    /// squares.
    #[inline(always)]
    pub(super) fn jumpers<const N: usize>(&self, ways: [Way; N]) -> Bitboard {
        union(ways, |direction, pieces| {
            let victims = direction.back().shift(self.empty()) & self.enemy;
            direction.back().shift(victims) & pieces
        })
    }

    /// Counts the legal moves along `ways`, a whole direction at a time. It gives `None` for the
    /// rare cases: a jump that is optional, a triple jump, or a double jump by a side that has
    /// kings.
    #[inline(always)]
    fn count_moves_along<const N: usize>(&self, ways: [Way; N]) -> Option<u32> {
        let landed = union(ways, |direction, pieces| self.landings(direction, pieces));
        if !self.rules().forces_captures() && landed != 0 {
            return None;
        }
        let landed_twice = union(ways, |direction, _| self.landings(direction, landed));
        if landed_twice != 0 {
            let has_only_men = N == 2;
            return if has_only_men { self.count_jumps_of_men(ways[0], ways[1]) } else { None };
        }
        // What is left is either single jumps, which are compulsory, or steps.
        let open_to_steps = if landed == 0 { self.empty() } else { 0 };
        let ends = |(direction, pieces): Way| {
            self.landings(direction, pieces) | (direction.shift(pieces) & open_to_steps)
        };
        let mut count = 0;
        for &[left, right] in ways.as_chunks().0 {
            count += side_by_side(ends(left), ends(right)).count_ones();
        }
        Some(count)
    }

    /// Counts the single and double jumps of a side without kings, whose men go `left` and `right`.
    /// It gives `None` if there is a longer jump.
    #[inline(always)]
    fn count_jumps_of_men(&self, (left, men): Way, (right, _): Way) -> Option<u32> {
        const ANYWHERE: Bitboard = u64::MAX;
        // The squares from which a man would have to jump on, if it landed there.
        let jumps_on = self.jumpers([(left, ANYWHERE), (right, ANYWHERE)]);
        let mut count = 0;
        let mut landed_twice = 0;
        for first_direction in [left, right] {
            let landed_once = self.landings(first_direction, men);
            let then_left = self.landings(left, landed_once);
            let then_right = self.landings(right, landed_once);
            count += (landed_once & !jumps_on).count_ones();
            count += side_by_side(then_left, then_right).count_ones();
            landed_twice |= then_left | then_right;
        }
        let has_third_jump = landed_twice & jumps_on != 0;
        if has_third_jump { None } else { Some(count) }
    }

    /// Appends every step along `ways`.
    #[inline(always)]
    pub(super) fn add_steps_along<const N: usize>(
        &self,
        ways: [Way; N],
        moves: &mut Vec<CheckersMove>,
    ) {
        for (direction, pieces) in ways {
            for to in squares(direction.shift(pieces) & self.empty()) {
                let from = to.next(direction.back());
                moves.push(CheckersMove::step(from, to));
            }
        }
    }

    /// Appends every complete jump that starts along one of `ways`, and says whether there was one.
    #[inline(always)]
    fn add_jumps_along<const N: usize>(
        &self,
        ways: [Way; N],
        moves: &mut Vec<CheckersMove>,
    ) -> bool {
        let jumpers = self.jumpers(ways);
        for from in squares(jumpers) {
            let start = CheckersMove::starting_at(from);
            self.finish_jump(start, self.open_directions(start), moves);
        }
        jumpers != 0
    }

    /// The directions in which the move `so_far` can jump on, as a set with bit i for
    /// `Direction::ALL[i]`.
    ///
    /// A man stays a man until its move ends, so the far row stops it.
    #[inline(always)]
    fn open_directions(&self, so_far: CheckersMove) -> u32 {
        const UPWARD: u32 = 0b0011;
        const DOWNWARD: u32 = 0b1100;
        let start = so_far.from().bit();
        let piece = so_far.to().bit();
        let not_yet_jumped = self.enemy & !so_far.captured();
        let free = self.empty() | start;
        let mut open = 0;
        for direction in Direction::ALL {
            let victim = direction.shift(piece) & not_yet_jumped;
            if direction.shift(victim) & free != 0 {
                open |= 1 << direction as u32;
            }
        }
        let forward = if self.turn() == Side::First { UPWARD } else { DOWNWARD };
        let is_king = self.kings & start != 0;
        if is_king { open } else { open & forward }
    }

    /// Appends every way to finish the move `so_far`, which can jump on in the set of `open`
    /// directions.
    ///
    /// The paths branch like a tree, so a depth-first search lists each once: O(p j) time and space
    /// for p paths of up to j jumps.
    fn finish_jump(&self, so_far: CheckersMove, mut open: u32, moves: &mut Vec<CheckersMove>) {
        while open != 0 {
            // Take the direction of the lowest bit out of the set.
            let direction = Direction::ALL[open.trailing_zeros() as usize % 4];
            open &= open - 1;

            let longer = so_far.and_jump(direction);
            let onward = self.open_directions(longer);
            if onward == 0 {
                moves.push(longer);
            } else {
                self.finish_jump(longer, onward, moves);
            }
        }
    }
}
