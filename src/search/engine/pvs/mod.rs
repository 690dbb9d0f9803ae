//! Principal-variation search: the inside of the engine.
//!
//! Values here are for the side to move (negamax), and change sign whenever the turn does.

mod root;
mod selective;

use std::ops::Range;

use super::claims::Claims;
use super::leaves::Leaves;
use super::order::Order;
use super::table::{SearchResult, Transpositions};
use crate::core::{History, mix};
use crate::search::evaluate::Evaluate;
use crate::search::limit::{Limit, Meter, Searched};
use crate::search::score::{Bound, Score};
use crate::search::tuning::Tuning;

/// The fewest plies left at which it pays to order the steps by the net.
const SCORED_DEPTH: i32 = 3;
/// The fewest plies left at which threads share out the moves.
const SHARED_DEPTH: i32 = 3;
/// The rank of a move that is left until last, as another thread has it.
const DEFERRED: i32 = i32::MIN;

/// Alpha and beta, for the side to move.
type Window = (i32, i32);

/// One search in progress.
pub struct Searcher<'a, G: Evaluate> {
    table: &'a Transpositions,
    /// What the threads are searching, if there are several.
    claims: Option<&'a Claims>,
    leaves: Leaves<'a, G>,
    order: Order,
    meter: Meter<'a>,
    /// The keys of the game's recent positions, and then of the line being searched.
    keys: Vec<u64>,
    /// Plies from the root to the position being searched.
    ply: usize,
    /// The leaves on the line that got another ply, to meet a threat.
    threats: u8,
    /// The moves of every position on the line, end to end, and their ranks.
    moves: Vec<G::Move>,
    ranks: Vec<i32>,
    /// For each ply, the best line found from the position that was last searched there.
    lines: Vec<Vec<G::Move>>,
}

