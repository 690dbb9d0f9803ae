//! The best line of a search, and whether it shows the search's score to be exact and not an estimate.

use plyboard::{Exact, Game, History, Limit, Score, Solvability, Solver, Tree, Verdict};

use crate::rules::Playable;

/// The most nodes that the solver may take to confirm a score.
const CONFIRMING_NODES: u64 = 50_000;

/// The moves of the best line of `tree`, which is the line that both sides would play.
pub fn best_moves<G: Game>(tree: &Tree<G>) -> Vec<G::Move> {
    let mut moves = Vec::new();
    let mut node = tree.root();
    while let Some(child) = node.best_child() {
        moves.extend(child.last_move());
        node = child;
    }
    moves
}

/// The exact value of the game's position, if a search's `score` turns out to be that value.
///
/// That takes two things: the search's `best_line` runs to the end of the game, and the solver
/// quickly finds the same result.
pub fn confirmed_value<G: Playable>(
    game: &History<G>,
    score: Score,
    best_line: &[G::Move],
) -> Option<Exact> {
    let position = game.position();
    let mut solver = Solver::default();
    let is_too_large = solver.solvability(position) == Solvability::TooLarge;
    if is_too_large || !ends_the_game(position, best_line) {
        return None;
    }
    solver.follow(game);
    let limit = Limit::default().with_nodes(CONFIRMING_NODES);
    let exact = solver.value(position, &limit).ok()?;

    let points = position.turn().sign() * score.points();
    let is_same_margin = exact.margin() == Some(points);
    let are_both_draws = points == 0 && exact.verdict() == Verdict::Draw;
    if is_same_margin || are_both_draws { Some(exact) } else { None }
}

/// Whether the game is over once the moves of `line` are played from `start`.
fn ends_the_game<G: Playable>(start: &G, line: &[G::Move]) -> bool {
    let mut position = *start;
    for &mv in line {
        position = position.play(mv);
    }
    position.outcome().is_some()
}
