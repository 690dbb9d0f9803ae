//! One round of the search, over the moves of the position that was asked about.

use super::Searcher;
use crate::core::mix;
use crate::search::engine::report::Line;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Searched;
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// How far to either side of the last round's value the first window reaches.
const ASPIRATION: i32 = 12;

impl<G: Evaluate> Searcher<'_, G> {
    /// Searches the first move of each of `lines` to `depth`, and brings the best `count` to the
    /// front in order. Each goes there as soon as it is proved, so a round cut short still counts.
    /// Gives the share of the nodes that went to the moves after the first.
    ///
    /// Once there are `count`, a null window asks cheaply whether a move beats the last of them. An
    /// insertion sort places those that do: O(m count) time and O(1) space for m moves, beside the
    /// searches.
    pub fn round(
        &mut self,
        position: &G,
        lines: &mut [Line<G::Move>],
        count: usize,
        depth: i32,
    ) -> Searched<f32> {
        let (sign, is_trained) = (position.turn().sign(), self.leaves.is_trained());
        let value = |line: &Line<G::Move>| sign * line.score.0;
        let (before, mut after_first) = (self.nodes(), 0);
        for index in 0..lines.len() {
            let claim = |line: &Line<G::Move>| {
                mix(position.key(), G::tuning().slot(position, line.moves[0]) as u64)
            };
            let claims = if index < count { None } else { self.claims };
            if let Some(free) = claims
                .and_then(|claims| lines[index..].iter().position(|line| claims.take(claim(line))))
            {
                lines[index..=index + free].rotate_right(1);
            }
            let (mv, claimed) = (lines[index].moves[0], claim(&lines[index]));
            let alpha = if index < count { -Score::INFINITY } else { value(&lines[count - 1]) };
            let is_worse =
                index >= count && self.after(position, mv, depth, (alpha, alpha + 1))? <= alpha;
            claims.inspect(|claims| claims.release(claimed));
            if is_worse {
                continue;
            }
            let guess = (is_trained && depth >= 4 && count == 1).then(|| value(&lines[0]));
            let found = self.above(position, mv, depth, alpha, guess)?;
            after_first = if index == 0 { self.nodes() } else { after_first };
            if found > alpha {
                lines[index] = Line { moves: self.line_of(mv), score: Score(sign * found) };
                let place = lines[..index.min(count)].partition_point(|line| value(line) >= found);
                lines[place..=index].rotate_right(1);
            }
        }
        Ok((self.nodes() - after_first) as f32 / (self.nodes() - before) as f32)
    }

    /// The value of `mv` if it is above `alpha`, and otherwise a bound.
    ///
    /// A narrow window about a `guess` cuts more, and doubles on whichever side it fails: at most a few
    /// searches, each with the cost of [`search`](Self::search).
    fn above(
        &mut self,
        position: &G,
        mv: G::Move,
        depth: i32,
        alpha: i32,
        guess: Option<i32>,
    ) -> Searched<i32> {
        let (mut width, mut window) = (ASPIRATION, (alpha, Score::INFINITY));
        if let Some(guess) = guess.filter(|guess| guess.abs() < 500) {
            window = (alpha.max(guess - width), guess + width);
        }
        loop {
            let found = self.after(position, mv, depth, window)?;
            width = if width > 200 { 2 * Score::INFINITY } else { 2 * width };
            if found >= window.1 {
                window.1 = Score::INFINITY.min(found + width);
            } else if found <= window.0 && window.0 > alpha {
                window.0 = alpha.max(found - width);
            } else {
                return Ok(found);
            }
        }
    }
}
