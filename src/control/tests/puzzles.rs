//! A puzzle is solved, and a puzzle rating earned, only by finding the moves.

use plyboard::Solver;

use super::*;
use crate::storage::progress;

/// The first of the `wanted` puzzles of 4x4, in a run that keeps its progress in `home`.
fn start_puzzle(home: &Path, wanted: Wanted) -> Run<Checkers> {
    let mut app = app_in(home);
    let puzzle = app.puzzles(Checkers::default(), 1, wanted).unwrap();
    Run::open(puzzle, app)
}

/// Plays the best moves until the puzzle of `run` asks for no more, and returns what was said.
fn play_solution(run: &mut Run<Checkers>) -> String {
    let mut said = String::new();
    while !run.controller.puzzles().unwrap().is_complete(run.session().history()) {
        let best = Solver::default().best_move(run.session().position(), &Limit::default());
        for event in run.apply(Command::Move(best.unwrap().unwrap())).unwrap() {
            if let Event::Said(text) = event {
                said += &text;
            }
        }
        run.reply();
    }
    said
}

#[test]
fn a_puzzle_that_was_given_up_is_not_announced_as_solved() {
    for lines in [&["solution"][..], &["resign", "undo"]] {
        let home = tempfile::tempdir().unwrap();
        let mut run = start_puzzle(home.path(), Wanted::Mixed);
        run.play(lines);
        assert!(play_solution(&mut run).contains("not counted as solved"), "{lines:?}");
        assert!(!run.controller.is_solved(), "{lines:?}");
    }
}

#[test]
fn a_solved_puzzle_stays_solved_when_its_solution_is_shown() {
    let home = tempfile::tempdir().unwrap();
    let mut run = start_puzzle(home.path(), Wanted::Mixed);
    assert_eq!(play_solution(&mut run), "");
    assert!(run.play(&["solution"]).controller.is_solved());
}

#[test]
fn a_puzzle_that_comes_round_again_earns_no_rating_and_no_streak() {
    for first_try in ["solution", "hint"] {
        let home = tempfile::tempdir().unwrap();
        let stored = || progress::read(home.path(), Checkers::default().kind()).unwrap();
        // A day's puzzle is the same whatever the progress, so forgetting the day brings it round.
        let daily = || start_puzzle(home.path(), Wanted::Daily("2026.12.25".into()));
        daily().play(&[first_try]);
        progress::update(home.path(), Checkers::default().kind(), &|all| all.daily.clear())
            .unwrap();
        let rating = stored().rating;

        let mut again = daily();
        assert!(again.controller.briefing().unwrap().contains("not rated"));
        play_solution(&mut again);
        assert!(again.controller.is_solved());
        assert_eq!(stored().rating, rating);
        assert_eq!(stored().streak, 0);
        assert_eq!(stored().solved.len(), 1);
    }
}
