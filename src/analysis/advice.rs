//! The value of every legal move, for hints, the coach and the review.

use std::cmp::Reverse;

use plyboard::{History, Limit, Solver, Unsolved, Verdict};

use super::endings;
use super::value::Value;
use crate::rules::Playable;

/// The work that a player waits for, in nodes of the engine. Counting nodes rather than
/// time gives the same advice on every machine.
pub const COACH_EFFORT: u64 = 1_500_000;

/// Every legal move with its value, the best first. Only 6x6 and 8x8 mix exact values and estimates.
pub type Advice<M> = Vec<(M, Value)>;

/// The moves whose values the solver finds with its part of `effort`, the best first.
///
/// The few moves get a stable sort, O(m log m) time and O(m) space, which puts first those that
/// `expert` would play.
pub fn exact<G: Playable>(
    game: &History<G>,
    solver: &mut Solver<G>,
    effort: u64,
    limit: &Limit,
) -> Advice<G::Move> {
    // A solver's node costs several times a searcher's.
    let (position, limit) = (game.position(), &limit.clone().with_nodes(effort / 4));
    solver.follow(game);
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        match solver.move_value(position, mv, limit) {
            Ok(value) => moves.push((mv, value)),
            // Beans counted to the end and beans estimated cannot be ranked together.
            Err(Unsolved::Stopped { .. }) => return Vec::new(),
            Err(_) => {}
        }
    }
    let tricky = moves.first().and_then(|_| solver.trickiest_moves(position, limit).ok());
    let is_tricky = |mv| tricky.as_ref().is_some_and(|tricky| tricky.contains(&mv));
    moves.sort_by_key(|&(mv, value)| Reverse((value.verdict(), is_tricky(mv), value)));
    moves.into_iter().map(|(mv, value)| (mv, Value::Exact(value))).collect()
}

/// The same, if that is every move.
pub fn all_exact<G: Playable>(
    game: &History<G>,
    solver: &mut Solver<G>,
    effort: u64,
    limit: &Limit,
) -> Option<Advice<G::Move>> {
    Some(exact(game, solver, effort, limit))
        .filter(|advice| advice.len() == game.position().legal_moves().len())
}

/// Exact values where they come quickly, and the engine's estimates for the other moves.
///
/// A stable sort merges the two lists: O(m log m) time and O(m) space for m moves.
pub fn advise<G: Playable>(game: &History<G>, limit: &Limit) -> Advice<G::Move> {
    let position = game.position();
    let mut advice = exact(game, &mut endings::solver(position), COACH_EFFORT, limit);
    let count = position.legal_moves().len();
    if advice.len() < count {
        let limit = limit.clone().with_nodes(COACH_EFFORT);
        for line in endings::engine().search_lines(game, count, &limit, |_| {}).lines() {
            if advice.iter().all(|&(mv, _)| mv != line.moves()[0]) {
                advice.push((line.moves()[0], Value::estimate(line.score(), position.turn())));
            }
        }
        advice.sort_by_key(|&(_, value)| Reverse(preference::<G>(value)));
    }
    advice
}

/// How a move ranks among proved and unproved ones: only a clear lead goes before a proved draw.
fn preference<G: Playable>(value: Value) -> u8 {
    match value {
        Value::Exact(exact) => 2 * exact.verdict() as u8,
        Value::Estimate { points, .. } => 1 + 2 * u8::from(points >= G::MISTAKE),
    }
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
    let command = endings::helpful_command(position).filter(|_| !value.is_exact());
    let tip = command.map_or(String::new(), |command| format!(" `{command}` would prove more."));
    Some(format!("Hint: {} {worth}.{tip}", position.name_move(mv)))
}
