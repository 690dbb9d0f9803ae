//! Exact values on 6x6 and 8x8: from the endgame tables where they reach, and by proof beyond them.
//!
//! Neither the tables nor the proofs know of repetition or the 40-move rule, so every win is then
//! checked against those draw rules.

use super::draw_rules::{Repeats, WinCheck};
use super::endings::Tables;
use super::endings::distance::Distance;
use super::endings::kind::TableKind;
use super::exact::{Exact, Solvability, Unsolved, Verdict};
use super::method::{MissingTables, Solved};
use super::prover::{Fate, Prover};
use crate::core::{BoardSize, Checkers, Game, Outcome, Side};
use crate::search::limit::{Limit, Meter, Searched, Stopped};

/// The nodes of the first try at a proof. Each further try gets twice as many.
const FIRST_TRY_NODES: u64 = 2_000;
/// The nodes stop doubling after this many times, long before they could overflow.
const MOST_DOUBLINGS: usize = 40;
/// Once a try has more nodes than this, it is worth building the largest table.
const NODES_BEFORE_LARGEST_TABLE: u64 = 5_000_000;
/// The most nodes spent on counting the plies of a win that a draw rule slows.
const COUNTING_NODES: u64 = 200_000;

/// On 8x8 a proof is tried only with at most this many pieces.
const MOST_PIECES_ON_8X8: u32 = 8;
/// On 8x8 a proof is given up once a try would have more nodes than this.
const MOST_NODES_ON_8X8: u64 = 64_000;

/// With fewer quiet plies than this, no position can have come twice.
const SHORTEST_CYCLE: usize = 4;

/// What is known about 6x6 and 8x8.
#[derive(Default)]
pub struct LargeBoards {
    pub prover: Prover,
    pub repeats: Repeats,
    pub missing_tables: MissingTables,
}

impl LargeBoards {
    /// Whether `position` can be solved, and how quickly. A table answers at once, unless a draw by
    /// rule is near. A proof needs rules that have tables, and on 8x8 few pieces.
    pub fn solvability(&self, position: &Checkers) -> Solvability {
        if let Some(distance) = self.prover.tables.distance(position)
            && 2 * usize::from(distance.plies()) <= position.rules().no_progress_plies()
            && position.quiet_plies() < SHORTEST_CYCLE
        {
            return Solvability::Instant;
        }
        let rules = position.rules();
        let is_crowded =
            rules.size() == BoardSize::Eight && position.total_pieces() > MOST_PIECES_ON_8X8;
        if is_crowded || TableKind::of(rules).is_none() {
            Solvability::TooLarge
        } else {
            Solvability::Slow
        }
    }

    /// The value of `position` for the side to move, with the draw rules allowed for.
    pub fn value(&mut self, position: &Checkers, limit: &Limit) -> Solved<Exact> {
        if self.solvability(position) == Solvability::TooLarge {
            return Err(Unsolved::TooLarge);
        }
        if self.repeats.is_drawn_by_rule(position) {
            return Ok(Distance::DRAW.exact());
        }
        let kind = TableKind::of(position.rules()).ok_or(Unsolved::TooLarge)?;
        let pieces = position.total_pieces();
        // The largest table is slow to build, and most proofs do well enough without it.
        let wanted = if pieces <= kind.most_pieces() { pieces } else { kind.quick_pieces() };
        self.build_tables(kind, wanted, limit);

        let mut meter = Meter::new(limit);
        let value = match self.table_distance(position) {
            Some(distance) => distance.exact(),
            None => Exact::proved(self.prove(position, &Side::BOTH, u64::MAX, &mut meter)?),
        };
        let verdict = value.verdict();
        if verdict == Verdict::Draw {
            return Ok(value);
        }

        let failures_before = self.prover.tables.failures(kind);
        let checked = self.apply_draw_rules(position, value, &mut meter);
        // A way that leads through a damaged table may be a win, or may not.
        let met_damage = self.prover.tables.failures(kind) != failures_before;
        match checked {
            Ok(Some(value)) if !met_damage => Ok(value),
            // The draw rules can only turn the result into a draw.
            _ => Err(Unsolved::Open {
                at_least: verdict.min(Verdict::Draw),
                at_most: verdict.max(Verdict::Draw),
            }),
        }
    }

    /// The value of `position` under the draw rules, given that without them it is the win or loss
    /// `value`. Returns `None` if what is known does not settle it.
    fn apply_draw_rules(
        &self,
        position: &Checkers,
        value: Exact,
        meter: &mut Meter,
    ) -> Searched<Option<Exact>> {
        let verdict = value.verdict();
        let mover = position.turn();
        let winner = if verdict == Verdict::Win { mover } else { mover.other() };
        let mut check =
            WinCheck::new(winner, &self.repeats, |position| self.plies_to_win(position, winner));

        let Some(fewest_plies) = value.plies() else {
            // If this proof is too slow for the rules, there may still be a quicker one.
            let is_in_time = check.wins_in_time(position, None, meter, u64::MAX)?;
            return Ok(if is_in_time { Some(value) } else { None });
        };
        if check.wins_in_time(position, Some(fewest_plies), meter, u64::MAX)? {
            return Ok(Some(value));
        }
        if !check.wins_in_time(position, None, meter, u64::MAX)? {
            return Ok(Some(Distance::DRAW.exact()));
        }
        // The quickest way is spoilt but a slower one wins, so allow one more move at a time.
        let until = meter.nodes + COUNTING_NODES;
        let mut plies = fewest_plies + 2;
        loop {
            match check.wins_in_time(position, Some(plies), meter, until) {
                Ok(true) => return Ok(Some(Exact::in_plies(verdict, plies))),
                Ok(false) => plies += 2,
                Err(Stopped) => return Ok(Some(Exact::proved(verdict))),
            }
        }
    }

