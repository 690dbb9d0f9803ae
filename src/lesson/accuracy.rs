//! The moves of Monte Carlo tree search, held against the solver's.

use std::collections::{HashSet, VecDeque};

use plyboard::{History, Limit, MonteCarlo, Solvability, Solver};

use crate::rules::Playable;

/// The most positions that [`choices`] gives.
const MOST_CHOICES: usize = 200;

/// The moves that keep the best result in `position`, if `solver` can tell at once.
pub fn right_moves<G: Playable>(position: &G, solver: &mut Solver<G>) -> Option<Vec<G::Move>> {
    (solver.solvability(position) == Solvability::Instant).then_some(())?;
    let (limit, mut moves) = (Limit::default(), position.legal_moves());
    let best = solver.value(position, &limit).ok()?.verdict();
    moves.retain(|&mv| {
        solver.move_value(position, mv, &limit).is_ok_and(|value| value.verdict() == best)
    });
    Some(moves)
}

/// The positions nearest to `start` in which some move is wrong, each with its right moves. It is
/// `None` if the solver cannot tell at once.
///
/// Breadth first gives the nearest: O(n b) time and space for the n positions that are looked at.
pub fn choices<G: Playable>(start: G) -> Option<Vec<(G, Vec<G::Move>)>> {
    let (mut queue, mut seen) = (VecDeque::from([start]), HashSet::from([start.key()]));
    let (mut solver, mut found) = (Solver::default(), Vec::new());
    while let Some(position) = queue.pop_front()
        && found.len() < MOST_CHOICES
        && seen.len() < 100 * MOST_CHOICES
    {
        let (moves, right) = (position.legal_moves(), right_moves(&position, &mut solver)?);
        queue.extend(
            moves.iter().map(|&mv| position.play(mv)).filter(|next| seen.insert(next.key())),
        );
        found.extend((right.len() < moves.len()).then_some((position, right)));
    }
    Some(found)
}

/// For each of the rising `counts` of playouts, in how many of these `choices` a search makes a right
/// move. Each position has one search that grows: O(p n) playouts for p positions and n at the most.
pub fn right_counts<G: Playable>(
    choices: impl Iterator<Item = (G, Vec<G::Move>)>,
    counts: &[u32],
    seed: u64,
) -> Vec<usize> {
    let mut totals = vec![0; counts.len()];
    for ((position, right), number) in choices.zip(0..) {
        let mut search = MonteCarlo::new(History::new(position), seed.wrapping_add(number));
        for (&count, total) in counts.iter().zip(&mut totals) {
            search.run(count, &Limit::default());
            *total += usize::from(search.best_move().is_some_and(|mv| right.contains(&mv)));
        }
    }
    totals
}
