//! How hard a move is to find, and where a win becomes routine.

use plyboard::{Engine, History, Limit, Side, Solver, Verdict};

use super::find::{EFFORT, best_line};
use super::problem::Problem;
use crate::game::rating::Rating;
use crate::rules::Playable;

/// The most plies that a person is taken to look ahead.
const DEEPEST: u8 = 12;

/// Whether `mv` takes nothing, and lets the opponent take something.
pub fn is_sacrifice<G: Playable>(position: &G, mv: G::Move) -> bool {
    let next = position.play(mv);
    position.effects(mv).captured == 0 && next.turn() != position.turn() && next.can_capture()
}

/// The plies from which on a search likes `best` clearly better than any other move. One search
/// that deepens gives them all: O(b^(d/2)) time for b moves and depth d, in the space of its table.
fn sight<G: Playable>(position: &G, best: G::Move) -> u8 {
    let (game, limit, mut blind) =
        (History::new(*position), Limit::default().with_nodes(EFFORT / 4), 0);
    Engine::default().with_max_depth(DEEPEST).search_lines(&game, 2, &limit, |round| {
        let [first, second] = round.lines() else { return };
        let gap = (first.score().points() - second.score().points()).abs();
        if first.moves()[0] != best || 4 * gap < G::MISTAKE {
            blind = round.depth();
        }
    });
    blind + 1
}

/// The rating of `problem`: by how deep its first move lies, how many others there are, whether it
/// looks like a blunder, and how many more moves have to be found.
pub fn rating<G: Playable>(problem: &Problem<G>) -> Option<Rating> {
    let (start, best) = (problem.start(), *problem.solution.moves().first()?);
    let choice = (start.legal_moves().len() as f64 / 2.0).log2();
    let declines = start.can_capture() && start.effects(best).captured == 0;
    let later = problem.moves_made(&problem.solution).min(6) as i32 - 1;
    Some(Rating(
        450 + 90 * i32::from(sight(start, best))
            + (120.0 * choice) as i32
            + 100 * i32::from(declines || is_sacrifice(start, best))
            + 50 * later,
    ))
}

/// Whether each move that looks best two plies ahead, or nearly so, keeps the win in `position`.
fn is_routine<G: Playable>(position: &G, solver: &mut Solver<G>) -> bool {
    let (limit, count) = (Limit::default().with_nodes(EFFORT), position.legal_moves().len());
    let look = Engine::default().with_max_depth(2).search_lines(
        &History::new(*position),
        count,
        &limit,
        |_| {},
    );
    let mut tempting = look
        .lines()
        .iter()
        .filter(|it| 10 * (it.score() - look.score()).points().abs() < G::MISTAKE);
    tempting.all(|it| {
        solver
            .move_value(position, it.moves()[0], &limit)
            .is_ok_and(|it| it.verdict() == Verdict::Win)
    })
}

/// Best play from `start`, up to the last move that the `winner` has to find, or to the end of the
/// game if that is only a move further. O(p) short searches and O(p) space for a win of p plies.
pub fn until_routine<G: Playable>(start: &G, winner: Side, solver: &mut Solver<G>) -> Vec<G::Move> {
    let mut moves: Vec<_> = best_line(start, solver).collect();
    let (mut position, mut needed) = (*start, 0);
    for (ply, &mv) in moves.iter().enumerate() {
        if position.turn() == winner && !is_routine(&position, solver) {
            needed = ply + 1;
        }
        position = position.play(mv);
    }
    if moves.len() > needed + 2 || position.outcome().is_none() {
        moves.truncate(needed);
    }
    moves
}
