//! Measuring how often Monte Carlo tree search picks a move that the solver proves right.

use std::collections::{HashSet, VecDeque};

use plyboard::{History, Limit, MonteCarlo, Solvability, Solver};

use crate::rules::Playable;

/// The most positions that a search is tested in.
const MOST_TESTS: usize = 200;
/// The most positions that are looked at to find those.
const MOST_SEEN: usize = 100 * MOST_TESTS;

/// A position in which a search can go wrong.
pub struct TestPosition<G: Playable> {
    position: G,
    right_moves: Vec<G::Move>,
}

/// The moves of `position` that give away neither a win nor a draw, if `solver` can tell at once.
pub fn right_moves<G: Playable>(position: &G, solver: &mut Solver<G>) -> Option<Vec<G::Move>> {
    if solver.solvability(position) != Solvability::Instant {
        return None;
    }
    let limit = Limit::default();
    let best = solver.value(position, &limit).ok()?.verdict();
    let mut moves = position.legal_moves();
    moves.retain(|&mv| {
        solver.move_value(position, mv, &limit).is_ok_and(|value| value.verdict() == best)
    });
    Some(moves)
}

/// The positions nearest to `start` in which some move is wrong. The answer is `None` if the solver
/// cannot tell right from wrong at once.
///
/// A breadth-first search meets the nearest first. It takes O(n b) time and space to look at n
/// positions with b moves each.
pub fn test_positions<G: Playable>(start: G) -> Option<Vec<TestPosition<G>>> {
    let mut solver = Solver::default();
    let mut queue = VecDeque::from([start]);
    let mut seen = HashSet::from([start.key()]);
    let mut tests = Vec::new();
    while tests.len() < MOST_TESTS
        && seen.len() < MOST_SEEN
        && let Some(position) = queue.pop_front()
    {
        let moves = position.legal_moves();
        let right_moves = right_moves(&position, &mut solver)?;
        if right_moves.len() < moves.len() {
            tests.push(TestPosition { position, right_moves });
        }
        for mv in moves {
            let next = position.play(mv);
            if seen.insert(next.key()) {
                queue.push_back(next);
            }
        }
    }
    Some(tests)
}

/// For each of the rising `playout_counts`, the number of `tests` in which Monte Carlo tree search
/// with that many playouts picks a right move.
///
/// Each position has one search that grows from count to count, so no playout is made twice. For p
/// positions and a highest count of n, that takes the time of O(p n) playouts, and O(n) space.
pub fn count_right<G: Playable>(
    tests: impl Iterator<Item = TestPosition<G>>,
    playout_counts: &[u32],
    seed: u64,
) -> Vec<usize> {
    let mut totals = vec![0; playout_counts.len()];
    for (number, test) in tests.enumerate() {
        let own_seed = seed.wrapping_add(number as u64);
        let mut search = MonteCarlo::new(History::new(test.position), own_seed);
        for (index, &playouts) in playout_counts.iter().enumerate() {
            search.run(playouts, &Limit::default());
            if search.best_move().is_some_and(|mv| test.right_moves.contains(&mv)) {
                totals[index] += 1;
            }
        }
    }
    totals
}
