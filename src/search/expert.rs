//! The level `expert`, which plays by the solver where that finishes in time, and otherwise by the
//! engine.
//!
//! The solver proves a position's exact value, but may take far too long. The engine only
//! estimates, but always has a move ready. So where it is not clear that the solver will finish,
//! the two run side by side.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{panic, thread};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::core::{Game, History};
use crate::search::engine::Engine;
use crate::search::engine::report::Report;
use crate::search::evaluate::Evaluate;
use crate::search::limit::Limit;
use crate::search::random::Rng;
use crate::search::solver::Solver;
use crate::search::solver::exact::{Exact, Solvability};
use crate::search::team::Team;
use crate::search::tree::settings::TreeSearch;

/// Enough plies to put a score on a move that has to be played anyway.
const ONLY_MOVE_DEPTH: u8 = 8;
/// The engine's score from which `expert` plays for a win rather than a sure draw: half a man.
const CLEAR_LEAD: i32 = 50;
/// A move's time is divided by this for a proof that comes soon or not at all. Otherwise a move that the
/// engine has settled would wait for that proof to fail.
const BRIEF_PROOF_DIVISOR: u32 = 16;

/// A best move by the solver, and the position's value for the mover.
pub struct Solution<M> {
    pub mv: M,
    pub value: Exact,
}

/// The move that `expert` chose, and what it went by.
pub enum ExpertMove<M> {
    /// The solver's move.
    Solved(Solution<M>),
    /// A move that was chosen after this search by the engine.
    Searched(M, Report<M>),
}

/// Chooses `expert`'s move in `game`, on the threads of `team`. It stops `limit` if it is done
/// early.
pub fn choose<G: Evaluate>(
    solver: &mut Solver<G>,
    engine: &mut Engine<G>,
    team: &Team,
    game: &History<G>,
    rng: &mut Rng,
    limit: &Limit,
) -> Option<ExpertMove<G::Move>> {
    let position = game.position();
    solver.follow(game);
    share_out(team, solver, engine, position, limit);
    prepare_engine(engine, position, rng.random());

    let solvability = solver.solvability(position);
    if solvability == Solvability::Slow {
        let (solution, report) = solve_while_searching(solver, engine, game, rng, limit);
        return decide(solver, position, solution, report);
    }
    if solvability == Solvability::Instant
        && let Some(solution) = solve(solver, position, rng, limit)
    {
        return Some(ExpertMove::Solved(solution));
    }
    let report = engine.search(game, limit, |_| {});
    decide(solver, position, None, report)
}

/// Works on `game`, in which the opponent is to move, until `limit`. What the solver or the engine finds
/// stays in its table, and so shortens the search after the opponent's move.
pub fn ponder<G: Evaluate>(
    solver: &mut Solver<G>,
    engine: &mut Engine<G>,
    team: &Team,
    game: &History<G>,
    limit: &Limit,
) {
    let position = game.position();
    solver.follow(game);
    share_out(team, solver, engine, position, limit);
    if may_last(solver, position) && !solver.is_out_of_reach(position, limit) {
        solver.get_ready(position, limit);
        for mv in position.legal_moves() {
            // A move that is not proved in time just leaves more to do later.
            let _ = solver.move_value(position, mv, limit);
        }
    } else if solver.solvability(position) != Solvability::Instant {
        engine.max_depth = TreeSearch::MAX_DEPTH;
        engine.is_thrifty = false;
        engine.search(game, limit, |_| {});
    }
}

/// Whether the `solver`'s proof of `position` may take all of a move's time.
fn may_last<G: Game>(solver: &Solver<G>, position: &G) -> bool {
    solver.solvability(position) == Solvability::Slow && !solver.is_usually_brief(position)
}

/// Sets `engine` up for `expert`'s search of `position`.
fn prepare_engine<G: Evaluate>(engine: &mut Engine<G>, position: &G, seed: u64) {
    let is_only_move = position.legal_moves().len() == 1;
    let depth = if is_only_move { ONLY_MOVE_DEPTH } else { TreeSearch::MAX_DEPTH };
    *engine = std::mem::take(engine).with_max_depth(depth).with_seed(seed);
    engine.is_thrifty = true;
}

/// Gives the helpers of `team` to the `engine`, unless the `solver`'s proof of `position` may take long. Then
/// they join the solver, if it can use them to finish within `limit`. If not, a team of two still leaves it a core to itself.
fn share_out<G: Evaluate>(
    team: &Team,
    solver: &mut Solver<G>,
    engine: &mut Engine<G>,
    position: &G,
    limit: &Limit,
) {
    let solvers_team =
        if solver.is_out_of_reach(position, limit) { Team::default() } else { team.clone() };
    let solver_has_team = solver.use_team(solvers_team);
    let engine_is_alone = may_last(solver, position) && (solver_has_team || team.size() == 2);
    engine.team = if engine_is_alone { Team::default() } else { team.clone() };
}

