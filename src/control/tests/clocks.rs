//! Clocks, under a time that the tests move.

use std::cell::Cell;
use std::time::Duration;

use plyboard::Outcome;

use super::*;
use crate::rules::any::Any;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

fn timed<G: Playable>(start: G, seating: Seating, clock: &str) -> Run<G> {
    let settings = Settings { seating, clock: clock.parse().ok(), ..Settings::default() };
    let mut game = Run::start(Session::new(&History::new(start), settings));
    game.controller.stopwatch.now = || NOW.get();
    game
}

/// Gives each line after that many seconds, and returns the seconds on the clocks.
fn after<G: Playable>(game: &mut Run<G>, lines: &[(u64, &str)]) -> [u64; 2] {
    for &(seconds, line) in lines {
        NOW.set(NOW.get() + Duration::from_secs(seconds));
        let _ = game.submit(line);
    }
    Side::BOTH.map(|side| game.controller.time_left(side).as_secs())
}

#[test]
fn first_turns_are_free_and_a_kalah_turn_has_one_increment() {
    let game = &mut timed(Kalah::default(), Seating::TwoPlayer, "1+2");
    assert_eq!(after(game, &[(100, "3"), (100, "1")]), [62, 60]);
    assert_eq!(after(game, &[(100, "3"), (100, "1")]), [62, 62]);
    assert_eq!(after(game, &[(5, "nonsense"), (5, "help")]), [52, 62]);
    assert_eq!(after(game, &[(1, "6"), (7, "fen")]), [53, 55]);
    assert_eq!(after(game, &[(1, "undo")]), [62, 62]);
}

#[test]
fn a_move_after_the_time_comes_too_late_and_all_reads_back() {
    let game = &mut timed(Checkers::default(), Seating::TwoPlayer, "0.5");
    after(game, &[(9, "b1-c2"), (0, "comment Fine."), (9, "c4-d3"), (4, "c2-b3"), (30, "a4xc2")]);
    assert_eq!(
        (game.session().result(), game.session().history().moves().len()),
        (Some(Outcome::Win(Side::First)), 3)
    );
    assert_eq!(game.controller.ending().unwrap().announcement, "Green wins (Red ran out of time)");
    let stored = include_str!("../../../tests/data/format-1-more/timed.pdn");
    assert_eq!(
        without_identity(&pdn(game.session())).split_once("[Black").unwrap().1,
        stored.replace('\r', "").replace(" *\n", " 1-0\n").split_once("[Black").unwrap().1
    );
    let read = Collection::of_text(String::new(), stored.into()).unwrap().game(1).unwrap();
    let Some(Any::Checkers(mut read)) = read.session else { panic!() };
    read.identify(game.session().facts().id.unwrap());
    assert_eq!(read.facts(), game.session().facts());
}

#[test]
fn the_computer_keeps_time_in_hand_on_the_slowest_machine() {
    let mut game = timed(Kalah::default(), Seating::Watch, "0.1+0");
    game.controller.stopwatch.now = || NOW.replace(NOW.get() + Duration::from_secs(60));
    game.reply();
    assert!(game.session().position().outcome().is_some());
    assert!(after(&mut game, &[]).iter().all(|left| (1..6).contains(left)));
}

#[test]
fn an_offer_of_a_draw_does_not_stop_its_maker_from_moving() {
    let game = &mut timed(Checkers::default(), Seating::TwoPlayer, "0.5");
    after(game, &[(0, "b1-c2"), (0, "c4-d3"), (1, "draw")]);
    assert!(game.controller.draw_offer().is_some() && game.offered().contains(&Word::Yes));
    assert_eq!(after(game, &[(20, "c2-b3"), (20, "fen")]), [9, 10]);
    assert_eq!(game.session().history().moves().len(), 3);
    assert_eq!(game.refusal("yes"), "There is no question to answer.");
}

#[test]
fn only_expert_thinks_on_the_players_time_and_only_while_it_waits_for_a_move() {
    let start = |level| {
        let settings = Settings { level, ..Settings::default() };
        let app = App { ponders: true, ..App::default() };
        Run::start_in(Session::new(&History::new(Checkers::default()), settings), app)
    };
    let ponders = |game: &Run<Checkers>| game.controller.ponder(&game.app).is_some();
    assert!(!ponders(&start(Level::Hard)));
    let mut game = start(Level::EXPERT);
    assert!(ponders(&game));
    assert!(game.controller.ponder(&App::default()).is_none());
    game.submit("d1-c2").unwrap();
    assert!(!ponders(&game));
    game.reply();
    assert!(ponders(&game));
    game.play(&["review"]);
    assert!(!ponders(&game));
}
