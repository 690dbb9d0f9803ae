//! Words that must not cost the player a puzzle, a game or a rating by surprise.

use super::*;
use crate::control::event::Placement;
use crate::control::ways_on::ways_on;
use crate::game::facts::Conclusion;
use crate::rules::any::Any;
use crate::storage::folder;

fn puzzle_rating(run: &Run<Checkers>) -> String {
    run.controller.puzzles().unwrap().standing().unwrap().brief
}

#[test]
fn only_a_word_that_says_so_gives_a_puzzle_up() {
    let mut app = App::default();
    let puzzle = app.puzzles(Checkers::default(), 1, Wanted::Mixed).unwrap();
    let mut run = Run::open(puzzle, app);
    let rating = puzzle_rating(&run);
    for word in ["swap", "rematch", "harder", "next"] {
        assert!(run.refusal(word).contains("skip"), "{word}");
    }
    // Line by line, new leaves the puzzle for another, as the dialog does on the full screen.
    let first = *run.session().position();
    run.play(&["new"]);
    assert_ne!(*run.session().position(), first);
    assert_eq!(puzzle_rating(&run), rating);
    assert_ne!(puzzle_rating(run.play(&["skip"])), rating);
}

#[test]
fn next_goes_on_from_a_solved_puzzle() {
    let mut app = App::default();
    let puzzle = app.puzzles(Checkers::default(), 1, Wanted::Mixed).unwrap();
    let mut run = Run::open(puzzle, app);
    while !run.controller.is_solved() {
        let position = *run.session().position();
        let best = plyboard::Solver::default().best_move(&position, &Limit::default());
        run.apply(Command::Move(best.unwrap().unwrap())).unwrap();
        run.reply();
    }
    let rating = puzzle_rating(&run);
    assert_eq!(run.play(&["next"]).controller.heading(), "4x4 checkers, puzzle 2");
    assert_eq!(puzzle_rating(&run), rating);
}

#[test]
fn a_study_cannot_end_the_game_that_it_is_about() {
    let mut run = Run::start(new_game(Checkers::default(), Seating::Versus(Side::First)));
    run.play(&["d1-c2", "review"]);
    for word in ["resign", "draw"] {
        assert_eq!(run.refusal(word), "This is a study. Type play first, to play on from here.");
    }
    assert_eq!(run.play(&["close"]).session().outcome(), None);
}

#[test]
fn a_game_that_was_left_comes_back() {
    for word in ["new", "rematch", "swap", "ballot"] {
        let home = tempfile::tempdir().unwrap();
        let session = new_game(Checkers::default(), Seating::Versus(Side::First));
        let mut run = Run::start_in(session, app_in(home.path()));
        let left = pdn(run.play(&["d1-c2"]).session());
        // A move in the new game makes that the newest unfinished one.
        let mv = run.play(&[word]).session().position().legal_moves()[0];
        run.apply(Command::Move(mv)).unwrap();
        let Some(Event::Open(game, _)) = run.submit("continue").unwrap().pop() else { panic!() };
        assert_eq!(each_game!(*game, game => pdn(&game.session)), left, "{word}");
    }
}

/// A later run, in which the player gives `lines` in a game of two players, and then goes on with the
/// game that an earlier run left after one move each. Returns whether that game counts as helped.
fn is_helped_after(lines: impl Fn(&str) -> Vec<&str>) -> bool {
    let home = tempfile::tempdir().unwrap();
    let session = new_game(Checkers::default(), Seating::Versus(Side::First));
    let mut earlier = Run::start_in(session, app_in(home.path()));
    let left = earlier.play(&["d1-c2"]).session();
    let moves = left.position().write_moves(left.history().moves());

    let session = new_game(Checkers::default(), Seating::TwoPlayer);
    let mut later = Run::start_in(session, app_in(home.path()));
    let advice = later.play(&lines(&moves)).app.advice.take().unwrap();
    later.app.help_left_games(&advice);
    let Some(Event::Open(game, _)) = later.submit("continue").unwrap().pop() else { panic!() };
    let Any::Checkers(game) = *game else { panic!("not checkers") };
    let mut resumed = Run::open(game, later.app);
    resumed.controller.come_into_view(&mut resumed.app);
    resumed.session().facts().is_helped
}

