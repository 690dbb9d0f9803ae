//! Exact values on 6x6 and 8x8: from the tables where they reach, and by proof beyond them.

use super::draw_rules::{Race, Repeats};
use super::endings::Tables;
use super::endings::distance::Distance;
use super::exact::{Exact, Solvability, Unsolved, Verdict};
use super::method::Solved;
use super::prover::{Fate, Prover};
use crate::core::{BoardSize, Checkers, Game, Outcome, Side};
use crate::search::limit::{Limit, Meter, Stopped};

/// The nodes of the first try at a proof. Each further try gets twice as many.
const FIRST_EFFORT: u64 = 2_000;
/// A proof that outgrows this many nodes is worth the largest table.
const EFFORT_BEFORE_LARGEST: u64 = 5_000_000;
/// The most nodes spent on counting the plies of a win that a draw rule slows.
const COUNTING_EFFORT: u64 = 200_000;
/// On 8x8 a proof is tried with at most this many pieces, and given up after this many nodes.
const EIGHT_BY_EIGHT: (u32, u64) = (8, 64_000);

/// What is known about 6x6 and 8x8.
#[derive(Default)]
pub struct LargeBoards {
    pub prover: Prover,
    pub repeats: Repeats,
    /// Whether to make do with the tables that are there, and build none.
    pub never_builds: bool,
}

impl LargeBoards {
    /// Tables answer at once, unless a draw by rule is near. Proofs need forced captures.
    pub fn solvability(&self, position: &Checkers) -> Solvability {
        let rules = position.rules();
        let is_crowded =
            rules.size() == BoardSize::Eight && position.total_pieces() > EIGHT_BY_EIGHT.0;
        match self.prover.tables.distance(position) {
            Some(found) if found.plies() <= 40 && position.quiet_plies() < 4 => {
                Solvability::Instant
            }
            _ if is_crowded || !rules.are_usual() => Solvability::TooLarge,
            _ => Solvability::Slow,
        }
    }

    /// The value of `position`.
    pub fn value(&mut self, position: &Checkers, limit: &Limit) -> Solved<Exact> {
        if self.solvability(position) == Solvability::TooLarge {
            return Err(Unsolved::TooLarge);
        }
        if position.outcome().is_none() && self.repeats.draws(position) {
            return Ok(Distance::DRAW.exact());
        }
        let most = Tables::most_pieces(position.rules().size());
        let pieces = position.total_pieces();
        self.build(position, if pieces <= most { pieces } else { most - 1 }, limit);
        let meter = &mut Meter::new(limit);
        let found = self.counted(position);
        let verdict = match found {
            Some(found) => found.verdict(),
            None => self.prove(position, &Side::BOTH, u64::MAX, meter)?,
        };
        let winner = match verdict {
            Verdict::Win => position.turn(),
            Verdict::Loss => position.turn().other(),
            Verdict::Draw => return Ok(found.map_or(Exact::proved(verdict), Distance::exact)),
        };
        let (at_least, at_most) = (verdict.min(Verdict::Draw), verdict.max(Verdict::Draw));
        let open = Unsolved::Open { at_least, at_most };
        let failures = || self.prover.tables.failures(position.rules().size());
        let before = failures();
        // A way that leads through a damaged table may be a win, or may not.
        self.in_time(position, winner, found, meter).filter(|_| failures() == before).ok_or(open)
    }

    /// The value of `position` under the draw rules, if that can be shown. Without them `winner` wins it, at the
    /// distance `found` if that is counted.
    fn in_time(
        &self,
        position: &Checkers,
        winner: Side,
        found: Option<Distance>,
        meter: &mut Meter,
    ) -> Option<Exact> {
        let verdict = if winner == position.turn() { Verdict::Win } else { Verdict::Loss };
        let mut race = Race::new(winner, &self.repeats, |position| self.distance(position, winner));
        let mut wins = |within| race.is_won(position, within, meter, u64::MAX).ok();
        let Some(found) = found else {
            // If the proof takes too long for the rules, there may still be a quicker one.
            return wins(None)?.then_some(Exact::proved(verdict));
        };
        if wins(Some(found.plies()))? {
            return Some(found.exact());
        } else if !wins(None)? {
            return Some(Distance::DRAW.exact());
        }
        // The quickest way is spoilt, so allow the winner one more move at a time.
        let (mut plies, until) = (found.plies() + 2, meter.nodes + COUNTING_EFFORT);
        loop {
            match race.is_won(position, Some(plies), meter, until) {
                Ok(true) => return Some(Exact::after(verdict, plies)),
                Ok(false) => plies += 2,
                Err(Stopped) => return Some(Exact::proved(verdict)),
            }
        }
    }

