//! Estimating the moves of a game that the solver could not settle.
//!
//! The game is itself a line that is far deeper than any search. So the engine searches only for
//! the best alternative to each move. The move that was played gets its value as in minimax: it is
//! worth as much as the best move of the position that it led to.

use std::cmp::Reverse;

use plyboard::{Limit, Side};
use rayon::prelude::*;

use super::reviewed_move::{ReviewedMove, SEARCH_NODES};
use crate::analysis::analyst::Valued;
use crate::analysis::endings::Endings;
use crate::analysis::value::Value;
use crate::rules::Playable;

/// The nodes for following up suspicions. Once they are spent, only mistakes are searched again.
const FOLLOW_UP_NODES: u64 = 6_000_000;
/// How many moves are followed up at a time. It is fixed, so the review is the same on any machine.
const FOLLOW_UPS_AT_ONCE: usize = 2;
/// A move is worth following up if its [`suspicion`] is above this.
const SUSPICIOUS: i32 = 25;

/// What one search of a move found.
struct SearchResult<G: Playable> {
    /// The best of the other moves, unless the played move was the only one.
    alternative: Option<Valued<G>>,
    /// The value of the played move. Only the game's last move gets its value from a search.
    played_value: Option<Value>,
}

/// Searches every move that is not proved, and then searches the most suspicious ones more deeply.
/// Those include each step down by any `loser` of the game.
///
/// This is a best-first search, which spends its nodes where they may change the review. When a
/// deeper search changes a value, the blame can pass to an earlier move, which is searched next.
/// It takes O(p + b) time for p plies and the budget b, and the space of one search on each core.
pub fn estimate_unproved<G: Playable>(
    moves: &mut [ReviewedMove<G>],
    loser: Option<Side>,
    endings: &Endings,
    limit: &Limit,
) {
    let mut chosen: Vec<usize> =
        (0..moves.len()).filter(|&index| moves[index].searches == 0).collect();
    let mut follow_up_nodes = 0;
    while !chosen.is_empty() && !limit.is_over() {
        let results: Vec<SearchResult<G>> =
            chosen.par_iter().map(|&index| search_move(moves, index, endings, limit)).collect();
        for (index, result) in chosen.into_iter().zip(results) {
            let reviewed = &mut moves[index];
            if reviewed.searches > 0 {
                follow_up_nodes += SEARCH_NODES[reviewed.searches];
            }
            reviewed.searches += 1;
            reviewed.alternative = result.alternative;
            if let Some(value) = result.played_value {
                reviewed.set_played_value(value);
            }
        }
        back_up_values(moves);
        chosen = next_to_search(moves, loser, follow_up_nodes < FOLLOW_UP_NODES);
    }
}

/// Runs the next search of the move at `index`, which is longer than any that it has had.
///
/// It uses a fresh engine, so that the answer is the same on any thread. It takes O(n) time and
/// space for a budget of n nodes.
fn search_move<G: Playable>(
    moves: &[ReviewedMove<G>],
    index: usize,
    endings: &Endings,
    limit: &Limit,
) -> SearchResult<G> {
    let reviewed = &moves[index];
    let limit = limit.clone().with_nodes(SEARCH_NODES[reviewed.searches]);
    let mut engine = endings.engine();
    let mut result = SearchResult { alternative: None, played_value: None };

    let others = engine.search_without(&reviewed.game, reviewed.played_move(), &limit, |_| {});
    if let Some(report) = others
        && let Some(mv) = report.best_move()
    {
        result.alternative = Some((mv, Value::estimate(report.score(), reviewed.mover())));
    }

    // The last move has no later one to take its value from.
    let is_last = index + 1 == moves.len();
    let mut after = reviewed.game.clone();
    if is_last && after.push(reviewed.played_move()).is_ok() {
        let score = engine.search(&after, &limit, |_| {}).score();
        result.played_value = Some(Value::estimate(score, reviewed.mover()));
    }
    result
}

