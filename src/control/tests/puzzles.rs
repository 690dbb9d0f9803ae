//! A puzzle is solved, and a puzzle rating earned, only by finding the moves.

use plyboard::Solver;

use super::*;
use crate::puzzle::problem::Kind;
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
        let stored = || progress::read(home.path(), Checkers::default().game_rules()).unwrap();
        // A day's puzzle is the same whatever the progress, so forgetting the day brings it round.
        let daily = || start_puzzle(home.path(), Wanted::Daily("2026.12.25".into()));
        daily().play(&[first_try]);
        progress::update(home.path(), Checkers::default().game_rules(), &|all| all.daily.clear())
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

#[test]
fn a_puzzle_of_an_own_mistake_never_accepts_that_move() {
    // Both of these moves draw, so a search finds nothing against either.
    let mut puzzles_set = 0;
    for played in ["B1-C2", "D1-C2"] {
        let home = tempfile::tempdir().unwrap();
        let mistake = serde_json::json!({
            "position": "B:Wa4,c4:Bb1,d1", "rules": "4x4 checkers", "date": "2026.12.24", "played": played,
        });
        let games = serde_json::json!({ "4x4 checkers": { "mistakes": [mistake] } });
        let file = serde_json::json!({ "version": 2, "games": games });
        std::fs::write(home.path().join("puzzles.json"), file.to_string()).unwrap();
        let mut app = app_in(home.path());
        // The move that the analyst likes best makes no puzzle at all.
        let Ok(puzzle) = app.puzzles(Checkers::default(), 1, Wanted::Only(Kind::Mistakes)) else {
            continue;
        };
        puzzles_set += 1;
        let mut run = Run::open(puzzle, app);
        let Some(Event::Declined(why)) = run.submit(played).unwrap().pop() else {
            panic!("{played} was accepted")
        };
        assert!(why.contains("the move that you played"), "{why}");
    }
    assert_eq!(puzzles_set, 1);
}

#[test]
fn a_mistake_is_stored_with_the_move_that_was_played() {
    let home = tempfile::tempdir().unwrap();
    let session = new_game(Checkers::default(), Seating::Versus(Side::First));
    Run::start_in(session, app_in(home.path())).play(&["b1-a2", "resign"]);
    start_puzzle(home.path(), Wanted::Only(Kind::Mistakes));
    let stored = std::fs::read_to_string(home.path().join("puzzles.json")).unwrap();
    assert!(stored.contains("\"played\": \"B1-A2\""), "{stored}");
}
