//! Finding the legal moves under house rules.
//!
//! A flying king goes any distance along a free diagonal. It takes a lone enemy at any distance, and
//! lands on any free square behind it. Taken pieces stay on the board until the move ends, so they are
//! in the way, and cannot be jumped again.
//!
//! Two paths that leave the same position are one move, and the first that is found stands for it.

use crate::core::checkers::board::{Bitboard, Direction, Square, squares};
use crate::core::checkers::generate_fast::{Way, side_by_side};
use crate::core::checkers::moves::CheckersMove;
use crate::core::checkers::position::Checkers;
use crate::core::checkers::rules::Captures;
use crate::core::checkers::variant::Variant;
use crate::core::game::{Game, Side};

/// The squares of `free` that a piece on `start` comes to in `direction`, the nearest first. A piece
/// that `flies` goes on until something is in its way, and any other goes one square.
#[inline]
fn ray(
    start: Square,
    direction: Direction,
    free: Bitboard,
    flies: bool,
) -> impl Iterator<Item = Square> {
    let mut next = direction.shift(start.bit()) & free;
    std::iter::from_fn(move || {
        let square = squares(next).next()?;
        next = if flies { direction.shift(next) & free } else { 0 };
        Some(square)
    })
}

impl Checkers {
    /// Appends every move that the board allows under house rules.
    #[inline(never)]
    pub(in crate::core::checkers) fn add_house_moves(&self, moves: &mut Vec<CheckersMove>) {
        let has_jump = self.add_house_jumps(moves);
        if has_jump && self.rules().forces_captures() {
            return;
        }
        let men = self.own & !self.kings;
        match self.turn() {
            Side::First => self.add_steps_along(upward(men), moves),
            Side::Second => self.add_steps_along(downward(men), moves),
        }
        for king in squares(self.own & self.kings) {
            for direction in Direction::ALL {
                for to in ray(king, direction, self.empty(), self.rules().has_flying_kings()) {
                    moves.push(CheckersMove::step(king, to));
                }
            }
        }
    }

    /// Appends every legal capture under house rules, and says whether there was one.
    #[inline(never)]
    pub(in crate::core::checkers) fn add_house_jumps(&self, moves: &mut Vec<CheckersMove>) -> bool {
        let first = moves.len();
        self.add_capture_paths(moves);
        if moves.len() > first + 1 {
            self.drop_needless_paths(moves, first);
        }
        moves.len() > first
    }

    /// Whether the side to move has a jump under house rules.
    #[inline(never)]
    pub(in crate::core::checkers) fn can_jump_by_house_rules(&self) -> bool {
        let has_victim = |king| self.victims(CheckersMove::starting_at(king)) != 0;
        self.short_jumpers() != 0 || squares(self.flying_kings()).any(has_victim)
    }

    /// The number of legal moves under house rules, or `None` if they have to be listed to be counted.
    /// It counts only the commonest cases: men that have steps, or single jumps that are compulsory.
    #[inline]
    pub(in crate::core::checkers) fn count_simple_house_moves(&self) -> Option<u32> {
        let rules = self.rules();
        if self.own & self.kings != 0 || !rules.has_backward_captures() {
            return None;
        }
        let [up_left, up_right, down_left, down_right] =
            Direction::ALL.map(|direction| self.landings(direction, self.own));
        let landed = up_left | up_right | down_left | down_right;
        if landed == 0 {
            let [(left, men), (right, _)] =
                if self.turn() == Side::First { upward(self.own) } else { downward(self.own) };
            let steps =
                side_by_side(left.shift(men) & self.empty(), right.shift(men) & self.empty());
            return Some(steps.count_ones());
        }
        let may_jump_on = self.jumpers(every_way(landed)) != 0;
        let may_be_crowned = landed & rules.size().crowning_row(self.turn()) != 0;
        if may_jump_on || may_be_crowned || !rules.forces_captures() {
            return None;
        }
        let upward_jumps = side_by_side(up_left, up_right).count_ones();
        Some(upward_jumps + side_by_side(down_left, down_right).count_ones())
    }

    /// Every path by which a legal capture can be made, even where several leave the same position.
    pub(in crate::core::checkers) fn legal_capture_paths(&self) -> Vec<CheckersMove> {
        let mut paths = Vec::new();
        self.add_capture_paths(&mut paths);
        let fewest_jumps = self.fewest_jumps_allowed(&paths);
        paths.retain(|path| path.jumps() >= fewest_jumps);
        paths
    }

    /// Every path by which the legal move `mv` can be made, each as the squares that the piece stands
    /// on. There are several only under house rules, where paths that leave the same position are one move.
    pub fn paths_of(&self, mv: CheckersMove) -> Vec<Vec<Square>> {
        let mut paths = vec![mv];
        if self.rules().has_house_moves() && mv.jumps() > 1 {
            paths = self.legal_capture_paths();
            paths.retain(|&path| self.is_same_move(path, mv));
        }
        paths.into_iter().map(|path| path.path().collect()).collect()
    }

    /// Whether two paths are the same move, because they leave the same position.
    #[inline]
    pub(in crate::core::checkers) fn is_same_move(&self, a: CheckersMove, b: CheckersMove) -> bool {
        a.captured() == b.captured() && self.play(a) == self.play(b)
    }

    /// Appends every finished path of jumps, however few pieces it takes.
    #[inline]
    pub(super) fn add_capture_paths(&self, paths: &mut Vec<CheckersMove>) {
        for from in squares(self.short_jumpers() | self.flying_kings()) {
            let start = CheckersMove::starting_at(from);
            self.add_paths_after(start, self.victims(start), paths);
        }
    }