/// Gives each played move that is not proved the value of the best move after it, from the end of
/// the game backward.
fn back_up_values<G: Playable>(moves: &mut [ReviewedMove<G>]) {
    for index in (1..moves.len()).rev() {
        let later_mover = moves[index].mover();
        let later_value = moves[index].best_value();
        let earlier = &mut moves[index - 1];
        if earlier.played_value().is_exact() {
            continue;
        }
        // Ask whose moves they are: in Kalah the same side may move twice.
        let sign = if earlier.mover() == later_mover { 1 } else { -1 };
        earlier.set_played_value(Value::Estimate {
            points: sign * later_value.uncapped_points(),
            forced: later_value.is_forced(),
        });
    }
}

/// The indices of the few moves that most need a longer search. Unless the review `has_nodes_left`,
/// only mistakes do, and the steps down of any `loser`: neither is named before it has had the longest search.
///
/// The sort is stable, so the earlier of two equally suspicious moves comes first. It takes
/// O(p log p) time and O(p) space for p plies.
fn next_to_search<G: Playable>(
    moves: &[ReviewedMove<G>],
    loser: Option<Side>,
    has_nodes_left: bool,
) -> Vec<usize> {
    let mut suspects = Vec::new();
    for (index, reviewed) in moves.iter().enumerate() {
        let is_suspicious = has_nodes_left && suspicion(moves, index) > SUSPICIOUS;
        let is_losers_step = loser == Some(reviewed.mover()) && reviewed.is_step_down();
        let would_be_named = reviewed.is_mistake() || is_losers_step;
        if can_be_searched_again(moves, index) && (is_suspicious || would_be_named) {
            suspects.push(index);
        }
    }
    suspects.sort_by_key(|&index| Reverse(suspicion(moves, index)));

    // Searches that run in parallel should be equally long, or one core would wait for the other.
    if let Some(&first) = suspects.first() {
        suspects.retain(|&index| moves[index].searches == moves[first].searches);
    }
    suspects.truncate(FOLLOW_UPS_AT_ONCE);
    suspects
}

/// Whether a longer search of the move at `index` is allowed, and would have anything to search.
fn can_be_searched_again<G: Playable>(moves: &[ReviewedMove<G>], index: usize) -> bool {
    let reviewed = &moves[index];
    let is_last = index + 1 == moves.len();
    reviewed.searches < SEARCH_NODES.len() && (reviewed.alternative.is_some() || is_last)
}

/// How much the move at `index` deserves a longer search. That is the chance of winning that it
/// seems to give up, and each further search that it has had makes it four times less.
fn suspicion<G: Playable>(moves: &[ReviewedMove<G>], index: usize) -> i32 {
    let reviewed = &moves[index];
    // If the same side's move before looks bad, that may be because a defence here was missed.
    let move_before = moves[..index].iter().rfind(|earlier| earlier.mover() == reviewed.mover());
    let lost_before = move_before.map_or(0, ReviewedMove::chance_lost);
    let chance_lost = reviewed.chance_lost().max(2 * lost_before / 5);

    let follow_ups = reviewed.searches as u32 - 1;
    chance_lost / 4_i32.pow(follow_ups)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_gets_its_longest_search_even_in_a_game_that_was_going_badly() {
        let moves = [(-60, -50), (-210, -60)].map(ReviewedMove::example);
        assert_eq!(next_to_search(&moves, None, false), [1]);
    }

    #[test]
    fn a_losers_step_down_gets_its_longest_search() {
        let moves = [(-60, -50), (-200, -100)].map(ReviewedMove::example);
        assert_eq!(next_to_search(&moves, Some(Side::First), false), [1]);
        assert!(next_to_search(&moves, Some(Side::Second), false).is_empty());
    }

    #[test]
    fn searches_that_run_in_parallel_are_equally_long() {
        let mut moves = [(-200, 0), (-20, 0), (-100, 0)].map(ReviewedMove::example);
        moves[1].searches = 1;
        assert_eq!(next_to_search(&moves, None, true), [1]);
        moves[1].searches = 2;
        assert_eq!(next_to_search(&moves, None, true), [0, 2]);
    }
}
