//! The value of every legal move, for hints, the coach and the review.

use std::cmp::Reverse;

use plyboard::{History, Limit, Solver, TimedSearch, Verdict};

use super::games::Playable;
use super::value::Value;

/// The work that a player waits for, in nodes of the timed search. Counting nodes rather than
/// time gives the same advice on every machine.
pub const COACH_EFFORT: u64 = 1_500_000;

/// Every legal move with its value, the best first. All are exact, or all are estimates.
pub type Advice<M> = Vec<(M, Value)>;

/// The exact value of every move, if the solver needs no more than its part of `effort`.
///
/// The few moves get a stable sort, O(m log m), which leaves the trickiest first among equals.
pub fn exact<G: Playable>(
    position: &G,
    solver: &mut Solver<G>,
    effort: u64,
    limit: &Limit,
) -> Option<Advice<G::Move>> {
    // A solver's node costs several times a searcher's.
    let limit = &limit.clone().with_nodes(effort / 4);
    let rate = |mv| Some((mv, solver.move_value(position, mv, limit).ok()?));
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(rate).collect::<Option<_>>()?;
    let tricky = solver.trickiest_moves(position, limit).unwrap_or_default();
    moves.sort_by_key(|(mv, value)| Reverse((*value, tricky.contains(mv))));
    Some(moves.into_iter().map(|(mv, value)| (mv, Value::Exact(value))).collect())
}

/// An estimate for every move, from a search of `effort` nodes.
pub fn estimated<G: Playable>(game: &History<G>, effort: u64, limit: &Limit) -> Advice<G::Move> {
    let scores = TimedSearch::default().score_moves(game, &limit.clone().with_nodes(effort));
    scores
        .into_iter()
        .map(|(mv, score)| (mv, Value::estimate(score, game.position().turn())))
        .collect()
}

/// Exact values where they come quickly, and estimates elsewhere.
pub fn advise<G: Playable>(game: &History<G>, limit: &Limit) -> Advice<G::Move> {
    exact(game.position(), &mut Solver::default(), COACH_EFFORT, limit)
        .unwrap_or_else(|| estimated(game, COACH_EFFORT, limit))
}

/// The best move as a sentence.
pub fn hint<G: Playable>(position: &G, advice: &Advice<G::Move>) -> Option<String> {
    let &(mv, value) = advice.first()?;
    let label = value.label::<G>();
    let worth = match value {
        Value::Exact(exact) => match (exact.verdict(), exact.plies()) {
            (Verdict::Draw, _) => "draws with best play".into(),
            (_, Some(plies)) => format!("{label} {}", if plies <= 2 { "move" } else { "moves" }),
            (_, None) => format!("{label} with best play"),
        },
        Value::Estimate { .. } => "looks best (an estimate)".into(),
    };
    Some(format!("Hint: {} {worth}.", position.name_move(mv)))
}