    /// Removes from the paths in `moves`, from the index `first` on, each that takes too few pieces
    /// or is the same move as an earlier one.
    ///
    /// There are seldom more than a few, so each is compared with all before it: O(p^2) time and O(1)
    /// space for p paths.
    fn drop_needless_paths(&self, moves: &mut Vec<CheckersMove>, first: usize) {
        let fewest_jumps = self.fewest_jumps_allowed(&moves[first..]);
        let mut end = first;
        for index in first..moves.len() {
            let path = moves[index];
            let is_repeat = moves[first..end].iter().any(|&kept| self.is_same_move(kept, path));
            if path.jumps() >= fewest_jumps && !is_repeat {
                moves[end] = path;
                end += 1;
            }
        }
        moves.truncate(end);
    }

    /// The fewest pieces that a capture may take, if these are all the `paths` of the position.
    fn fewest_jumps_allowed(&self, paths: &[CheckersMove]) -> usize {
        if self.rules().captures() != Captures::Longest {
            return 1;
        }
        paths.iter().map(|path| path.jumps()).max().unwrap_or(1)
    }

    /// Appends every way to finish the move `so_far`, whose next jump is over one of `victims`.
    ///
    /// The paths branch like a tree, so a depth-first search lists each once: O(p j) time and space
    /// for p paths of up to j jumps.
    fn add_paths_after(
        &self,
        so_far: CheckersMove,
        victims: Bitboard,
        paths: &mut Vec<CheckersMove>,
    ) {
        for victim in squares(victims) {
            let direction = Direction::of(so_far.to(), victim);
            let count_before = paths.len();
            let mut can_go_on = false;
            for landing in ray(victim, direction, self.free_during(so_far), self.is_flying(so_far))
            {
                let longer = self.extended(so_far, victim, landing);
                let next_victims = self.victims(longer);
                if next_victims != 0 {
                    // A king may stop behind its victim only if it can go on from no square there.
                    if !can_go_on {
                        paths.truncate(count_before);
                        can_go_on = true;
                    }
                    self.add_paths_after(longer, next_victims, paths);
                } else if !can_go_on {
                    paths.push(longer);
                }
            }
        }
    }

    /// The enemies that the move `so_far` could jump next.
    #[inline(always)]
    fn victims(&self, so_far: CheckersMove) -> Bitboard {
        let free = self.free_during(so_far);
        let flies = self.is_flying(so_far);
        let mut jumpable = 0;
        for direction in Direction::ALL {
            let mut reached = direction.shift(so_far.to().bit());
            while flies && reached & free != 0 {
                reached = direction.shift(reached);
            }
            let has_free_square_behind = direction.back().shift(free);
            jumpable |= reached & has_free_square_behind;
        }
        jumpable & self.enemy & !so_far.captured() & self.within_reach(so_far)
    }

    /// The move `so_far` with one more jump, over `victim` to `landing`.
    #[inline]
    fn extended(&self, so_far: CheckersMove, victim: Square, landing: Square) -> CheckersMove {
        let longer = so_far.and_jump_over(victim, landing);
        if self.crowns_at_once(landing) && !self.has_king_on(so_far.from()) {
            longer.with_early_crown()
        } else {
            longer
        }
    }

    /// Whether a man that lands on `square` in a capture is a king at once, as in Russian draughts.
    #[inline]
    pub(in crate::core::checkers) fn crowns_at_once(&self, square: Square) -> bool {
        let rules = self.rules();
        rules.variant() == Variant::Russian && rules.size().crowns(self.turn(), square)
    }

    /// The squares that the piece which is making the move `so_far` may jump over. Without backward
    /// captures, a man has only those ahead of it.
    #[inline]
    fn within_reach(&self, so_far: CheckersMove) -> Bitboard {
        if self.rules().has_backward_captures() || self.has_king_on(so_far.from()) {
            return Bitboard::MAX;
        }
        // Subtracting 1 from a square's bit gives all the lower bits, which are the squares below it.
        let below = so_far.to().bit() - 1;
        if self.turn() == Side::First { !below } else { below }
    }

    /// Whether the piece that is making the move `so_far` is a flying king by now.
    #[inline]
    fn is_flying(&self, so_far: CheckersMove) -> bool {
        self.flying_kings() & so_far.from().bit() != 0 || so_far.has_early_crown()
    }

    /// The squares that are free during the move `so_far`, which include the one that it left.
    #[inline]
    fn free_during(&self, so_far: CheckersMove) -> Bitboard {
        self.empty() | so_far.from().bit()
    }

    /// The kings of the side to move, if kings fly.
    #[inline]
    pub(super) fn flying_kings(&self) -> Bitboard {
        if self.rules().has_flying_kings() { self.own & self.kings } else { 0 }
    }

    /// The pieces of the side to move that can jump an enemy next to them.
    #[inline]
    fn short_jumpers(&self) -> Bitboard {
        if self.rules().has_backward_captures() {
            return self.jumpers(every_way(self.own));
        }
        let (up, down) = self.upward_and_downward(self.turn());
        self.jumpers(upward(up)) | self.jumpers(downward(down))
    }
}

/// The two ways up the board, for these `pieces`.
#[inline(always)]
fn upward(pieces: Bitboard) -> [Way; 2] {
    [(Direction::UpLeft, pieces), (Direction::UpRight, pieces)]
}

/// The two ways down the board, for these `pieces`.
#[inline(always)]
fn downward(pieces: Bitboard) -> [Way; 2] {
    [(Direction::DownLeft, pieces), (Direction::DownRight, pieces)]
}

/// All four ways, for these `pieces`.
#[inline(always)]
fn every_way(pieces: Bitboard) -> [Way; 4] {
    Direction::ALL.map(|direction| (direction, pieces))
}
