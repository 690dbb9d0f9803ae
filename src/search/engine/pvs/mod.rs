//! Principal-variation search (PVS): the alpha-beta search inside the engine.
//!
//! The *principal variation* is the line of best play. PVS expects the first move that it tries to
//! be on that line, and asks of each other move only the cheap question whether it is better.
//!
//! Values here are for the side to move, and change sign whenever the turn passes. This form of
//! minimax is called *negamax*. `ply` counts the moves down from the root, and `depth` those that
//! are left.
//!
//! This file has the search itself. The others add to the same `Searcher`: `root.rs` starts a
//! round, `picking.rs` chooses which move to try next, and `selective.rs` decides where to look
//! less far or further.

mod picking;
mod repetition;
mod root;
mod selective;
mod window;

use super::leaves::Leaves;
use super::order::MoveOrder;
use super::table::{Entry, TranspositionTable};
use crate::core::History;
use crate::search::claims::{Claims, MoveKey};
use crate::search::evaluate::Evaluate;
use crate::search::limit::{Limit, Meter, Searched};
use crate::search::score::{Bound, Score};
use crate::search::tuning::Tuning;
use repetition::EarlierPositions;
use window::Window;

/// One thread's search in progress.
pub struct Searcher<'a, G: Evaluate> {
    table: &'a TranspositionTable,
    /// The moves that the threads are searching, if there are several threads.
    claims: Option<&'a Claims>,
    leaves: Leaves<'a, G>,
    order: MoveOrder,
    /// Counts the nodes, and says when time is up.
    meter: Meter<'a>,
    earlier: EarlierPositions,
    /// Plies from the root to the position being searched.
    ply: usize,
    /// How many leaves on the current line were given another ply because of a threat.
    threat_extensions: u8,
    /// The moves of every position on the current line, end to end. A position adds its own at the
    /// end and takes them off when it is done, so that no node has to allocate a list.
    moves: Vec<G::Move>,
    /// How early to try each of `moves`: the higher, the sooner.
    ranks: Vec<i32>,
    /// For each ply, the best line found from the position that was last searched at that ply.
    best_lines: Vec<Vec<G::Move>>,
}

impl<'a, G: Evaluate> Searcher<'a, G> {
    /// Prepares to search the game's current position.
    pub fn new(
        game: &History<G>,
        limit: &'a Limit,
        table: &'a TranspositionTable,
        claims: Option<&'a Claims>,
        leaves: Leaves<'a, G>,
    ) -> Self {
        Searcher {
            table,
            claims,
            leaves,
            order: MoveOrder::new(),
            meter: Meter::new(limit),
            earlier: EarlierPositions::new(game),
            ply: 0,
            threat_extensions: 0,
            moves: Vec::new(),
            ranks: Vec::new(),
            best_lines: Vec::new(),
        }
    }

    /// How many positions this search has visited so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// The value of `position`, looking `depth` plies ahead. A result inside the window is exact.
    /// One outside it only shows that the true value is at least that far out.
    ///
    /// Alpha-beta skips the moves that cannot matter, and the transposition table saves searching a
    /// position twice. With well-ordered moves it takes about O(b^(d/2)) time for b moves a
    /// position and depth d, and O(b d) space beside the table.
    fn search(&mut self, position: &G, depth: i32, window: Window) -> Searched<i32> {
        self.meter.tick()?;
        self.clear_best_line();
        if let Some(outcome) = position.outcome() {
            return Ok(self.leaves.final_value(position, outcome, self.ply));
        }
        if position.has_stalled() || self.earlier.is_repetition(position, self.ply) {
            return Ok(0);
        }
        let looked_up = self.leaves.endgame_value(position, self.ply, depth, &mut self.meter)?;
        if let Some(value) = looked_up {
            return Ok(value);
        }
        let moves_before = self.moves.len();
        let value = if depth <= 0 {
            self.search_captures(position, window)
        } else {
            self.search_branch(position, depth, window)
        };
        self.moves.truncate(moves_before);
        value
    }