    /// Whether `side` is proved not to lose `position`, within about `effort` nodes a try.
    pub fn is_safe(
        &mut self,
        position: &Checkers,
        side: Side,
        effort: u64,
        limit: &Limit,
    ) -> Option<bool> {
        if position.outcome().is_none() && self.repeats.draws(position) {
            return Some(true);
        }
        // Whatever stopped the proof, what it found is in the prover's memory.
        let _ = self.prove(position, &[side], effort, &mut Meter::new(limit));
        self.prover.known(position, side).map(|fate| fate == Fate::Safe)
    }

    /// The plies within which `winner` is known to win `position` or to reach a won table.
    pub fn distance(&self, position: &Checkers, winner: Side) -> Option<u16> {
        match (self.counted(position), self.prover.known(position, winner.other())) {
            (Some(found), _) => found.plies_to_win(position.turn() == winner),
            (None, Some(Fate::Lost(plies))) => Some(plies),
            (None, _) => None,
        }
    }

    /// The distance of `position`, if it is over, in a table, or forced by captures into one.
    ///
    /// Minimax over captures only: O(c^p) time and O(c p) space for c choices and p pieces.
    pub fn counted(&self, position: &Checkers) -> Option<Distance> {
        match position.outcome() {
            Some(Outcome::Win(_)) => Some(Distance::LOST),
            Some(Outcome::Draw) => Some(Distance::DRAW),
            None => self.prover.tables.distance(position).or_else(|| {
                let mut jumps = Vec::new();
                position.add_jumps(&mut jumps).then_some(())?;
                jumps.into_iter().try_fold(Distance::LOST, |best, mv| {
                    Some(best.max(self.counted(&position.play(mv))?.one_ply_earlier()))
                })
            }),
        }
    }

    /// Builds as many of the tables up to `pieces` pieces as `limit` leaves time for.
    fn build(&self, position: &Checkers, pieces: u32, limit: &Limit) {
        let size = position.rules().size();
        if self.never_builds || self.prover.tables.pieces(size) >= pieces {
            return;
        }
        let nodes = limit.expected_nodes().unwrap_or(u64::MAX);
        if let Some(pieces) = (2..=pieces).rfind(|&pieces| Tables::effort(size, pieces) <= nodes) {
            // Without the table there is still the proof, so a failure only costs time.
            let _ = self.prover.tables.build(size, pieces, &limit.clone().with_nodes(u64::MAX));
        }
    }

    /// Asks whether each of `sides` can avoid losing, until all can or one cannot, and gives the
    /// result that follows for the mover.
    ///
    /// Either question may be far harder than the other, so they take turns, with an effort that
    /// doubles up to `most`. That takes O(e) time and space if the answer needs e nodes.
    fn prove(
        &mut self,
        position: &Checkers,
        sides: &[Side],
        most: u64,
        meter: &mut Meter,
    ) -> Solved<Verdict> {
        let (size, mover, limit) = (position.rules().size(), position.turn(), meter.limit);
        let is_eight = size == BoardSize::Eight;
        let most = if is_eight { most.min(EIGHT_BY_EIGHT.1) } else { most };
        let mut tries = 0;
        loop {
            let effort = FIRST_EFFORT << (tries / sides.len()).min(40);
            let fate = |side| self.prover.known(position, side);
            let is_lost = |side| matches!(fate(side), Some(Fate::Lost(_)));
            if let Some(loser) = Side::BOTH.into_iter().find(|&side| is_lost(side)) {
                return Ok(if loser == mover { Verdict::Loss } else { Verdict::Win });
            }
            if sides.iter().all(|&side| fate(side).is_some()) {
                return Ok(Verdict::Draw);
            }
            let unless_safe = |side, worst| fate(side).map_or(worst, |_| Verdict::Draw);
            let at_least = unless_safe(mover, Verdict::Loss);
            let open =
                Unsolved::Open { at_least, at_most: unless_safe(mover.other(), Verdict::Win) };
            if effort > most || limit.is_over() {
                let is_blank = Side::BOTH.into_iter().all(|side| fate(side).is_none());
                let gives_up = is_eight && is_blank && !limit.is_over();
                return Err(if gives_up { Unsolved::TooLarge } else { open });
            }
            if effort > EFFORT_BEFORE_LARGEST {
                self.build(position, Tables::most_pieces(size), limit);
            }
            let side = sides[tries % sides.len()];
            self.prover.ask(position, side, effort, meter).map_err(|Stopped| open)?;
            tries += 1;
        }
    }
}
