//! Where a puzzle may stop, because the rest is routine.
//!
//! A won ending can take dozens of moves to finish, and most of them are obvious. A turn is routine
//! if the player would get it right without thinking. A puzzle ends after the last turn that is not.

use plyboard::{Engine, History, Limit, Side, Solver, Verdict};

use super::hardness::is_sacrifice;
use super::only_win::PROOF_NODES;
use crate::rules::Playable;

/// The most plies of a win that are followed.
const LONGEST_WIN: usize = 200;
/// How many plies of a draw are followed, since a draw can go on for ever.
const DRAW_PLIES: usize = 12;

/// The best play from `start`, up to the last move that `side` has to think about to reach its
/// `goal`. A win that is then at most two plies from its end is played out. Gives `None` if the
/// solver cannot find the play.
///
/// Any turn may be the last hard one, so it tries each turn of one line: O(p) short searches and
/// O(p) space for p plies.
pub fn until_routine<G: Playable>(
    start: &G,
    side: Side,
    goal: Verdict,
    solver: &mut Solver<G>,
) -> Option<Vec<G::Move>> {
    let is_win = goal == Verdict::Win;
    let mut moves =
        if is_win { perfect_line(start, solver) } else { trickiest_line(start, solver)? };
    let mut position = *start;
    let mut plies_needed = 0;
    for (index, &mv) in moves.iter().enumerate() {
        if position.turn() == side && !is_routine(&position, goal, solver) {
            plies_needed = index + 1;
        }
        position = position.play(mv);
    }
    if is_win && position.outcome().is_none() {
        return None;
    }
    let is_nearly_won = is_win && moves.len() <= plies_needed + 2;
    if !is_nearly_won {
        moves.truncate(plies_needed);
    }
    Some(moves)
}

/// Whether the turn in `position` is routine: every move that looks best two plies ahead keeps the
/// `goal`, and no piece has to be given up to keep it.
fn is_routine<G: Playable>(position: &G, goal: Verdict, solver: &mut Solver<G>) -> bool {
    let limit = Limit::default().with_nodes(PROOF_NODES);
    let moves = position.legal_moves();
    let game = History::new(*position);
    let glance =
        Engine::default().with_max_depth(2).search_lines(&game, moves.len(), &limit, |_| {});
    let mut keeps_goal =
        |mv| solver.move_value(position, mv, &limit).is_ok_and(|value| value.verdict() >= goal);

    for line in glance.lines() {
        let gap_to_best = (line.score() - glance.score()).points().abs();
        let is_tempting = 10 * gap_to_best < G::CLEAR_LEAD;
        if is_tempting && !keeps_goal(line.moves()[0]) {
            return false;
        }
    }
    let is_forced = moves.len() == 1;
    moves.into_iter().any(|mv| (is_forced || !is_sacrifice(position, mv)) && keeps_goal(mv))
}

/// The moves of perfect play from `start`, as far as the solver can find them.
fn perfect_line<G: Playable>(start: &G, solver: &mut Solver<G>) -> Vec<G::Move> {
    let mut position = *start;
    let mut moves = Vec::new();
    while moves.len() < LONGEST_WIN {
        let limit = Limit::default().with_nodes(PROOF_NODES);
        let Ok(Some(mv)) = solver.best_move(&position, &limit) else { break };
        moves.push(mv);
        position = position.play(mv);
    }
    moves
}

/// The next plies from a drawn `start`, in which each side sets the most traps. Gives `None` if the
/// solver cannot see that far.
fn trickiest_line<G: Playable>(start: &G, solver: &mut Solver<G>) -> Option<Vec<G::Move>> {
    let mut game = History::new(*start);
    let limit = Limit::default().with_nodes(PROOF_NODES);
    while game.moves().len() < DRAW_PLIES && game.outcome().is_none() {
        let trickiest = solver.trickiest_moves(game.position(), &limit).ok()?;
        game.push(*trickiest.first()?).ok()?;
    }
    Some(game.moves().into())
}