/// Solves `position`, or gives `None` if `limit` comes first. Of the best moves, it picks at random
/// among those that set the most traps.
fn solve<G: Game>(
    solver: &mut Solver<G>,
    position: &G,
    rng: &mut Rng,
    limit: &Limit,
) -> Option<Solution<G::Move>> {
    let value = solver.value(position, limit).ok()?;
    let any_best_move = solver.best_move(position, limit).ok().flatten()?;
    // If time runs out while the traps are weighed, any best move will do.
    let trickiest = solver.trickiest_moves(position, limit).unwrap_or_default();
    let mv = trickiest.choose(rng).copied().unwrap_or(any_best_move);
    Some(Solution { mv, value })
}

/// Runs the solver and the engine at once, and gives what each found.
///
/// A solution stops the engine, unless it is only a proved draw and the engine is clearly ahead.
fn solve_while_searching<G: Evaluate>(
    solver: &mut Solver<G>,
    engine: &mut Engine<G>,
    game: &History<G>,
    rng: &mut Rng,
    limit: &Limit,
) -> (Option<Solution<G::Move>>, Report<G::Move>) {
    let position = game.position();
    let mut solver_limit = limit.clone();
    if solver.is_usually_brief(position)
        && let Some(time) = limit.time_left()
    {
        solver_limit = solver_limit.at_most_time(time / BRIEF_PROOF_DIVISOR);
    }
    let is_proved_drawn = AtomicBool::new(false);
    thread::scope(|scope| {
        let solver_thread = scope.spawn(|| {
            let solution = solve(solver, position, rng, &solver_limit)?;
            if solution.value == Exact::PROVED_DRAW {
                is_proved_drawn.store(true, Relaxed);
            } else {
                limit.stop();
            }
            Some(solution)
        });
        // The engine keeps this thread: on a busy machine a new one may start too late.
        let report = engine.search(game, limit, |round| {
            if is_proved_drawn.load(Relaxed) && !is_clearly_ahead(position, round) {
                limit.stop();
            }
        });
        let solution = solver_thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        (solution, report)
    })
}

/// Whether the engine's `report` gives the side to move in `position` a clear lead.
fn is_clearly_ahead<G: Game>(position: &G, report: &Report<G::Move>) -> bool {
    position.turn().sign() * report.score().points() >= CLEAR_LEAD
}

/// Decides between the solver's `solution`, if it found one, and the best move in the engine's
/// `report`.
///
/// A draw is often easiest to prove by giving material back. So a proof that promises no more than
/// a draw yields to an engine that is clearly ahead, unless the engine's move is proved to lose.
fn decide<G: Game>(
    solver: &mut Solver<G>,
    position: &G,
    solution: Option<Solution<G::Move>>,
    report: Report<G::Move>,
) -> Option<ExpertMove<G::Move>> {
    let engine_move = report.best_move()?;
    let safety = solver.known_safety(position, engine_move);
    let is_proved_safe = safety == Some(true);
    let is_proved_lost = safety == Some(false);
    let plays_for_a_win = is_clearly_ahead(position, &report) && !is_proved_lost;

    if let Some(solution) = solution {
        if solution.value == Exact::PROVED_DRAW && plays_for_a_win {
            return Some(ExpertMove::Searched(engine_move, report));
        }
        return Some(ExpertMove::Solved(solution));
    }
    if plays_for_a_win || is_proved_safe {
        return Some(ExpertMove::Searched(engine_move, report));
    }
    // The position's value is still open, but the solver may have proved that another move holds
    // the draw.
    let mut moves = position.legal_moves().into_iter();
    let safe_move = moves.find(|&mv| solver.known_safety(position, mv) == Some(true));
    Some(ExpertMove::Searched(safe_move.unwrap_or(engine_move), report))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{BoardSize, Checkers, CheckersRules, Kalah};

    #[test]
    fn only_a_solve_that_may_last_takes_a_thread_from_the_engine() {
        let mut solver = Solver::default();
        let mut engine = Engine::default();
        let six = Checkers::new(CheckersRules::new(BoardSize::Six));
        let eight =
            Checkers::from_fen(CheckersRules::new(BoardSize::Eight), "B:W29-32:B1-4").unwrap();
        for (position, has_helpers) in [(six, false), (eight, true)] {
            assert_eq!(solver.solvability(&position), Solvability::Slow);
            share_out(&Team::of(2), &mut solver, &mut engine, &position, &Limit::default());
            assert_eq!(engine.team.has_helpers(), has_helpers);
        }
    }

    #[test]
    fn the_kalah_solver_gets_the_helpers_only_for_a_proof_within_reach() {
        let mut solver = Solver::default();
        let mut engine = Engine::default();
        let limit = Limit::default().with_nodes(8_000_000);
        for (beans, engines_threads) in [(3, 1), (6, 4)] {
            share_out(
                &Team::of(4),
                &mut solver,
                &mut engine,
                &Kalah::new(6, beans).unwrap(),
                &limit,
            );
            assert_eq!(engine.team.size(), engines_threads);
        }
    }
}
