//! Iterative deepening: one thread of the engine searches one ply deep, then two, and so on.
//!
//! Each of those searches is a *round*. A *line* is a move and the play that is expected to follow
//! it.

use std::cmp::Reverse;
use std::time::Instant;

use super::leaves::Leaves;
use super::pace::Pace;
use super::pvs::Searcher;
use super::report::{Line, Report};
use super::table::TranspositionTable;
use crate::core::{History, Side};
use crate::search::claims::Claims;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Limit;
use crate::search::random::shuffle;
use crate::search::score::Score;

/// How many plies past a forced win the search goes on. It looks less far down some lines than
/// others, which can hide a quicker win.
const PLIES_PAST_A_WIN: u16 = 4;

/// What one search is asked to do, and what its threads share.
pub struct Task<'a, G: Evaluate> {
    pub game: &'a History<G>,
    /// The moves to choose among in the game's current position. There is at least one.
    pub moves: &'a [G::Move],
    /// How many of the best moves need an exact score and a line.
    pub line_count: usize,
    pub max_depth: u8,
    /// Shuffles the moves, so that the choice among equally good ones varies.
    pub seed: Option<u64>,
    /// Whether a search by the net ends early when its move is clear.
    pub is_thrifty: bool,
    pub table: &'a TranspositionTable,
    /// The moves that the threads are searching, if there are several threads.
    pub claims: Option<&'a Claims>,
}

/// Runs one thread's rounds of `task` until the greatest depth or `limit`, and calls `on_round`
/// after each.
///
/// The shallow rounds are cheap, leave an answer ready, and order the moves for the deep ones.
/// About O(b^(d/2)) time for b moves a position and depth d, and O(b d + d^2) space beside the
/// table.
pub fn deepen<'a, G: Evaluate>(
    task: &Task<'a, G>,
    mut leaves: Leaves<'a, G>,
    limit: &'a Limit,
    on_round: &mut dyn FnMut(&Report<G::Move>),
) -> Report<G::Move> {
    let position = task.game.position();
    let mut lines = unsearched_lines(task, &mut leaves);
    let first_order: Vec<G::Move> = lines.iter().map(Line::first_move).collect();
    let wants_one_line = task.line_count == 1;
    let wants_every_line = task.line_count >= lines.len();
    let may_end_early = task.is_thrifty && leaves.uses_net();
    let mut pace = Pace::new();
    let started = Instant::now();
    let mut searcher = Searcher::new(task.game, limit, task.table, task.claims, leaves);

    let mut depth = 0;
    while depth < task.max_depth {
        let mut deeper = lines.clone();
        if wants_every_line {
            // No move can be cut off, so there is nothing to gain by trying the best first.
            restore_order(&mut deeper, &first_order);
        }
        let round =
            searcher.search_root(position, &mut deeper, task.line_count, i32::from(depth) + 1);
        // Part of a round can only improve the best move. Several lines, though, can be compared
        // only if they went equally deep.
        if round.is_ok() || wants_one_line {
            lines = deeper;
        }
        let Ok(rivals_share) = round else { break };
        depth += 1;
        on_round(&report(&lines, task.line_count, depth, searcher.nodes()));

        let best = &lines[0];
        if wants_one_line && is_decided(best.score, depth) {
            break;
        }
        if may_end_early {
            let value = best.value_for(position.turn());
            let share_to_spend = pace.share_to_spend(best.first_move(), value, rivals_share);
            if limit.share_spent(started) > share_to_spend {
                break;
            }
        }
    }
    if depth == 0 && !wants_one_line {
        // No round was finished, so the static scores are all that there is to go by.
        sort_best_first(&mut lines, position.turn());
    }
    report(&lines, task.line_count, depth, searcher.nodes())
}

/// A line of one move for each of the task's moves, with the static score of the position after it.
/// They are shuffled if the task has a seed.
fn unsearched_lines<G: Evaluate>(task: &Task<G>, leaves: &mut Leaves<G>) -> Vec<Line<G::Move>> {
    let mut moves = task.moves.to_vec();
    if let Some(seed) = task.seed {
        shuffle(&mut moves, seed);
    }
    let mut lines = Vec::with_capacity(moves.len());
    for mv in moves {
        let next = task.game.position().play(mv);
        let score = Score(next.turn().sign() * leaves.static_value(&next));
        lines.push(Line { moves: vec![mv], score });
    }
    lines
}

/// Sorts `lines` so that their first moves come as they do in `order`.
///
/// There are only a few moves, so a library sort that scans `order` for each is quick enough:
/// O(m^2 log m) time and O(m) space for m moves.
fn restore_order<M: Copy + PartialEq>(lines: &mut [Line<M>], order: &[M]) {
    lines.sort_by_key(|line| order.iter().position(|&mv| mv == line.first_move()));
}

/// Sorts `lines` so that the best for `mover` comes first.
///
/// A stable sort keeps equal lines in their shuffled order: O(m log m) time and O(m) space for m
/// lines.
fn sort_best_first<M: Copy>(lines: &mut [Line<M>], mover: Side) {
    lines.sort_by_key(|line| Reverse(line.value_for(mover)));
}

/// Whether `score` is a forced win that a round of `depth` plies has seen well past.
fn is_decided(score: Score, depth: u8) -> bool {
    match score.forced_win() {
        Some((_, plies)) => plies + PLIES_PAST_A_WIN <= u16::from(depth),
        None => false,
    }
}

/// The report that gives the first `line_count` of `lines`.
fn report<M: Copy>(lines: &[Line<M>], line_count: usize, depth: u8, nodes: u64) -> Report<M> {
    let best_lines = lines.iter().take(line_count).cloned().collect();
    Report { lines: best_lines, score: lines[0].score, depth, nodes }
}
