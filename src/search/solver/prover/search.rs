//! Alpha-beta down to the tables, asking whether one side, the defender, can avoid losing.
//!
//! A draw counts as the defender's win, so there are two results and a proof of either ends the
//! search. Values are for the side to move. An estimate only steers; it never passes for a proof.

use super::memory::{Key, Memo, Memory, PROVED, REACHED};
use crate::core::{Checkers, CheckersMove, Game, Outcome, Side};
use crate::search::evaluate::Evaluate;
use crate::search::limit::{Meter, Searched};
use crate::search::score::Bound;
use crate::search::solver::endings::Tables;
use crate::search::solver::exact::Verdict;

/// The defender is taken to be holding on while its estimate is above this.
pub const HOLDING: i16 = -20;
/// For each piece that has left the board, to the side that expects to reach its aim.
const TRADE: i32 = 80;

/// Alpha and beta.
type Window = (i16, i16);
/// The window that only a proof falls outside.
pub const OPEN: Window = (-PROVED, PROVED);

/// One question in progress.
pub struct ProofSearch<'a, 'm> {
    pub defender: Side,
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter<'m>,
    /// The meter's count at which to give up.
    pub until: u64,
    /// The moves of every position on the line, end to end.
    pub moves: Vec<CheckersMove>,
}

/// The value of a position that is over or in the tables, if `defender` is asked not to lose it.
#[inline]
pub fn at_end(position: &Checkers, defender: Side, tables: &Tables) -> Option<i16> {
    let verdict = match position.outcome() {
        Some(Outcome::Win(_)) => Verdict::Loss,
        Some(Outcome::Draw) => Verdict::Draw,
        None => tables.distance(position)?.verdict(),
    };
    let enough = if position.turn() == defender { Verdict::Draw } else { Verdict::Win };
    Some(if verdict >= enough { REACHED } else { -REACHED })
}

/// A value for the side whose move led to it.
#[inline]
fn one_ply_earlier(value: i16) -> i16 {
    if value.abs() > PROVED { value.signum() - value } else { -value }
}

impl ProofSearch<'_, '_> {
    /// The value of `position`: a proof, or an estimate that is exact inside the window.
    ///
    /// Alpha-beta with a memory, as the same position comes by many orders of moves. Captures cost
    /// no depth. About O(b^(d/2)) time for b moves and depth d, and as much space, up to a bound.
    pub fn value(&mut self, position: &Checkers, depth: i8, window: Window) -> Searched<i16> {
        self.meter.tick_until(self.until)?;
        if let Some(value) = at_end(position, self.defender, self.tables) {
            return Ok(value);
        }
        let key = Key::new(position, self.defender);
        let mut known = self.memory.get(key);
        if let Some(memo) = known.filter(|memo| memo.is_proof() || memo.depth >= depth)
            && (memo.is_proof()
                || memo.bound == Bound::Exact
                || memo.bound == Bound::of(memo.value, window.0, window.1))
        {
            return Ok(memo.value);
        }
        if depth <= 0 && !position.can_jump() {
            return Ok(self.estimate(position));
        }
        // A shallower search is the cheapest way to learn which move to try first.
        if depth >= 3 && known.is_none_or(|memo| memo.depth < depth - 2) {
            let value = self.value(position, depth - 2, window)?;
            if value.abs() >= PROVED {
                return Ok(value);
            }
            known = self.memory.get(key);
        }
        let first = self.moves.len();
        position.add_moves(&mut self.moves);
        let likely = known.map_or(0, |memo| usize::from(memo.best));
        let found = self.best_of(position, first, likely, depth, window);
        self.moves.truncate(first);
        let (value, best) = found?;
        if depth > 0 || value.abs() >= PROVED {
            let bound = Bound::of(value, window.0, window.1);
            self.memory.put(key, Memo { value, bound, depth, best: best as u8 });
        }
        Ok(value)
    }

    /// The best value among the moves from `first` on, and that move's place. The `likely` one
    /// goes first, and the rest get a null window. The cost is that of [`value`](Self::value).
    fn best_of(
        &mut self,
        position: &Checkers,
        first: usize,
        likely: usize,
        depth: i8,
        (alpha, beta): Window,
    ) -> Searched<(i16, usize)> {
        let count = self.moves.len() - first;
        let depth = if self.moves[first].jumps() > 0 { depth } else { depth - 1 };
        let mut best = (-i16::MAX, likely);
        for place in std::iter::once(likely).chain((0..count).filter(|&place| place != likely)) {
            let (next, floor) = (position.play(self.moves[first + place]), alpha.max(best.0));
            let mut value = floor + 1;
            if floor > -PROVED && place != likely {
                // A side that is on its way needs only one good move, so the others get less depth.
                let is_defending = position.turn() == self.defender;
                let is_on_course = if is_defending { floor > HOLDING } else { -floor <= HOLDING };
                let (null, is_cut) = ((-floor - 1, -floor), depth >= 2 && is_on_course);
                if is_cut {
                    value = one_ply_earlier(self.value(&next, depth - 2, null)?);
                }
                if value > floor {
                    value = one_ply_earlier(self.value(&next, depth, null)?);
                }
            }
            if value > floor && (value < beta || floor == -PROVED || place == likely) {
                value = one_ply_earlier(self.value(&next, depth, (-beta, -floor))?);
            }
            if value > best.0 {
                best = (value, place);
            }
            if value >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The usual evaluation, with trades favoured by whichever side looks like reaching its aim,
    /// since every trade brings the tables nearer.
    #[inline]
    fn estimate(&self, position: &Checkers) -> i16 {
        let lead = self.defender.sign() * position.evaluate().points();
        let gone = (12 - position.total_pieces() as i32).max(0);
        let value = lead + if lead > i32::from(HOLDING) { TRADE * gone } else { -TRADE * gone };
        (if position.turn() == self.defender { value } else { -value }) as i16
    }
}
