//! Selective search: looking less far down lines that seem not to matter, and further down unclear
//! ones.
//!
//! Alpha-beta skips only what cannot change the result. The four ideas here are guesses, and are
//! sometimes wrong, but the time that they save lets the whole search go deeper.
//!
//! Values are for the side to move. `beta` is the value that its opponent would not allow, so a
//! position worth `beta` or more needs no exact value. ProbCut and the threat extension are used
//! only with the trained net, as their margins were tuned to it by matches; see docs/engine.md.

use super::Searcher;
use super::window::Window;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Searched;
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// A quiet move loses one ply if at least this many plies are left, and this many moves came before
/// it.
const REDUCTION_DEPTH: i32 = 3;
const REDUCTION_MOVES: usize = 2;
/// A quiet move loses two plies if at least this many plies are left, and this many moves came
/// before it.
const DOUBLE_REDUCTION_DEPTH: i32 = 6;
const DOUBLE_REDUCTION_MOVES: usize = 4;

/// The most plies left at which a wide lead is trusted without a search.
const FAR_AHEAD_DEPTH: i32 = 3;

/// The fewest plies left at which ProbCut is tried.
const PROBCUT_DEPTH: i32 = 4;
/// How far above beta ProbCut's shallow search must be: this many points, and more for each ply
/// left.
const PROBCUT_MARGIN: i32 = 12;
const PROBCUT_MARGIN_PER_PLY: i32 = 3;

/// A threatened leaf gets another ply only if its static value is within this of the window.
const THREAT_MARGIN: i32 = 60;
/// The most threatened leaves on one line that get another ply.
const MOST_THREAT_EXTENSIONS: u8 = 2;

impl<G: Evaluate> Searcher<'_, G> {
    /// How many plies to take off the search of `mv`, when `moves_tried` others came before it.
    ///
    /// The likeliest moves are tried first, so a late one that captures nothing is seldom best.
    /// This is called *late move reduction*.
    #[inline]
    pub(super) fn late_move_reduction(
        position: &G,
        mv: G::Move,
        moves_tried: usize,
        depth: i32,
    ) -> i32 {
        let is_quiet = position.priority(mv) == 0;
        if !is_quiet {
            0
        } else if depth >= DOUBLE_REDUCTION_DEPTH && moves_tried >= DOUBLE_REDUCTION_MOVES {
            2
        } else if depth >= REDUCTION_DEPTH && moves_tried >= REDUCTION_MOVES {
            1
        } else {
            0
        }
    }

    /// Skips the last few plies of a search if the mover is so far ahead that they are unlikely to
    /// bring it below `beta`. This is called *reverse futility pruning*.
    ///
    /// Returns a cautious value for `position`, or `None` if it has to be searched. Its moves start
    /// at the index `first` of `self.moves`.
    #[inline]
    pub(super) fn prune_if_far_ahead(
        &mut self,
        position: &G,
        first: usize,
        depth: i32,
        beta: i32,
    ) -> Option<i32> {
        let swing_per_ply = G::tuning().quiet_swing(position)?;
        if depth > FAR_AHEAD_DEPTH || is_win_or_loss(beta) {
            return None;
        }
        // A capture or a crowning can change the score by far more than the usual swing.
        let is_quiet = self.moves[first..].iter().all(|&mv| position.priority(mv) == 0);
        if !is_quiet {
            return None;
        }
        let cautious_value = self.leaves.static_value(position) - swing_per_ply * depth;
        if cautious_value >= beta { Some(cautious_value) } else { None }
    }

    /// Searches `position` shallowly first. If that is far above or below `beta`, trusts it and
    /// skips the deep search. Returns the value to use, or `None` if the deep search is still
    /// needed.
    ///
    /// This is Michael Buro's ProbCut, which works because a shallow value predicts a deep one
    /// well. At two fifths of the depth d it takes about O(b^(d/5)) time and O(b d) space, for b
    /// moves a position.
    #[inline]
    pub(super) fn probcut(&mut self, position: &G, depth: i32, beta: i32) -> Searched<Option<i32>> {
        if !self.leaves.uses_net() || depth < PROBCUT_DEPTH || is_win_or_loss(beta) {
            return Ok(None);
        }
        let shallow_depth = depth * 2 / 5;
        let margin = PROBCUT_MARGIN + PROBCUT_MARGIN_PER_PLY * depth;
        let far_above = beta + margin;
        let far_below = beta - 3 * margin / 2;

        let value = self.test_against(position, shallow_depth, far_above)?;
        if value >= far_above {
            // A forced win is no guess, so only an estimate is marked down.
            let cautious_value = if value > Score::DECIDED { value } else { value - margin };
            return Ok(Some(cautious_value));
        }
        // That search asked only about `far_above`, so a second one has to confirm a low value.
        if value < far_below && self.test_against(position, shallow_depth, far_below)? < far_below {
            return Ok(Some(beta - 1));
        }
        Ok(None)
    }

    /// Finds out whether `position` is worth `goal` or more. The result is on the same side of
    /// `goal` as the value of a search of `depth` plies.
    ///
    /// A null window is the cheapest way to ask: about O(b^(d/2)) time and O(b d) space for b moves
    /// a position and depth d.
    fn test_against(&mut self, position: &G, depth: i32, goal: i32) -> Searched<i32> {
        let moves_before = self.moves.len();
        let value = self.search_branch(position, depth, Window::null(goal - 1));
        self.moves.truncate(moves_before);
        value
    }

    /// Searches a leaf one ply further if the mover has a piece under attack, since its
    /// `static_value` cannot tell whether the piece gets away. Returns the new value, or `None` if
    /// the leaf is left alone.
    ///
    /// One ply of alpha-beta visits O(b) more leaves and takes O(b) space, for b moves.
    #[inline]
    pub(super) fn extend_if_threatened(
        &mut self,
        position: &G,
        static_value: i32,
        window: Window,
    ) -> Searched<Option<i32>> {
        if !self.leaves.uses_net() || self.threat_extensions >= MOST_THREAT_EXTENSIONS {
            return Ok(None);
        }
        let near_window =
            Window { alpha: window.alpha - THREAT_MARGIN, beta: window.beta + THREAT_MARGIN };
        if !near_window.contains(static_value) || !G::tuning().is_threatened(position) {
            return Ok(None);
        }
        self.threat_extensions += 1;
        let value = self.search_branch(position, 1, window);
        self.threat_extensions -= 1;
        Ok(Some(value?))
    }
}

/// Whether `value` stands for a forced win or loss, which a margin of points says nothing about.
#[inline]
fn is_win_or_loss(value: i32) -> bool {
    value.abs() >= Score::DECIDED
}
