//! The solver for checkers, which hands each question to the part that knows that size of board.

use foldhash::HashMap;

use super::draw_rules::Repeats;
use super::endings::Tables;
use super::endings::kind::TableKind;
use super::exact::{Exact, Solvability, Verdict};
use super::large::LargeBoards;
use super::look_up::CheckersLookUp;
use super::method::{Effort, Method, MissingTables, Solved, TableLookUp};
use super::small::SmallBoard;
use super::traps;
use crate::core::solvable::Solvable;
use crate::core::{BoardSize, Checkers, CheckersMove, CheckersRules, Game, History};
use crate::search::limit::Limit;

/// The most nodes in a brief try at proving that one more move holds a draw.
const BRIEF_TRY_NODES: u64 = 64_000;

/// What is known about checkers, on every size of board.
#[derive(Default)]
struct CheckersSolver {
    /// A graph of 4x4 for each set of rules, with no move limit.
    small: HashMap<CheckersRules, SmallBoard>,
    large: LargeBoards,
}

impl CheckersSolver {
    /// The graph of 4x4 for the rules of `position`.
    fn small(&mut self, position: &Checkers) -> &mut SmallBoard {
        let rules = position.rules().unlimited();
        self.small.entry(rules).or_insert_with(|| SmallBoard::new(rules.is_giveaway()))
    }
}

/// Whether `position` is on the 4x4 board, whose positions can all be listed.
fn is_small(position: &Checkers) -> bool {
    position.rules().size() == BoardSize::Four
}

impl Solvable for Checkers {
    /// A solver for checkers that knows nothing yet.
    fn new_solver() -> Box<dyn Method<Checkers>> {
        Box::new(CheckersSolver::default())
    }
}

impl Method<Checkers> for CheckersSolver {
    /// Whether a checkers `position` can be solved, and how quickly. Any on 4x4 is solved at once.
    fn solvability(&self, position: &Checkers) -> Solvability {
        if is_small(position) { Solvability::Instant } else { self.large.solvability(position) }
    }

    /// Whether a solve of `position` is usually brief. It is on 8x8 beyond the tables, where a proof is
    /// soon given up.
    fn is_usually_brief(&self, position: &Checkers) -> bool {
        position.rules().size() == BoardSize::Eight && self.large.table_distance(position).is_none()
    }

    /// The value of a checkers `position` for the side to move, which is either looked up or
    /// proved.
    fn value(&mut self, position: &Checkers, limit: &Limit) -> Solved<Exact> {
        if is_small(position) {
            Ok(self.small(position).value(position))
        } else {
            self.large.value(position, limit)
        }
    }

    /// Whether `mv` is a best move: one that keeps `value`, which is the value of `position`.
    fn keeps_value(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        value: Exact,
        effort: Effort,
        limit: &Limit,
    ) -> Solved<bool> {
        let next = position.play(mv);
        if value.plies().is_some() {
            let move_value = self.value(&next, limit)?.one_ply_earlier(true);
            return Ok(move_value == value);
        }
        // Only the result is known, so it is enough to ask whether one side avoids losing.
        let mover = position.turn();
        match value.verdict() {
            Verdict::Loss => Ok(true),
            Verdict::Draw => {
                let nodes = if effort == Effort::Full { u64::MAX } else { BRIEF_TRY_NODES };
                Ok(self.large.is_safe(&next, mover, nodes, limit) == Some(true))
            }
            Verdict::Win => {
                // A brief try looks for no new proof. Keeping to one proof makes the win get
                // nearer.
                let nodes = if effort == Effort::Full { u64::MAX } else { 0 };
                if self.large.is_safe(&next, mover.other(), nodes, limit) != Some(false) {
                    return Ok(false);
                }
                // That proof ignores the draw rules, which the full value allows for.
                let opponents_value = self.value(&next, limit);
                Ok(opponents_value.is_ok_and(|value| value.verdict() == Verdict::Loss))
            }
        }
    }

    /// The chance, from 0 to 1, that an opponent who moves at random gets away after `mv`. It is
    /// judged over the rest of the game on 4x4, and otherwise over the next few moves.
    fn escape_chance(
        &mut self,
        position: &Checkers,
        mv: CheckersMove,
        limit: &Limit,
    ) -> Solved<f32> {
        let next = position.play(mv);
        if is_small(position) {
            Ok(self.small(position).escape_chance(&next))
        } else {
            Ok(traps::escape_chance(&mut self.large, &next, limit))
        }
    }

    /// The legal moves of `position`. On 6x6 and 8x8, those that a proof relies on come first.
    ///
    /// A stable sort leaves the rest in their usual order: O(m log m) time and O(m) space for m
    /// moves.
    fn likeliest_first(&mut self, position: &Checkers, _limit: &Limit) -> Vec<CheckersMove> {
        let mut moves = position.legal_moves();
        if TableKind::of(position.rules()).is_some() {
            moves.sort_by_cached_key(|&mv| traps::merit(&self.large, &position.play(mv)));
        }
        moves
    }

    /// Whether `mv` avoids a loss, if the endgame tables or an earlier proof have settled that.
    fn known_safety(&mut self, position: &Checkers, mv: CheckersMove) -> Option<bool> {
        TableKind::of(position.rules())?;
        self.large.is_safe(&position.play(mv), position.turn(), 0, &Limit::default())
    }

    /// Gives the solver endgame `tables` for 6x6 and 8x8, and tells it what to do about `missing`
    /// ones.
    fn use_tables(&mut self, tables: Tables, missing: MissingTables) {
        self.large.prover.tables = tables;
        self.large.missing_tables = missing;
    }

    /// Notes the positions that have come twice in `game`, since a third time would be a draw.
    fn follow(&mut self, game: &History<Checkers>) {
        self.large.repeats = Repeats::of(game);
    }

    /// A way for the engine to look positions up in `tables`, if they have any for the board of
    /// `game`.
    fn table_look_up<'a>(
        &self,
        game: &History<Checkers>,
        tables: &'a Tables,
    ) -> Option<Box<dyn TableLookUp<Checkers> + 'a>> {
        let look_up = CheckersLookUp::new(game, tables)?;
        Some(Box::new(look_up))
    }
}