#[test]
fn advice_is_help_in_a_game_that_an_earlier_run_left() {
    assert!(is_helped_after(|moves| moves.split(' ').chain(["hint"]).collect()));
    // The tree of the first position leads down to the game, but a hint there says nothing of it.
    assert!(is_helped_after(|_| vec!["tree"]));
    assert!(!is_helped_after(|_| vec!["hint"]));
}

#[test]
fn advice_in_another_game_is_help_in_a_left_game_that_stands_in_that_position() {
    let home = tempfile::tempdir().unwrap();
    let session = new_game(Checkers::default(), Seating::Versus(Side::First));
    let mut first = Run::start_in(session, app_in(home.path()));
    first.play(&["d1-c2"]);
    let moves = first.session().position().write_moves(first.session().history().moves());
    let path = first.controller.file.path().unwrap().to_owned();
    let is_helped = || {
        let saved = folder::Resumable::read(&path).unwrap();
        each_game!(saved.session, session => session.facts().is_helped)
    };

    let mut second = Run::start_in(new_game(Checkers::default(), Seating::TwoPlayer), first.app);
    let mut hint_after = |lines: &[&str]| {
        second.play(lines).play(&["hint"]);
        let advice = second.app.advice.take().unwrap();
        second.app.help_left_games(&advice).len()
    };
    assert_eq!(hint_after(&[]), 0);
    assert!(!is_helped());
    assert_eq!(hint_after(&Vec::from_iter(moves.split(' '))), 1);
    assert!(is_helped());
}

#[test]
fn a_game_that_is_continued_is_not_left_open_beneath_itself() {
    let home = tempfile::tempdir().unwrap();
    let session = new_game(Checkers::default(), Seating::TwoPlayer);
    let mut run = Run::start_in(session, app_in(home.path()));
    let last_event = run.play(&["d1-c2", "rematch"]).submit("continue").unwrap().pop();
    assert!(matches!(last_event, Some(Event::Open(_, Placement::Alone))));
}

#[test]
fn coming_back_from_another_try_leaves_the_game_at_its_real_end() {
    let mut run = Run::start(new_game(Checkers::default(), Seating::Versus(Side::First)));
    let played = run.play(&["d1-c2", "resign"]).session().history().clone();
    run.play(&["review", "first", "play", "b1-c2", "return", "close"]);
    assert_eq!(run.session().history(), &played);
    assert!(run.session().outcome().is_some() && !run.session().is_unfinished());
    assert!(pdn(run.session()).contains("(1. b1-c2"));
}

#[test]
fn a_loss_offers_a_level_down_as_far_as_the_ladder_goes() {
    let settings = Settings { level: Level::Strength(2), ..Settings::default() };
    let mut run = Run::start(Session::new(&History::new(Checkers::default()), settings));
    let after_loss = ways_on(run.play(&["d1-c2", "resign"]).session());
    assert!(after_loss.contains(&Word::Easier) && !after_loss.contains(&Word::Harder));
    assert_eq!(run.play(&["easier"]).session().settings().level, Level::Strength(1));
    assert_eq!(run.refusal("easier"), "There is no level below this one.");
}

#[test]
fn a_win_does_not_put_an_unbeatable_rung_first() {
    for (rung, first_word) in [(8, Word::Harder), (9, Word::Swap)] {
        let settings = Settings { level: Level::Strength(rung), ..Settings::default() };
        let mut session = Session::new(&History::new(Checkers::default()), settings);
        session.conclude(Conclusion::Resigned(Side::Second));
        assert_eq!(ways_on(&session)[..2], [Word::Return, first_word]);
    }
}
