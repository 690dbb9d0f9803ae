//! The method for checkers, which goes by the size of the board.

use super::draw_rules::Repeats;
use super::endings::Tables;
use super::exact::{Exact, Solvability, Verdict};
use super::large::LargeBoards;
use super::look_up::CheckersLookUp;
use super::method::{Effort, Method, Solved, TableLookUp};
use super::small::Graph;
use super::traps;
use crate::core::solvable::Solvable;
use crate::core::{BoardSize, Checkers, CheckersMove, Game, History};
use crate::search::limit::Limit;

/// The most nodes in a try at proving that one more move is as good as the best.
const OTHER_MOVE_EFFORT: u64 = 64_000;

/// What is known about checkers.
#[derive(Default)]
struct AnyBoard {
    small: Graph,
    large: LargeBoards,
}

/// Whether `position` is on the board whose positions can all be listed.
fn is_small(position: &Checkers) -> bool {
    position.rules().size() == BoardSize::Four
}

impl Solvable for Checkers {
    /// A solver for checkers that knows nothing yet.
    fn new_solver() -> Box<dyn Method<Checkers>> {
        Box::new(AnyBoard::default())
    }
}

impl Method<Checkers> for AnyBoard {
    /// 4x4 is solved at once, as it has few enough positions to list.
    fn solvability(&self, position: &Checkers) -> Solvability {
        if is_small(position) { Solvability::Instant } else { self.large.solvability(position) }
    }

    /// Whether the board is 8x8, where a proof is given up after a few nodes.
    fn is_usually_brief(&self, position: &Checkers) -> bool {
        position.rules().size() == BoardSize::Eight
    }

    /// Looks the position up, or proves it.
    fn value(&mut self, position: &Checkers, limit: &Limit) -> Solved<Exact> {
        if is_small(position) {
            Ok(self.small.value(position))
        } else {
            self.large.value(position, limit)
        }
    }

    /// Values the move. Where only the result is known, one question about one side is enough.
    fn keeps(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        value: Exact,
        effort: Effort,
        limit: &Limit,
    ) -> Solved<bool> {
        let (next, mover) = (position.play(mv), position.turn());
        if value.plies().is_some() {
            return Ok(self.value(&next, limit)?.one_ply_earlier(true) == value);
        }
        let effort = match (effort, value.verdict()) {
            (Effort::Full, _) => u64::MAX,
            // Following one proof is what makes a win get nearer.
            (Effort::Brief, Verdict::Win) => 0,
            (Effort::Brief, _) => OTHER_MOVE_EFFORT,
        };
        Ok(match value.verdict() {
            Verdict::Loss => true,
            Verdict::Draw => self.large.is_safe(&next, mover, effort, limit) == Some(true),
            Verdict::Win => {
                self.large.is_safe(&next, mover.other(), effort, limit) == Some(false)
                    && self.value(&next, limit).is_ok_and(|next| next.verdict() == Verdict::Loss)
            }
        })
    }

    /// Weighs traps over the rest of the game on 4x4, and otherwise over the next few moves.
    fn escape_chance(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        limit: &Limit,
    ) -> Solved<f32> {
        let next = position.play(mv);
        Ok(match is_small(position) {
            true => self.small.escape_chance(&next),
            false => traps::escape_chance(&mut self.large, &next, limit),
        })
    }

    /// The moves that the proof relies on come first. A stable sort: O(m log m) time and O(m)
    /// space for m moves.
    fn likely_order(&mut self, position: &Checkers, _: &Limit) -> Vec<CheckersMove> {
        let mut moves = position.legal_moves();
        if !is_small(position) {
            moves.sort_by_cached_key(|&mv| traps::merit(&self.large, &position.play(mv)));
        }
        moves
    }

    /// Looks the move up in the prover's memory.
    fn known_safety(&mut self, position: &Checkers, mv: CheckersMove) -> Option<bool> {
        self.large.is_safe(&position.play(mv), position.turn(), 0, &Limit::default())
    }

    /// Hands the tables to the prover.
    fn use_tables(&mut self, tables: Tables, may_build: bool) {
        (self.large.prover.tables, self.large.never_builds) = (tables, !may_build);
    }

    /// Notes the positions that have come twice.
    fn follow(&mut self, game: &History<Checkers>) {
        self.large.repeats = Repeats::of(game);
    }

    /// A look-up in the `tables` for the game's size of board, if any of them is there.
    fn table_look_up<'a>(
        &self,
        game: &History<Checkers>,
        tables: &'a Tables,
    ) -> Option<Box<dyn TableLookUp<Checkers> + 'a>> {
        Some(Box::new(CheckersLookUp::new(game, tables)?))
    }
}
