//! The number of moves that a puzzle names, against the game played out.

use plyboard::{Checkers, History, Limit, Solver};

use crate::common::{assert_has, run};

/// How many moves the side to move takes to win the 4x4 position `fen`, with best play by both.
fn moves_to_win(fen: &str) -> usize {
    let start = Checkers::from_fen(Checkers::default().rules(), fen).unwrap();
    let mut game = History::new(start);
    let mut solver = Solver::default();
    while let Some(mv) = solver.best_move(game.position(), &Limit::default()).unwrap() {
        game.push(mv).unwrap();
    }
    game.moves().iter().step_by(2).count()
}

#[test]
fn a_listed_puzzle_names_the_moves_that_its_win_takes() {
    let list = run("puzzle --count 12 --seed 1", "").out;
    assert_eq!(list.lines().count(), 12);
    for line in list.lines() {
        let (fen, _) = line.split_once(' ').unwrap();
        assert!(line.ends_with(&format!("wins in {}", moves_to_win(fen))), "{line}");
    }
}

#[test]
fn a_puzzles_task_names_the_moves_that_its_win_takes() {
    for seed in 1..=4 {
        // The review shows the puzzle's position as text.
        let out = run(&format!("puzzle --seed {seed}"), "review\n").out;
        let fen = out.lines().find_map(|line| line.strip_prefix("After ply 0 of 0: ")).unwrap();
        assert_has(&out, &format!("and win in {} move", moves_to_win(fen)));
    }
}
