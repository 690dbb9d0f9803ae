//! A game counts once in the player's record, and only if they played it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::app::open_game::AnyOpenGame;
use crate::control::event::Event;
use crate::game::results::Tally;
use crate::rules::any::Any;
use crate::storage::file;
use crate::storage::folder::{self, Resumable};

/// These files stand for what players have on disk. They must never be edited.
const LOSS_WITH_ID: &str = include_str!("../../../tests/data/format-1-more/identity.pdn");
const LOSS_WITHOUT_ID: &str = include_str!("../../../tests/data/format-1-more/promoted.pdn");

const ONE_LOSS: Tally = Tally { won: 0, drawn: 0, lost: 1 };

/// A new game of 4x4 against `medium`, which is saved in `home`.
fn start_game(home: &Path) -> Run<Checkers> {
    let settings = Settings { seed: 1, ..Settings::default() };
    Run::start_in(Session::new(&History::new(Checkers::default()), settings), app_in(home))
}

/// A run of a `game` of checkers that `app` has opened.
fn run_of(game: AnyOpenGame, app: App) -> Run<Checkers> {
    let Any::Checkers(game) = game else { panic!("this is not checkers") };
    Run::open(game, app)
}

/// Another run of the program, which goes on with the saved game at `path`.
fn resume(path: &Path) -> Run<Checkers> {
    let app = app_in(path.parent().unwrap());
    run_of(app.resume(Resumable::read(path).unwrap(), None).unwrap(), app)
}

fn store(home: &Path, name: &str, text: &str) -> PathBuf {
    let path = home.join(name);
    fs::write(&path, text).unwrap();
    path
}

fn file_count(home: &Path) -> usize {
    folder::list(home, "").unwrap().len()
}

fn record(home: &Path) -> Tally {
    folder::results(home, &Limit::default()).unaided(Checkers::default().game_rules())
}

#[test]
fn a_game_that_two_runs_comment_on_keeps_both_comments_and_counts_once() {
    let home = tempfile::tempdir().unwrap();
    let mut first = start_game(home.path());
    first.play(&["b1-a2", "resign", "review"]);
    resume(first.controller.file.path().unwrap()).play(&["comment Second."]);
    first.play(&["comment First."]);
    assert_eq!(file_count(home.path()), 2);
    assert_eq!(record(home.path()), ONE_LOSS);
    assert_eq!(folder::own_collection(home.path()).count, 1);
}

#[test]
fn a_stored_game_that_is_edited_while_it_is_open_counts_once() {
    for text in [LOSS_WITH_ID, LOSS_WITHOUT_ID] {
        let home = tempfile::tempdir().unwrap();
        let path = store(home.path(), "game.pdn", text);
        let mut run = resume(&path);
        fs::write(&path, format!("[Site \"Train\"]\n{text}")).unwrap();
        let events = run.submit("comment Mine.").unwrap();
        let is_told = |event: &Event<_>| matches!(event, Event::Warned(text) if text.contains("in a new file"));
        assert!(events.iter().any(is_told));
        assert_eq!(file_count(home.path()), 2);
        assert_eq!(record(home.path()), ONE_LOSS);
    }
}

#[test]
fn a_stored_identity_is_read_and_written_again() {
    let home = tempfile::tempdir().unwrap();
    let run = resume(&store(home.path(), "game.pdn", LOSS_WITH_ID));
    assert!(pdn(run.session()).contains("[PlyboardId \"5f3a9c0177e0b2d4\"]"));
}

#[test]
fn games_with_the_same_seed_and_moves_each_count() {
    let home = tempfile::tempdir().unwrap();
    for name in ["a.pdn", "b.pdn"] {
        store(home.path(), name, LOSS_WITHOUT_ID);
        start_game(home.path()).play(&["b1-a2", "resign"]);
    }
    assert_eq!(record(home.path()).lost, 4);
}

#[test]
fn of_two_ends_to_one_game_the_worse_counts() {
    let win = LOSS_WITH_ID.replace("0-1", "1-0").replace("Resigned \"first", "Resigned \"second");
    for (loss_name, win_name) in [("a.pdn", "b.pdn"), ("b.pdn", "a.pdn")] {
        let home = tempfile::tempdir().unwrap();
        store(home.path(), win_name, &win);
        assert_eq!(record(home.path()).won, 1);
        store(home.path(), loss_name, LOSS_WITH_ID);
        assert_eq!(record(home.path()), ONE_LOSS);
    }
}

/// The run that follows `games 1` in `run`. As in a front end, the old game closes before the new
/// one opens. Its running clock has lost `delay` by then.
fn reopen(mut run: Run<Checkers>, delay: Duration) -> Run<Checkers> {
    let Some(Event::Open(game, _)) = run.submit("games 1").unwrap().pop() else {
        panic!("no game was opened")
    };
    run.controller.state.session.spend(delay);
    run.controller.read_clock(&mut run.app);
    run_of(*game, run.app)
}

#[test]
fn opening_the_game_whose_clock_is_running_keeps_its_file_and_the_time_spent() {
    for (seconds_spent, is_lost) in [(100, false), (3600, true)] {
        let home = tempfile::tempdir().unwrap();
        let settings = Settings { clock: "60+0".parse().ok(), seed: 1, ..Settings::default() };
        let session = Session::new(&History::new(Checkers::default()), settings);
        let mut run = Run::start_in(session, app_in(home.path()));
        run.play(&["b1-a2"]);
        let mut run = reopen(run, Duration::from_secs(seconds_spent));
        assert!(run.controller.time_left(Side::First).as_secs() <= 3600 - seconds_spent);
        assert_eq!(run.session().result().is_some(), is_lost);
        run.play(&["comment Again."]);
        assert_eq!(file_count(home.path()), 1);
    }
}

#[test]
fn a_game_that_is_opened_again_is_recorded_once() {
    let home = tempfile::tempdir().unwrap();
    let recording = home.path().join("recording.txt");
    let mut run = start_game(home.path());
    run.app.saver.record_in(&recording, None).unwrap();
    run.play(&["b1-a2"]);
    reopen(run, Duration::ZERO).play(&["resign"]);
    let games = file::collection(&recording).unwrap();
    assert_eq!(games.count, 1);
    assert_eq!(games.game(1).unwrap().result, "0-1");
}

#[test]
fn a_game_that_is_resigned_before_a_move_never_counts() {
    let home = tempfile::tempdir().unwrap();
    let mut run = start_game(home.path());
    run.play(&["resign"]);
    // As the second side, the player resigns after the computer's first move.
    run.play(&["swap", "resign"]);
    assert_eq!(file_count(home.path()), 0);
    run.play(&["swap", "resign", "comment Not today."]);
    run.play(&["review", "try b1-a2", "play"]);
    run.apply(Command::Move(run.session().position().legal_moves()[0])).unwrap();
    assert_eq!(file_count(home.path()), 1);
    assert!(record(home.path()).is_empty());
}

#[test]
fn a_change_of_rating_is_told_only_when_it_happens() {
    let home = tempfile::tempdir().unwrap();
    let change =
        |run: &Run<Checkers>| run.app.results()(&Limit::default()).after(run.session()).rating;
    let mut run = start_game(home.path());
    assert!(change(run.play(&["b1-a2", "resign"])).is_some());
    assert_eq!(change(&resume(run.controller.file.path().unwrap())), None);
    run.play(&["review"]).judge();
    assert_eq!(change(run.play(&["first", "retry", "resign"])), None);
    // This try ends just where the game did.
    assert_eq!(change(run.play(&["review", "last", "play"])), None);
}
