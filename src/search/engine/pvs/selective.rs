//! Where the search looks less far than it was asked to, or further. Most of it is for the net only,
//! as the margins were tuned to that by matches; see docs/engine.md.

use super::{Searcher, Window};
use crate::search::evaluate::Evaluate;
use crate::search::limit::Searched;
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// The most plies left at which a wide lead is trusted without a search.
const TRUSTED_DEPTH: i32 = 3;
/// How near the window a position under threat has to be to get another ply, and how often in one line.
const THREAT_MARGIN: i32 = 60;
const THREATS: u8 = 2;

impl<G: Evaluate> Searcher<'_, G> {
    /// A value of `beta` or more, if a position is quiet and so far ahead that the last few
    /// plies are unlikely to matter. Its moves start at `first`.
    #[inline]
    pub(super) fn safe_lead(
        &mut self,
        position: &G,
        first: usize,
        depth: i32,
        beta: i32,
    ) -> Option<i32> {
        let quiet_swing = G::tuning().quiet_swing()?;
        let applies = depth <= TRUSTED_DEPTH && beta.abs() < Score::DECIDED;
        if !applies || self.moves[first..].iter().any(|&mv| position.priority(mv) > 0) {
            return None;
        }
        let value = self.leaves.standing(position) - quiet_swing * depth;
        (value >= beta).then_some(value)
    }

    /// A value on one side of `beta`, if a much shallower search is there by a margin. This is
    /// Michael Buro's ProbCut: O(b^(d/5)) time and O(b d) space.
    pub(super) fn probcut(&mut self, position: &G, depth: i32, beta: i32) -> Searched<Option<i32>> {
        if !self.leaves.is_trained() || depth < 4 || beta.abs() >= Score::DECIDED {
            return Ok(None);
        }
        let (margin, listed) = (12 + 3 * depth, self.moves.len());
        let mut test = |goal| {
            let value = self.expand(position, depth * 2 / 5, (goal - 1, goal));
            self.moves.truncate(listed);
            value
        };
        let (value, low) = (test(beta + margin)?, beta - 3 * margin / 2);
        if value >= beta + margin {
            return Ok(Some(if value > Score::DECIDED { value } else { value - margin }));
        }
        Ok((value < low && test(low)? < low).then_some(beta - 1))
    }

    /// The value of a leaf after one more ply, if its mover is threatened and its `standing` is near the
    /// window. A static score cannot tell whether the piece gets away. O(b) leaves' time and space.
    #[inline]
    pub(super) fn meet_threat(
        &mut self,
        position: &G,
        standing: i32,
        (alpha, beta): Window,
    ) -> Searched<Option<i32>> {
        let is_near = alpha - THREAT_MARGIN < standing && standing < beta + THREAT_MARGIN;
        if !(self.leaves.is_trained()
            && self.threats < THREATS
            && is_near
            && G::tuning().is_threatened(position))
        {
            return Ok(None);
        }
        self.threats += 1;
        let value = self.expand(position, 1, (alpha, beta));
        self.threats -= 1;
        value.map(Some)
    }

    /// What the net adds to the rank of a step that leaves no capture: the better it looks, the sooner.
    #[inline]
    pub(super) fn promise(&mut self, position: &G, mv: G::Move, alpha: i32) -> i32 {
        let next = position.play(mv);
        match G::tuning().can_capture(&next) {
            true => 0,
            false => 100 * (-self.leaves.standing(&next) - alpha.max(-500)).clamp(-100, 100),
        }
    }
}