    /// Plays `mv`, and returns the value of the next position for the side that moved. The move
    /// itself is one of the `depth` plies.
    #[inline]
    fn value_of_move(
        &mut self,
        position: &G,
        mv: G::Move,
        depth: i32,
        window: Window,
    ) -> Searched<i32> {
        let next = position.play(mv);
        // Ask whose turn it is: in Kalah the same side may move twice.
        let turn_passes = next.turn() != position.turn();
        let next_window = if turn_passes { window.negated() } else { window };

        self.earlier.push(position, &next);
        self.ply += 1;
        let searched = self.search(&next, depth - 1, next_window);
        self.ply -= 1;
        self.earlier.pop();

        let value = searched?;
        Ok(if turn_passes { -value } else { value })
    }

    /// The value of a leaf once its captures are played out. This is *quiescence search*, which
    /// keeps half of an exchange from being scored as a gain.
    ///
    /// It is alpha-beta over captures only: O(c^p) time and O(c p) space for c captures a turn and
    /// p pieces to take.
    #[inline]
    fn search_captures(&mut self, position: &G, window: Window) -> Searched<i32> {
        let first = self.moves.len();
        let must_capture = G::tuning().add_captures(position, &mut self.moves);
        let mut best = -Score::INFINITY;
        if !must_capture {
            // The mover is free to capture nothing, so it has at least the static value.
            best = self.leaves.static_value(position);
            if let Some(value) = self.extend_if_threatened(position, best, window)? {
                return Ok(value);
            }
        }
        for index in first..self.moves.len() {
            if best >= window.beta {
                break;
            }
            let mv = self.moves[index];
            let move_window = window.raised_to(best);
            let value = self.value_of_move(position, mv, 0, move_window)?;
            self.keep_line_if_exact(mv, value, move_window);
            best = best.max(value);
        }
        Ok(best)
    }

    /// The value of a position with at least one ply left. It leaves the position's moves on
    /// `self.moves`.
    ///
    /// Where only a bound is asked for, the transposition table or a short cut may answer with
    /// little or no search. Otherwise alpha-beta tries the moves: about O(b^(d/2)) time and O(b d)
    /// space for b moves a position and depth d.
    fn search_branch(&mut self, position: &G, depth: i32, window: Window) -> Searched<i32> {
        let key = self.leaves.transposition_key(position);
        let mut stored = self.table.get(key, self.ply);
        if window.is_null()
            && let Some(entry) = stored
            && is_answer(entry, depth, window)
        {
            return Ok(entry.value);
        }

        let first = self.moves.len();
        position.add_moves(&mut self.moves);
        if window.is_null() {
            if let Some(value) = self.prune_if_far_ahead(position, first, depth, window.beta) {
                return Ok(value);
            }
            if let Some(value) = self.probcut(position, depth, window.beta)? {
                return Ok(value);
            }
        }
        if stored.is_none() && self.leaves.uses_net() {
            // ProbCut's shallow search may have stored a best move.
            stored = self.table.get(key, self.ply);
        }
        let table_slot = stored.map(|entry| entry.best_slot);
        self.rank_moves(position, first, table_slot, depth, window.alpha);

        let (best_move, value) = self.try_moves(position, key, first, depth, window)?;
        let bound = window.bound_of(value);
        let best_slot = match table_slot {
            // If no move got above alpha, the search has not told them apart, so the old best
            // stays.
            Some(slot) if bound == Bound::Upper && self.leaves.uses_net() => slot,
            _ => G::tuning().slot(position, best_move),
        };
        self.store(key, Entry { value, bound, depth, best_slot });
        Ok(value)
    }

