//! One round of the search, over the moves of the *root*: the position that was asked about.

use super::Searcher;
use super::window::Window;
use crate::search::claims::MoveKey;
use crate::search::engine::report::Line;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Searched;
use crate::search::score::Score;

/// The shallowest round that expects its value to be near the last round's.
const ASPIRATION_DEPTH: i32 = 4;
/// How far to either side of the expected value the first window reaches.
const FIRST_MARGIN: i32 = 12;
/// Once a margin wider than this has failed, the window is opened all the way on that side.
const WIDEST_MARGIN: i32 = 200;
/// A lead this large changes too much from round to round to be worth a narrow window.
const UNSTEADY_LEAD: i32 = 500;

impl<G: Evaluate> Searcher<'_, G> {
    /// Searches the first move of each of `lines` to `depth` plies, and brings the best `count`
    /// lines to the front, in order. Returns the share of the nodes that went to the moves after
    /// the first.
    ///
    /// An insertion sort puts each line in its place as soon as its value is known, so a round that
    /// is cut short still counts. Beside the searches it takes O(m count) time and O(1) space for m
    /// moves.
    pub fn search_root(
        &mut self,
        position: &G,
        lines: &mut [Line<G::Move>],
        count: usize,
        depth: i32,
    ) -> Searched<f32> {
        let mover = position.turn();
        let expects_a_value = self.leaves.uses_net() && depth >= ASPIRATION_DEPTH && count == 1;
        let nodes_at_start = self.nodes();
        let mut nodes_after_first = 0;
        for index in 0..lines.len() {
            // Once there are enough lines, a move matters only if it beats the worst of them.
            let mut alpha = -Score::INFINITY;
            if index >= count {
                alpha = lines[count - 1].value_for(mover);
                if !self.next_beats(position, &mut lines[index..], depth, alpha)? {
                    continue;
                }
            }
            let mv = lines[index].first_move();
            let expected = if expects_a_value { Some(lines[0].value_for(mover)) } else { None };
            let value = self.aspiration_search(position, mv, depth, alpha, expected)?;
            if index == 0 {
                nodes_after_first = self.nodes();
            }
            if value > alpha {
                let score = Score(mover.sign() * value);
                lines[index] = Line { moves: self.line_starting_with(mv), score };
                let sorted = &lines[..index.min(count)];
                let place = sorted.partition_point(|line| line.value_for(mover) >= value);
                lines[place..=index].rotate_right(1);
            }
        }
        let rivals_nodes = self.nodes() - nodes_after_first;
        let all_nodes = self.nodes() - nodes_at_start;
        Ok(rivals_nodes as f32 / all_nodes as f32)
    }

    /// Whether the next of the `untried` lines starts with a move that is worth more than `alpha`.
    /// With several threads, a line that no other thread has claimed is first brought to the front.
    ///
    /// A null window is the cheapest way to ask: about O(b^(d/2)) time and O(b d) space for b moves
    /// a position and depth d.
    fn next_beats(
        &mut self,
        position: &G,
        untried: &mut [Line<G::Move>],
        depth: i32,
        alpha: i32,
    ) -> Searched<bool> {
        let claim = self.claim_line(position, untried);
        let mv = untried[0].first_move();
        let value = self.value_of_move(position, mv, depth, Window::null(alpha))?;
        self.release(claim);
        Ok(value > alpha)
    }

    /// Claims the first of `lines` that no other thread has, and brings it to the front. Returns
    /// the key of the move that is then at the front, or `None` if this is the only thread.
    fn claim_line(&self, position: &G, lines: &mut [Line<G::Move>]) -> Option<MoveKey> {
        let claims = self.claims?;
        let key_of =
            |line: &Line<G::Move>| MoveKey::new(position, position.key(), line.first_move());
        for index in 0..lines.len() {
            if claims.try_claim(key_of(&lines[index])) {
                lines[..=index].rotate_right(1);
                break;
            }
        }
        Some(key_of(&lines[0]))
    }

    /// The exact value of `mv` if that is above `alpha`, and otherwise a value of `alpha` or less.
    ///
    /// It starts with an *aspiration window*: a narrow one around the `expected` value, which cuts
    /// off more. If the value falls outside, that side of the window is widened and the move
    /// searched again. The margin doubles, so there are only a few searches, each of about
    /// O(b^(d/2)) time and O(b d) space for b moves a position and depth d.
    fn aspiration_search(
        &mut self,
        position: &G,
        mv: G::Move,
        depth: i32,
        alpha: i32,
        expected: Option<i32>,
    ) -> Searched<i32> {
        let mut margin = FIRST_MARGIN;
        let mut window = Window { alpha, beta: Score::INFINITY };
        if let Some(expected) = expected
            && expected.abs() < UNSTEADY_LEAD
        {
            window = Window { alpha: alpha.max(expected - margin), beta: expected + margin };
        }
        loop {
            let value = self.value_of_move(position, mv, depth, window)?;
            margin = if margin > WIDEST_MARGIN { 2 * Score::INFINITY } else { 2 * margin };
            if value >= window.beta {
                window.beta = Score::INFINITY.min(value + margin);
            } else if value <= window.alpha && window.alpha > alpha {
                window.alpha = alpha.max(value - margin);
            } else {
                return Ok(value);
            }
        }
    }
}