    /// Whether `side` can avoid losing `position`, or `None` if tries of up to `most_nodes` do not
    /// settle it.
    pub fn is_safe(
        &mut self,
        position: &Checkers,
        side: Side,
        most_nodes: u64,
        limit: &Limit,
    ) -> Option<bool> {
        if self.repeats.is_drawn_by_rule(position) {
            return Some(true);
        }
        // Whatever stopped the proof, what it found is in the prover's memory.
        let _ = self.prove(position, &[side], most_nodes, &mut Meter::new(limit));
        let fate = self.prover.known_fate(position, side)?;
        Some(fate == Fate::Safe)
    }

    /// The plies within which `winner` is already known to win `position`, or to reach an ending
    /// that the tables show as won. Returns `None` if no such win is known.
    pub fn plies_to_win(&self, position: &Checkers, winner: Side) -> Option<u16> {
        if let Some(distance) = self.table_distance(position) {
            return distance.plies_to_win(position.turn() == winner);
        }
        match self.prover.known_fate(position, winner.other())? {
            Fate::Lost(plies) => Some(plies),
            Fate::Safe => None,
        }
    }

    /// The result of `position` and the plies to it, if the game is over, or is in the endgame
    /// tables, or is forced into them by captures.
    ///
    /// There are seldom many captures, so plain minimax over them is enough: O(c^p) time and O(c p)
    /// space for c captures a turn and p pieces.
    pub fn table_distance(&self, position: &Checkers) -> Option<Distance> {
        match position.outcome() {
            Some(Outcome::Win(_)) => return Some(Distance::LOST),
            Some(Outcome::Draw) => return Some(Distance::DRAW),
            None => {}
        }
        if let Some(distance) = self.prover.tables.distance(position) {
            return Some(distance);
        }
        let mut jumps = Vec::new();
        if !position.add_jumps(&mut jumps) {
            return None;
        }
        let mut best = Distance::LOST;
        for jump in jumps {
            let after_jump = self.table_distance(&position.play(jump))?;
            best = best.max(after_jump.one_ply_earlier());
        }
        Some(best)
    }

    /// Builds as many of the tables of this `kind`, up to `most_pieces`, as `limit` leaves time for.
    fn build_tables(&self, kind: TableKind, most_pieces: u32, limit: &Limit) {
        let tables = &self.prover.tables;
        if self.missing_tables == MissingTables::DoWithout || tables.pieces(kind) >= most_pieces {
            return;
        }
        let nodes_left = limit.expected_nodes().unwrap_or(u64::MAX);
        let is_affordable = |pieces: &u32| Tables::cost_in_nodes(kind, *pieces) <= nodes_left;
        if let Some(pieces) = (2..=most_pieces).rfind(is_affordable) {
            // Without the table there is still the proof, so a failure only costs time.
            let _ = tables.build(kind, pieces, &limit.clone().with_nodes(u64::MAX));
        }
    }

    /// Asks whether each of `sides` can avoid losing `position`, until all can or one cannot.
    /// Returns the result that follows for the side to move.
    ///
    /// Either question may be far harder than the other, so they take turns, in tries whose nodes
    /// double up to `most_nodes`. That takes O(n) time and space if the answer needs n nodes.
    fn prove(
        &mut self,
        position: &Checkers,
        sides: &[Side],
        most_nodes: u64,
        meter: &mut Meter,
    ) -> Solved<Verdict> {
        let kind = TableKind::of(position.rules()).ok_or(Unsolved::TooLarge)?;
        let is_8x8 = kind.size() == BoardSize::Eight;
        let most_nodes = if is_8x8 { most_nodes.min(MOST_NODES_ON_8X8) } else { most_nodes };
        let mut tries = 0;
        loop {
            if let Some(verdict) = self.known_verdict(position, sides) {
                return Ok(verdict);
            }
            let at_least = self.draw_if_safe(position, position.turn(), Verdict::Loss);
            let at_most = self.draw_if_safe(position, position.turn().other(), Verdict::Win);
            let open = Unsolved::Open { at_least, at_most };
            if meter.limit.is_over() {
                return Err(open);
            }
            let doublings = (tries / sides.len()).min(MOST_DOUBLINGS);
            let nodes = FIRST_TRY_NODES << doublings;
            if nodes > most_nodes {
                let knows_nothing = at_least == Verdict::Loss && at_most == Verdict::Win;
                return Err(if is_8x8 && knows_nothing { Unsolved::TooLarge } else { open });
            }
            if nodes > NODES_BEFORE_LARGEST_TABLE {
                self.build_tables(kind, kind.most_pieces(), meter.limit);
            }
            let side = sides[tries % sides.len()];
            self.prover.try_to_prove(position, side, nodes, meter).map_err(|Stopped| open)?;
            tries += 1;
        }
    }

    /// The result of `position` for the side to move, if it is already proved that either side
    /// loses. It is a draw if all of `sides` are proved safe.
    fn known_verdict(&self, position: &Checkers, sides: &[Side]) -> Option<Verdict> {
        for side in Side::BOTH {
            if let Some(Fate::Lost(_)) = self.prover.known_fate(position, side) {
                return Some(if side == position.turn() { Verdict::Loss } else { Verdict::Win });
            }
        }
        let are_safe = sides.iter().all(|&side| self.prover.is_known_safe(position, side));
        if are_safe { Some(Verdict::Draw) } else { None }
    }

    /// A draw if it is already proved that `side` need not lose `position`, and `otherwise` if not.
    fn draw_if_safe(&self, position: &Checkers, side: Side, otherwise: Verdict) -> Verdict {
        if self.prover.is_known_safe(position, side) { Verdict::Draw } else { otherwise }
    }
}