    /// The best of the moves of `position`, and its value. They are ranked already, and start at
    /// the index `first` of `self.moves`. `key` is the position's key in the transposition table.
    ///
    /// This is the loop of alpha-beta, which stops at the first move that reaches beta: about
    /// O(b^(d/2)) time and O(b d) space for b moves a position and depth d.
    #[inline]
    fn try_moves(
        &mut self,
        position: &G,
        key: u64,
        first: usize,
        depth: i32,
        window: Window,
    ) -> Searched<(G::Move, i32)> {
        let mut best = -Score::INFINITY;
        let mut best_move = self.moves[first];
        for index in first..self.moves.len() {
            let move_window = window.raised_to(best);
            let value = if index == first {
                let mv = self.pick_best_ranked(index);
                self.value_of_move(position, mv, depth, move_window)?
            } else {
                let (mv, claim) = self.pick_later_move(position, key, index, depth);
                let reduction = Self::late_move_reduction(position, mv, index - first, depth);
                self.value_of_later_move(position, mv, claim, depth, reduction, move_window)?
            };
            let mv = self.moves[index];
            self.keep_line_if_exact(mv, value, move_window);
            if value > best {
                best = value;
                best_move = mv;
            }
            if best >= window.beta {
                self.order.record_cut_off(position, mv, &self.moves[first..index], depth);
                break;
            }
        }
        Ok((best_move, best))
    }

    /// The value of a move that is not the first to be tried, and so is expected to be no better
    /// than alpha.
    ///
    /// A cheap search, with a null window and `reduction` plies fewer, usually confirms that. Only
    /// a move that does better is searched again. That makes at most three searches, each of about
    /// O(b^(d/2)) time and O(b d) space for b moves a position and depth d.
    #[inline]
    fn value_of_later_move(
        &mut self,
        position: &G,
        mv: G::Move,
        claim: Option<MoveKey>,
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> Searched<i32> {
        let null_window = Window::null(window.alpha);
        let mut value = self.value_of_move(position, mv, depth - reduction, null_window)?;
        // If the move needs more search than that, the other threads are welcome to help.
        self.release(claim);
        if value > window.alpha && reduction > 0 {
            value = self.value_of_move(position, mv, depth, null_window)?;
        }
        if window.contains(value) {
            value = self.value_of_move(position, mv, depth, window)?;
        }
        Ok(value)
    }

    /// Puts the `entry` of the current position, which has this `key`, in the transposition table.
    #[inline]
    fn store(&self, key: u64, entry: Entry) {
        if self.claims.is_none() && !self.leaves.uses_net() {
            self.table.put(key, self.ply, entry);
            return;
        }
        // ProbCut's shallow search, or a thread that is a round behind, must not wipe out a deeper
        // entry.
        let stored = self.table.get(key, self.ply);
        if stored.is_none_or(|stored| stored.depth <= entry.depth) {
            self.table.put_over_least_useful(key, self.ply, entry);
        }
    }

    /// Empties the best line of the current ply, for a position that is about to be searched.
    #[inline]
    fn clear_best_line(&mut self) {
        if self.best_lines.len() <= self.ply {
            self.best_lines.resize(self.ply + 1, Vec::new());
        }
        self.best_lines[self.ply].clear();
    }

    /// Makes `mv` the start of the current position's best line, if its `value` is inside the
    /// window.
    #[inline]
    fn keep_line_if_exact(&mut self, mv: G::Move, value: i32, window: Window) {
        if window.contains(value) {
            self.best_lines[self.ply] = self.line_starting_with(mv);
        }
    }

    /// The move `mv`, whose exact value has just been found, followed by the best play after it.
    fn line_starting_with(&self, mv: G::Move) -> Vec<G::Move> {
        let continuation = self.best_lines[self.ply + 1].as_slice();
        [&[mv], continuation].concat()
    }
}

/// Whether a stored `entry` makes a search of `depth` plies with this `window` unnecessary. It has
/// to be as deep, and either exact or a bound that puts the value outside the window.
#[inline]
fn is_answer(entry: Entry, depth: i32, window: Window) -> bool {
    let is_conclusive = entry.bound == Bound::Exact || entry.bound == window.bound_of(entry.value);
    entry.depth >= depth && is_conclusive
}
