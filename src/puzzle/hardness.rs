//! How hard a move is to find, and where the rest becomes routine.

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
        if first.moves()[0] != best || 4 * gap < G::MARGIN {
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

/// Whether each move that looks best two plies ahead, or nearly so, keeps the `goal` in `position`,
/// and no piece has to be given up for that.
fn is_routine<G: Playable>(position: &G, goal: Verdict, solver: &mut Solver<G>) -> bool {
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
        .filter(|it| 10 * (it.score() - look.score()).points().abs() < G::MARGIN);
    let mut keeps =
        |mv| solver.move_value(position, mv, &limit).is_ok_and(|it| it.verdict() >= goal);
    let mut plain =
        position.legal_moves().into_iter().filter(|&mv| count == 1 || !is_sacrifice(position, mv));
    tempting.all(|it| keeps(it.moves()[0])) && plain.any(keeps)
}

/// The next plies from a drawn `start`, in which each side sets the most traps. `None` if the solver
/// cannot see that far.
fn trickiest_line<G: Playable>(start: &G, solver: &mut Solver<G>) -> Option<Vec<G::Move>> {
    const PLIES: usize = 12;
    let (mut game, limit) = (History::new(*start), Limit::default().with_nodes(EFFORT));
    while game.moves().len() < PLIES && game.outcome().is_none() {
        game.push(*solver.trickiest_moves(game.position(), &limit).ok()?.first()?).ok()?;
    }
    Some(game.moves().into())
}

/// Best play from `start`, up to the last move that `side` has to find to reach its `goal`, or to the
/// end of a won game if that is only a move further. `None` if that play is not known.
///
/// It tries each turn of one line: O(p) short searches and O(p) space for p plies.
pub fn until_routine<G: Playable>(
    start: &G,
    side: Side,
    goal: Verdict,
    solver: &mut Solver<G>,
) -> Option<Vec<G::Move>> {
    let mut moves = if goal == Verdict::Win {
        best_line(start, solver).collect()
    } else {
        trickiest_line(start, solver)?
    };
    let (mut position, mut needed) = (*start, 0);
    for (ply, &mv) in moves.iter().enumerate() {
        if position.turn() == side && !is_routine(&position, goal, solver) {
            needed = ply + 1;
        }
        position = position.play(mv);
    }
    if moves.len() > needed + 2 || goal != Verdict::Win {
        moves.truncate(needed);
    }
    (goal != Verdict::Win || position.outcome().is_some()).then_some(moves)
}
