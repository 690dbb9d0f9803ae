//! The best lines of play from a position.

use std::time::Duration;

use plyboard::{History, Limit};

use super::advice::{self, COACH_EFFORT};
use super::endings;
use super::value::Value;
use crate::rules::Playable;

/// How many lines an analysis has.
pub const LINES: usize = 3;
/// The plies of a line that are worth reading.
const PLIES: usize = 8;
/// How long an analysis goes on deepening, so that a forgotten one does not run all night.
const PATIENCE: Duration = Duration::from_secs(120);

/// The best few lines from a position, the best first.
#[derive(Clone, Debug)]
pub struct Analysis<G: Playable> {
    /// Each line, and its value for the side to move.
    pub lines: Vec<(Vec<G::Move>, Value)>,
    /// The plies searched; `None` if the values are exact.
    pub depth: Option<u8>,
}

/// A legal move and the best play after it: the solver's if the move's `value` came from the
/// solver, and else the engine's.
pub fn best_line<G: Playable>(
    game: &History<G>,
    (first, value): (G::Move, Value),
    limit: &Limit,
) -> Vec<G::Move> {
    let (mut game, mut line, mut solver) =
        (game.clone(), vec![first], endings::solver(game.position()));
    while game.push(line[line.len() - 1]).is_ok() && game.outcome().is_none() && line.len() < PLIES
    {
        let solve = || advice::all_exact(&game, &mut solver, COACH_EFFORT, limit);
        let Some(solved) = value.is_exact().then(solve).flatten() else {
            let limit = limit.clone().with_nodes(COACH_EFFORT / 4);
            let found = endings::engine().search(&game, &limit, |_| {});
            line.extend(found.lines().iter().flat_map(|line| line.moves()));
            break;
        };
        line.push(solved[0].0);
    }
    line.truncate(PLIES);
    line
}

/// Reports the best lines of `game`: once if they can be solved quickly, and else after each
/// deeper search, until `limit` is stopped.
pub fn analyse<G: Playable>(game: &History<G>, limit: &Limit, report: &dyn Fn(Analysis<G>)) {
    let position = game.position();
    if game.outcome().is_some() {
        return report(Analysis { lines: Vec::new(), depth: None });
    }
    if let Some(moves) =
        advice::all_exact(game, &mut endings::solver(position), COACH_EFFORT / 4, limit)
    {
        let lines = moves.into_iter().take(LINES).map(|it| (best_line(game, it, limit), it.1));
        return report(Analysis { lines: lines.collect(), depth: None });
    }
    endings::engine().search_lines(game, LINES, &limit.clone().with_time(PATIENCE), |round| {
        let lines = round.lines().iter().map(|line| {
            let moves = line.moves().iter().copied().take(PLIES).collect();
            (moves, Value::estimate(line.score(), position.turn()))
        });
        report(Analysis { lines: lines.collect(), depth: Some(round.depth()) });
    });
}
