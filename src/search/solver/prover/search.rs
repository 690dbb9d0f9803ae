//! Alpha-beta down to the endgame tables, asking whether one side, the *defender*, can avoid
//! losing.
//!
//! A draw counts as success for the defender, so there are only two results, and a proof of either
//! ends the search. Values are for the side to move. An estimate only steers; it never passes for a
//! proof.

use super::memory::{Entry, Key, Memory, PROVED, SUCCESS, is_proof};
use crate::core::{Checkers, CheckersMove, Game, Outcome, Side};
use crate::search::evaluate::Evaluate;
use crate::search::limit::{Meter, Searched};
use crate::search::score::Bound;
use crate::search::solver::endings::Tables;
use crate::search::solver::exact::Verdict;

/// The defender is taken to be holding on while its estimate is above this.
pub const HOLDING: i16 = -20;
/// The points that the side which looks like succeeding gets for each piece that has left the
/// board.
const TRADE_POINTS: i32 = 80;
/// Pieces are counted as having left from this many, which is how 6x6 starts.
const STARTING_PIECES: i32 = 12;
/// A shallow search has this many plies fewer than a full one: one move by each side.
const REDUCTION: i8 = 2;

/// One search in progress.
pub struct ProofSearch<'a, 'm> {
    pub defender: Side,
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter<'m>,
    /// The meter's count of nodes at which to give up.
    pub until: u64,
    /// The moves of every position on the current line, end to end, so that no node has to allocate
    /// a list.
    pub moves: Vec<CheckersMove>,
}

/// The value of `position` for the side to move, if the game is over or in the endgame `tables`. It
/// says whether the mover succeeds: as the `defender` by a draw or a win, and otherwise only by a
/// win.
#[inline]
pub fn final_value(position: &Checkers, defender: Side, tables: &Tables) -> Option<i16> {
    let verdict = match position.outcome() {
        Some(Outcome::Win(_)) => Verdict::Loss,
        Some(Outcome::Draw) => Verdict::Draw,
        None => tables.distance(position)?.verdict(),
    };
    let aim = if position.turn() == defender { Verdict::Draw } else { Verdict::Win };
    Some(if verdict >= aim { SUCCESS } else { -SUCCESS })
}

impl ProofSearch<'_, '_> {
    /// The value of `position`, looking `depth` plies ahead; captures cost no depth. It is a proof,
    /// or an estimate that is exact between `alpha` and `beta` and otherwise a bound.
    ///
    /// It is alpha-beta with a memory, since the same position comes by many orders of moves. About
    /// O(b^(d/2)) time for b moves a position and depth d, and as much space until the memory is
    /// full.
    pub fn value(
        &mut self,
        position: &Checkers,
        depth: i8,
        alpha: i16,
        beta: i16,
    ) -> Searched<i16> {
        self.meter.tick_until(self.until)?;
        if let Some(value) = final_value(position, self.defender, self.tables) {
            return Ok(value);
        }
        let key = Key::new(position, self.defender);
        let mut stored = self.memory.get(key);
        if let Some(entry) = stored
            && is_answer(entry, depth, alpha, beta)
        {
            return Ok(entry.value);
        }
        if depth <= 0 && !position.can_jump() {
            return Ok(self.estimate(position));
        }
        // A shallower search is the cheapest way to learn which move to try first.
        let shallow_depth = depth - REDUCTION;
        if shallow_depth > 0 && stored.is_none_or(|entry| entry.depth < shallow_depth) {
            let value = self.value(position, shallow_depth, alpha, beta)?;
            if is_proof(value) {
                return Ok(value);
            }
            stored = self.memory.get(key);
        }

        let first = self.moves.len();
        position.add_moves(&mut self.moves);
        let likeliest = stored.map_or(0, |entry| usize::from(entry.best_index));
        let searched = self.try_moves(position, first, likeliest, depth, alpha, beta);
        self.moves.truncate(first);

        let (value, best_index) = searched?;
        if depth > 0 || is_proof(value) {
            let bound = Bound::of(value, alpha, beta);
            self.memory.put(key, Entry { value, bound, depth, best_index: best_index as u8 });
        }
        Ok(value)
    }

