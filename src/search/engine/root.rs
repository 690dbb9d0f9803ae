//! One round of the engine's search, over the moves of the searched position.

use super::pvs::Searcher;
use super::report::Line;
use crate::search::eval::evaluate::Evaluate;
use crate::search::limit::Stopped;
use crate::search::score::Score;

/// Searches the first move of each of `lines` to `depth`, and brings the best `count` to the
/// front in order. Each goes there as soon as it is proved, so a round cut short still counts.
///
/// Once there are `count`, a null window asks cheaply whether a move beats the last of them. An
/// insertion sort places those that do: O(m count) time and O(1) space for m moves, beside the
/// [`Searcher`]'s own cost.
pub fn round<G: Evaluate>(
    searcher: &mut Searcher<G>,
    position: &G,
    lines: &mut [Line<G::Move>],
    count: usize,
    depth: i32,
) -> Result<(), Stopped> {
    let sign = position.turn().sign();
    let value = |line: &Line<G::Move>| sign * line.score.0;
    for index in 0..lines.len() {
        let mv = lines[index].moves[0];
        let alpha = if index < count { -Score::INFINITY } else { value(&lines[count - 1]) };
        if index >= count && searcher.after(position, mv, depth, (alpha, alpha + 1))? <= alpha {
            continue;
        }
        let found = searcher.after(position, mv, depth, (alpha, Score::INFINITY))?;
        if found > alpha {
            lines[index] = Line { moves: searcher.line_of(mv), score: Score(sign * found) };
            let place = lines[..index.min(count)].partition_point(|line| value(line) >= found);
            lines[place..=index].rotate_right(1);
        }
    }
    Ok(())
}
