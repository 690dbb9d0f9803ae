//! The ladder of a game that is solved at once: each rung plays perfectly, except when it slips.
//!
//! On 4x4 a search of one ply with its captures played out already draws most games, so depth cannot
//! space ten rungs. How often a rung slips can. A slip is a move that looks safe, but walks into a
//! trap if there is one. It never gives a piece away while another move would keep it.
//!
//! The lowest rungs also pass up captures, even the last one. A rung that took every piece it was
//! given would score over half against `easy`, which is too strong for a beginner's first opponent.

use std::cmp::Reverse;

use rand::RngExt;

use crate::search::evaluate::Evaluate;
use crate::search::exchange::{greediest, safe_moves, with_highest};
use crate::search::limit::Limit;
use crate::search::random::Rng;
use crate::search::solver::Solver;
use crate::search::solver::exact::{Unsolved, Verdict};
use crate::search::tuning::Slips;

/// The moves that a rung with these `slips` chooses among in `position`, if it slips this time.
pub fn slip<G: Evaluate>(
    slips: Slips,
    solver: &mut Solver<G>,
    position: &G,
    rng: &mut Rng,
    limit: &Limit,
) -> Option<Vec<G::Move>> {
    if !rng.random_ratio(slips.percent_of_moves, 100) {
        return None;
    }
    let mut plausible = safe_moves(position);
    let is_blind = rng.random_ratio(slips.percent_blind, 100);
    if !is_blind {
        plausible = greediest(position, plausible);
    }
    worst_of(solver, position, plausible, slips.plies_seen, limit).ok()
}

/// Of the `moves` that look best to a player who sees only `plies_seen` plies ahead, those that have the
/// worst result for that player.
///
/// Any of them may be the worst, so it values them all: O(m) values and space for m moves.
fn worst_of<G: Evaluate>(
    solver: &mut Solver<G>,
    position: &G,
    moves: Vec<G::Move>,
    plies_seen: u16,
    limit: &Limit,
) -> Result<Vec<G::Move>, Unsolved> {
    let mut appeal = Vec::new();
    for &mv in &moves {
        let value = solver.move_value(position, mv, limit)?;
        let is_seen = value.plies().is_some_and(|plies| plies <= plies_seen);
        let apparent_result = if is_seen { value.verdict() } else { Verdict::Draw };
        appeal.push((apparent_result, Reverse(value.verdict())));
    }
    Ok(with_highest(moves, &appeal))
}