    /// The value of the best move of `position`, and its index among that position's moves. They
    /// start at `first` in `self.moves`, and the one with the index `likeliest` is tried before the
    /// others.
    ///
    /// This is the loop of alpha-beta, which stops at the first move that reaches `beta`: about
    /// O(b^(d/2)) time and space for b moves a position and depth d.
    fn try_moves(
        &mut self,
        position: &Checkers,
        first: usize,
        likeliest: usize,
        depth: i8,
        mut alpha: i16,
        beta: i16,
    ) -> Searched<(i16, usize)> {
        let move_count = self.moves.len() - first;
        // Captures are forced, so if one move is a capture then they all are.
        let are_captures = self.moves[first].jumps() > 0;
        let next_depth = if are_captures { depth } else { depth - 1 };

        let mut best = -i16::MAX;
        let mut best_index = likeliest;
        let others = (0..move_count).filter(|&index| index != likeliest);
        for index in std::iter::once(likeliest).chain(others) {
            let next = position.play(self.moves[first + index]);
            let has_value_to_beat = index != likeliest && alpha > -PROVED;
            let value = if has_value_to_beat {
                self.value_of_later_move(&next, next_depth, alpha, beta)?
            } else {
                self.value_of_move(&next, next_depth, alpha, beta)?
            };
            if value > best {
                best = value;
                best_index = index;
            }
            if value >= beta {
                break;
            }
            alpha = alpha.max(value);
        }
        Ok((best, best_index))
    }

    /// The value of the move that led to `next`, which is expected to be no better than `alpha`.
    ///
    /// A search that asks only whether it beats `alpha` is cheap, and usually confirms that. Only a
    /// move that does better is searched again. That makes at most three searches, each of about
    /// O(b^(d/2)) time and space for b moves a position and depth d.
    #[inline]
    fn value_of_later_move(
        &mut self,
        next: &Checkers,
        depth: i8,
        alpha: i16,
        beta: i16,
    ) -> Searched<i16> {
        // A side that looks like succeeding needs only one good move, so its others get less depth
        // at first.
        let defender_moved = next.turn() != self.defender;
        let is_succeeding = if defender_moved { alpha > HOLDING } else { -alpha <= HOLDING };
        if is_succeeding && depth >= REDUCTION {
            let value = self.value_of_move(next, depth - REDUCTION, alpha, alpha + 1)?;
            if value <= alpha {
                return Ok(value);
            }
        }
        let value = self.value_of_move(next, depth, alpha, alpha + 1)?;
        if alpha < value && value < beta {
            return self.value_of_move(next, depth, alpha, beta);
        }
        Ok(value)
    }

    /// The value of the move that led to `next`, by a search of `depth` more plies. Like `alpha`
    /// and `beta`, it is for the side that made the move.
    #[inline]
    fn value_of_move(
        &mut self,
        next: &Checkers,
        depth: i8,
        alpha: i16,
        beta: i16,
    ) -> Searched<i16> {
        let value = -self.value(next, depth, -beta, -alpha)?;
        // A proof is now one ply longer, which brings its value one nearer to zero.
        Ok(if value.abs() > PROVED { value - value.signum() } else { value })
    }

    /// An estimate of `position` for the side to move. It is the usual evaluation, but whichever
    /// side looks like succeeding also gains by trades, since every trade brings the tables nearer.
    #[inline]
    fn estimate(&self, position: &Checkers) -> i16 {
        let defenders_lead = self.defender.sign() * position.evaluate().points();
        let pieces_gone = (STARTING_PIECES - position.total_pieces() as i32).max(0);
        let trades = TRADE_POINTS * pieces_gone;
        let is_holding = defenders_lead > i32::from(HOLDING);
        let for_defender =
            if is_holding { defenders_lead + trades } else { defenders_lead - trades };
        let for_mover = if position.turn() == self.defender { for_defender } else { -for_defender };
        for_mover as i16
    }
}

/// Whether a stored `entry` makes a search of `depth` plies between `alpha` and `beta` unnecessary.
/// A proof always does. An estimate has to be as deep, and either exact or a bound that lies
/// outside those two.
#[inline]
fn is_answer(entry: Entry, depth: i8, alpha: i16, beta: i16) -> bool {
    let is_conclusive =
        entry.bound == Bound::Exact || entry.bound == Bound::of(entry.value, alpha, beta);
    is_proof(entry.value) || (entry.depth >= depth && is_conclusive)
}
