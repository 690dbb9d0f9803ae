//! Which move of a position the search tries next.
//!
//! The position's moves are the last ones in `Searcher::moves`, and each gets a *rank*: the higher,
//! the sooner it is tried. Picking a move swaps it to the front of those that have not been tried.

use super::Searcher;
use crate::search::claims::MoveKey;
use crate::search::engine::order::TABLE_MOVE_RANK;
use crate::search::evaluate::Evaluate;
use crate::search::tuning::Tuning;

/// The fewest plies left at which it pays to ask the net about every move.
const NET_ORDER_DEPTH: i32 = 3;
/// The net's opinion of a move counts up to this many points above or below alpha.
const NET_ORDER_POINTS: i32 = 100;
/// What each of those points adds to the move's rank.
const RANK_PER_POINT: i32 = 100;
/// A lower alpha counts as this. Every move would be far above it, and so they would all rank
/// alike.
const LOWEST_ALPHA: i32 = -500;

/// The fewest plies left at which threads share out the moves.
const SHARING_DEPTH: i32 = 3;
/// The rank of a move that is left until last, because another thread is searching it.
const DEFERRED_RANK: i32 = i32::MIN;

impl<G: Evaluate> Searcher<'_, G> {
    /// Gives a rank to each move of `position`. They start at the index `first` of `self.moves`.
    /// `table_slot` stands for the best move by the transposition table, if it has one.
    #[inline]
    pub(super) fn rank_moves(
        &mut self,
        position: &G,
        first: usize,
        table_slot: Option<usize>,
        depth: i32,
        alpha: i32,
    ) {
        self.ranks.resize(first, 0);
        let moves = self.moves[first..].iter();
        self.ranks.extend(moves.map(|&mv| self.order.rank(position, mv, table_slot)));

        if !self.leaves.uses_net() || depth < NET_ORDER_DEPTH || G::tuning().can_capture(position) {
            return;
        }
        for index in first..self.moves.len() {
            if self.ranks[index] != TABLE_MOVE_RANK {
                self.ranks[index] += self.rank_by_net(position, self.moves[index], alpha);
            }
        }
    }

    /// What the net adds to the rank of `mv`: the better the next position looks, the more.
    #[inline]
    fn rank_by_net(&mut self, position: &G, mv: G::Move, alpha: i32) -> i32 {
        let next = position.play(mv);
        if G::tuning().can_capture(&next) {
            // The net cannot judge a position in the middle of an exchange.
            return 0;
        }
        // Only checkers has a net, and there the turn always passes.
        let value = -self.leaves.static_value(&next);
        let above_alpha = value - alpha.max(LOWEST_ALPHA);
        RANK_PER_POINT * above_alpha.clamp(-NET_ORDER_POINTS, NET_ORDER_POINTS)
    }

    /// Swaps the best-ranked of the moves from `index` on into `index`, and returns it.
    ///
    /// This is one step of a selection sort. The search usually stops after a move or two, so
    /// sorting them all would be wasted. O(m) time and O(1) space for m moves.
    #[inline]
    pub(super) fn pick_best_ranked(&mut self, index: usize) -> G::Move {
        let ranks = &self.ranks[..self.moves.len()];
        let mut best = index;
        for other in index + 1..ranks.len() {
            if ranks[other] > ranks[best] {
                best = other;
            }
        }
        self.moves.swap(index, best);
        self.ranks.swap(index, best);
        self.moves[index]
    }

    /// Swaps into `index` the move to try after the first, and returns it with the claim on it, if
    /// the threads are sharing out the moves here. `key` is the position's key in the transposition
    /// table.
    ///
    /// It picks the best-ranked move that no other thread has claimed, or any move once all are
    /// claimed. Each claimed move costs one more scan: O(m^2) time at worst and O(1) space for m
    /// moves.
    #[inline]
    pub(super) fn pick_later_move(
        &mut self,
        position: &G,
        key: u64,
        index: usize,
        depth: i32,
    ) -> (G::Move, Option<MoveKey>) {
        let mut mv = self.pick_best_ranked(index);
        let Some(claims) = self.claims else { return (mv, None) };
        if depth < SHARING_DEPTH {
            return (mv, None);
        }
        loop {
            let claim = MoveKey::new(position, key, mv);
            let was_deferred = self.ranks[index] == DEFERRED_RANK;
            if was_deferred || claims.try_claim(claim) {
                return (mv, Some(claim));
            }
            self.ranks[index] = DEFERRED_RANK;
            mv = self.pick_best_ranked(index);
        }
    }

    /// Ends this thread's `claim` on a move, if it made one.
    #[inline]
    pub(super) fn release(&self, claim: Option<MoveKey>) {
        if let Some(claims) = self.claims
            && let Some(claim) = claim
        {
            claims.release(claim);
        }
    }
}
