//! The method for checkers, which goes by the size of the board.

use super::draw_rules::Repeats;
use super::large::LargeBoards;
use super::small::Graph;
use super::{Method, traps};
use crate::core::{BoardSize, Checkers, CheckersMove, Game, History};
use crate::search::{Exact, Limit, Solvability, Tables, Unsolved, Verdict};

/// The most nodes in a try at proving that one more move is as good as the best.
const OTHER_MOVE_EFFORT: u64 = 64_000;

/// What is known about checkers.
#[derive(Default)]
pub struct AnyBoard {
    small: Graph,
    large: LargeBoards,
}

/// Whether `position` is on the board whose positions can all be listed.
fn is_small(position: &Checkers) -> bool {
    position.rules().size() == BoardSize::Four
}

impl AnyBoard {
    /// Whether `mv` keeps `value`, as far as tries of up to `effort` nodes can prove.
    ///
    /// Where only the result is known, one question about one side is enough.
    fn keeps_within(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        (value, effort): (Exact, u64),
        limit: &Limit,
    ) -> Result<bool, Unsolved> {
        let (next, mover) = (position.play(mv), position.turn());
        if value.plies().is_some() {
            let found = self.value(&next, limit)?.one_ply_earlier(true);
            return Ok(found == value);
        }
        Ok(match value.verdict() {
            Verdict::Loss => true,
            Verdict::Draw => self.large.is_safe(&next, mover, effort, limit) == Some(true),
            Verdict::Win => {
                self.large.is_safe(&next, mover.other(), effort, limit) == Some(false)
                    && self.value(&next, limit).is_ok_and(|next| next.verdict() == Verdict::Loss)
            }
        })
    }
}

impl Method<Checkers> for AnyBoard {
    /// 4x4 is solved at once, as it has few enough positions to list.
    fn solvability(&self, position: &Checkers) -> Solvability {
        if is_small(position) { Solvability::Instant } else { self.large.solvability(position) }
    }

    /// Looks the position up, or proves it.
    fn value(&mut self, position: &Checkers, limit: &Limit) -> Result<Exact, Unsolved> {
        if is_small(position) {
            Ok(self.small.value(position))
        } else {
            self.large.value(position, limit)
        }
    }

    /// Takes as long as the proof needs.
    fn keeps(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        value: Exact,
        limit: &Limit,
    ) -> Result<bool, Unsolved> {
        self.keeps_within(position, mv, (value, u64::MAX), limit)
    }

    /// Gives each move a share of effort, so that one hard proof does not hold up the rest.
    fn keeping(
        &mut self,
        position: &Checkers,
        value: Exact,
        limit: &Limit,
    ) -> Result<Vec<CheckersMove>, Unsolved> {
        // Following one proof is what makes a win get nearer.
        let effort = if value.verdict() == Verdict::Win { 0 } else { OTHER_MOVE_EFFORT };
        let mut kept = Vec::new();
        for mv in position.legal_moves() {
            if self.keeps_within(position, mv, (value, effort), limit)? {
                kept.push(mv);
            }
        }
        Ok(kept)
    }

    /// Weighs traps over the rest of the game on 4x4, and otherwise over the next few moves.
    fn escape_chance(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        limit: &Limit,
    ) -> Result<f32, Unsolved> {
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
            moves.sort_by_cached_key(|&mv| traps::standing(&self.large, &position.play(mv)));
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
}