impl<'a, G: Evaluate> Searcher<'a, G> {
    /// Prepares to search the game's current position.
    pub fn new(
        game: &History<G>,
        limit: &'a Limit,
        table: &'a Transpositions,
        claims: Option<&'a Claims>,
        leaves: Leaves<'a, G>,
    ) -> Self {
        let quiet_run = game.quiet_run();
        let recent = &quiet_run[..quiet_run.len() - 1];
        Searcher {
            table,
            claims,
            leaves,
            order: Order::new(),
            meter: Meter::new(limit),
            keys: recent.iter().map(G::key).collect(),
            ply: 0,
            threats: 0,
            moves: Vec::new(),
            ranks: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// `mv`, which was just searched with an open window, and the best play after it.
    fn line_of(&self, mv: G::Move) -> Vec<G::Move> {
        [&[mv], &self.lines[self.ply + 1][..]].concat()
    }

    /// The value for the mover of playing `mv`, searched to `depth` plies including it.
    #[inline]
    fn after(&mut self, position: &G, mv: G::Move, depth: i32, window: Window) -> Searched<i32> {
        let next = position.play(mv);
        let same_side = next.turn() == position.turn();
        let window = if same_side { window } else { (-window.1, -window.0) };
        // Only a position before a quiet move can come round again.
        self.keys.push(if next.quiet_plies() > 0 { position.key() } else { 0 });
        self.ply += 1;
        let value = self.search(&next, depth - 1, window);
        self.ply -= 1;
        self.keys.pop();
        value.map(|value| if same_side { value } else { -value })
    }

    /// The value of `position`: exact inside the window, and otherwise a bound.
    ///
    /// Alpha-beta with a table, so that a position reached by two orders of moves is searched
    /// once. With the good ordering that this gives, about O(b^(d/2)) time for b moves and depth d,
    /// and O(b d) space beside the table.
    fn search(&mut self, position: &G, depth: i32, window: Window) -> Searched<i32> {
        self.meter.tick()?;
        if self.lines.len() <= self.ply {
            self.lines.resize(self.ply + 1, Vec::new());
        }
        self.lines[self.ply].clear();
        if let Some(outcome) = position.outcome() {
            return Ok(position.turn().sign()
                * self.leaves.evaluator.final_score(position, outcome, self.ply).0);
        }
        if self.is_drawn(position) {
            return Ok(0);
        }
        if let Some(value) = self.leaves.looked_up(position, self.ply, depth, &mut self.meter)? {
            return Ok(value);
        }
        let first = self.moves.len();
        let value = if depth <= 0 {
            self.quiesce(position, window)
        } else {
            self.expand(position, depth, window)
        };
        self.moves.truncate(first);
        value
    }

    /// Whether a draw rule applies. One repeat inside the search counts, since whoever chose to
    /// repeat can do so again. A scan of the q quiet plies is enough: O(q) time, O(1) space.
    #[inline]
    fn is_drawn(&self, position: &G) -> bool {
        if position.has_stalled() {
            return true;
        }
        let quiet = position.quiet_plies();
        if quiet < 4 {
            return false;
        }
        let key = position.key();
        let mut repeats = (4..=quiet.min(self.keys.len()))
            .step_by(2)
            .filter(|back| self.keys[self.keys.len() - back] == key);
        repeats.next().is_some_and(|back| back <= self.ply || repeats.next().is_some())
    }

    /// Plays out the pending captures and then evaluates, so that half an exchange is never
    /// scored. Alpha-beta over captures only: O(c^p) time and O(c p) space for c captures a turn
    /// and p pieces to take.
    #[inline]
    fn quiesce(&mut self, position: &G, (alpha, beta): Window) -> Searched<i32> {
        let first = self.moves.len();
        let compulsory = G::tuning().add_captures(position, &mut self.moves);
        let mut best = if compulsory { -Score::INFINITY } else { self.leaves.standing(position) };
        if !compulsory && let Some(value) = self.meet_threat(position, best, (alpha, beta))? {
            return Ok(value);
        }
        for index in first..self.moves.len() {
            if best >= beta {
                break;
            }
            let mv = self.moves[index];
            let value = self.after(position, mv, 0, (alpha.max(best), beta))?;
            self.note_line(mv, value, (alpha.max(best), beta));
            best = best.max(value);
        }
        Ok(best)
    }

    /// Searches the moves of `position`, unless the table already has the answer.
    ///
    /// The first move is expected to be best, so the others get a null window, which only asks
    /// whether they beat it and is cheaper; late quiet ones get less depth too. One that does
    /// beat it is searched again in full. The cost is that of [`search`](Self::search).
    fn expand(&mut self, position: &G, depth: i32, (alpha, beta): Window) -> Searched<i32> {
        let key = self.leaves.key(position);
        let known = self.table.get(key, self.ply);
        let is_null_window = beta - alpha == 1;
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && is_null_window)
            && (entry.bound == Bound::Exact || entry.bound == Bound::of(entry.value, alpha, beta))
        {
            return Ok(entry.value);
        }

        let first = self.moves.len();
        position.add_moves(&mut self.moves);
        let end = self.moves.len();
        if is_null_window && let Some(value) = self.safe_lead(position, first, depth, beta) {
            return Ok(value);
        }
        if is_null_window && let Some(value) = self.probcut(position, depth, beta)? {
            return Ok(value);
        }
        // A shallower search on the way may have left a best move.
        let is_trained = self.leaves.is_trained();
        let hint = known
            .or_else(|| if is_trained { self.table.get(key, self.ply) } else { None })
            .map(|entry| entry.best);
        self.rank_moves(position, first, hint, depth, alpha);

        let (mut best, mut best_move) = (-Score::INFINITY, self.moves[first]);
        for index in first..end {
            let claims = if index > first && depth >= SHARED_DEPTH { self.claims } else { None };
            let (mv, claim) = match claims {
                Some(claims) => self.claim_next(position, key, index..end, claims),
                None => (self.bring_forward(index, end), 0),
            };
            let floor = alpha.max(best);
            let mut value = floor + 1;
            if index > first {
                let cut =
                    if position.priority(mv) == 0 { reduction(depth, index - first) } else { 0 };
                value = self.after(position, mv, depth - cut, (floor, floor + 1))?;
                claims.inspect(|claims| claims.release(claim));
                if value > floor && cut > 0 {
                    value = self.after(position, mv, depth, (floor, floor + 1))?;
                }
            }
            if index == first || (value > floor && value < beta) {
                value = self.after(position, mv, depth, (floor, beta))?;
            }
            self.note_line(mv, value, (floor, beta));
            if value > best {
                (best, best_move) = (value, mv);
            }
            if best >= beta {
                self.order.learn(position, &self.moves[first..=index], depth);
                break;
            }
        }
        let bound = Bound::of(best, alpha, beta);
        // If every move failed, the search has not told them apart.
        let best_slot = hint
            .filter(|_| is_trained && bound == Bound::Upper)
            .unwrap_or_else(|| G::tuning().slot(position, best_move));
        self.store(key, SearchResult { value: best, bound, depth, best: best_slot });
        Ok(best)
    }

    /// Ranks the moves of `position`, which start at `first`.
    #[inline]
    fn rank_moves(
        &mut self,
        position: &G,
        first: usize,
        hint: Option<usize>,
        depth: i32,
        alpha: i32,
    ) {
        self.ranks.resize(first, 0);
        self.ranks
            .extend(self.moves[first..].iter().map(|&mv| self.order.rank(position, mv, hint)));
        if self.leaves.is_trained() && depth >= SCORED_DEPTH && !G::tuning().can_capture(position) {
            for index in first..self.moves.len() {
                if self.ranks[index] < i32::MAX {
                    self.ranks[index] += self.promise(position, self.moves[index], alpha);
                }
            }
        }
    }

    /// Puts `result` in the table. A shallow try, or a thread that is behind, must not wipe out a deeper one.
    #[inline]
    fn store(&self, key: u64, result: SearchResult) {
        let is_newsworthy =
            || self.table.get(key, self.ply).is_none_or(|old| old.depth <= result.depth);
        if self.claims.is_none() && !self.leaves.is_trained() {
            self.table.put(key, self.ply, result);
        } else if is_newsworthy() {
            self.table.put_by_depth(key, self.ply, result);
        }
    }

    /// Brings forward the best-ranked of the moves at these `places` that no other thread has, or else
    /// one that was deferred, and gives it with its claim. Each move is deferred at most once: O(m^2) time, O(1) space.
    fn claim_next(
        &mut self,
        position: &G,
        key: u64,
        places: Range<usize>,
        claims: &Claims,
    ) -> (G::Move, u64) {
        loop {
            let mv = self.bring_forward(places.start, places.end);
            let claim = mix(key, G::tuning().slot(position, mv) as u64);
            if self.ranks[places.start] == DEFERRED || claims.take(claim) {
                return (mv, claim);
            }
            self.ranks[places.start] = DEFERRED;
        }
    }

    /// Swaps the best-ranked move of `index..end` into `index`, and returns it.
    ///
    /// One step of a selection sort, in place and O(m): a cut-off usually comes before a full sort
    /// would pay.
    #[inline]
    fn bring_forward(&mut self, index: usize, end: usize) -> G::Move {
        let top = (index..end).rev().max_by_key(|&other| self.ranks[other]).unwrap_or(index);
        self.moves.swap(index, top);
        self.ranks.swap(index, top);
        self.moves[index]
    }

    /// Keeps the line that starts with `mv`, if its `value` is inside the window and so exact.
    #[inline]
    fn note_line(&mut self, mv: G::Move, value: i32, (alpha, beta): Window) {
        if alpha < value && value < beta {
            self.lines[self.ply] = self.line_of(mv);
        }
    }
}

/// The plies taken from a quiet move that comes after `tried` others.
#[inline]
fn reduction(depth: i32, tried: usize) -> i32 {
    if depth < 3 || tried < 2 { 0 } else { 1 + i32::from(depth >= 6 && tried >= 4) }
}
