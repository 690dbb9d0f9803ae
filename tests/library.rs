//! The library as another crate uses it: with its own games, evaluations and players.

#[allow(dead_code)]
#[path = "../examples/tic_tac_toe.rs"]
mod tic_tac_toe;

use plyboard::*;
use tic_tac_toe::TicTacToe;

fn large() -> History<Checkers> {
    History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)))
}

#[test]
fn tic_tac_toe_is_a_draw_by_every_search() {
    let (game, limit) = (History::new(TicTacToe::default()), Limit::default());
    let whole = TreeSearch::new(9).with_pruning(false).run(&game, &limit).unwrap();
    assert_eq!((whole.score(), whole.nodes_searched()), (Score::new(0), 549_946));
    let pruned = TreeSearch::new(9).with_ordering(false).run(&game, &limit).unwrap();
    assert_eq!((pruned.score(), pruned.nodes_searched()), (Score::new(0), 18_297));
    assert_eq!(TimedSearch::default().run(&game, &limit).score, Score::new(0));
}

#[test]
fn scores_add_and_negate_without_overflowing() {
    assert_eq!(-(Score::new(3) + 4.into()) - Score::new(1), Score::new(-8));
    assert_eq!([i32::MAX; 3].map(Score::new).into_iter().sum::<Score>().points(), 30_000);
}

/// Generic over `Evaluate` alone, as a caller may be.
fn solvability<G: Evaluate>(position: G) -> (Solvability, bool) {
    let mut solver = Solver::default();
    (
        solver.solvability(&position),
        solver.value(&position, &Limit::default().with_nodes(1)).is_ok(),
    )
}

#[test]
fn the_solver_says_what_it_can_solve() {
    assert_eq!(solvability(Checkers::default()), (Solvability::Instant, true));
    assert_eq!(solvability(Kalah::new(2, 2).unwrap()), (Solvability::Instant, true));
    assert_eq!(solvability(Kalah::default()), (Solvability::Slow, false));
    assert_eq!(solvability(*large().position()), (Solvability::TooLarge, false));
    assert_eq!(solvability(TicTacToe::default()), (Solvability::TooLarge, false));
}
