//! The opening books that are built in, and `expert`'s thinking on its opponent's time.

use std::collections::HashSet;
use std::time::Duration;

use plyboard::{
    Basis, BoardSize, Book, Checkers, CheckersRules, Computer, Game, History, Kalah, Level, Limit,
    Player, Side, Solver,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::common::{Home, assert_has, json, played, run};

fn eight() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight))
}

fn book_of_kalah() -> Book {
    Book::of(&Kalah::default()).unwrap()
}

/// The positions at which `expert`, playing `side`, makes its last move from the book of Kalah. On the way
/// it checks that each position's value is that of its best move.
fn last_book_positions(side: Side) -> Vec<Kalah> {
    let book = book_of_kalah();
    let mut last = Vec::new();
    let mut seen = HashSet::new();
    let mut stack = vec![Kalah::default()];
    while let Some(position) = stack.pop() {
        if position.outcome().is_some() || !seen.insert(position) {
            continue;
        }
        let moves = book.moves(&position);
        assert_eq!(moves[0].1, book.entry(&position).unwrap().value, "{position}");
        if position.turn() != side {
            stack.extend(position.legal_moves().into_iter().map(|hole| position.play(hole)));
            continue;
        }
        let next = position.play(moves[0].0);
        let replies: Vec<Kalah> =
            next.legal_moves().into_iter().map(|hole| next.play(hole)).collect();
        let has_moves = |position: &Kalah| !book.moves(position).is_empty();
        let goes_on = has_moves(&next) && (next.turn() == side || replies.iter().all(has_moves));
        if goes_on { stack.push(next) } else { last.push(position) }
    }
    last
}

#[test]
fn the_book_of_kalah_answers_every_reply_and_a_sample_of_its_ends_is_proved_again() {
    assert_eq!(book_of_kalah().entry(&Kalah::default()).unwrap().value, 8);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solver = Solver::default();
    for side in Side::BOTH {
        let last = last_book_positions(side);
        assert!(last.len() > 100, "{}", last.len());
        for position in last.sample(&mut rng, 3) {
            let (hole, margin) = book_of_kalah().moves(position)[0];
            let limit = Limit::default().with_nodes(2_000_000);
            assert_eq!(
                solver.value(position, &limit).unwrap().margin(),
                Some(margin),
                "{position}"
            );
            assert_eq!(solver.move_value(position, hole, &limit).unwrap().margin(), Some(margin));
        }
    }
}

#[test]
fn hints_and_the_review_of_kalah_are_exact_from_the_first_move() {
    let out = run("--game kalah --level expert", "hint\n3\n6\nreview\n").out;
    assert_has(&out, "wins by 8");
    assert_has(&out, "It knows that with best play");
    assert_has(&out, "South after each ply: +++");
}

#[test]
fn a_review_has_the_books_values_though_later_moves_are_too_hard_to_prove() {
    let out = run("--game kalah --two-player", "3\n1\n1\n2\n3\nreview\n").out;
    assert_has(&out, "South after each ply: +-");
    assert_has(&out, "South's hole 1 (loses by 6) threw away a win");
    assert_has(&out, "Values with ~ are estimates");
}

#[test]
fn a_hint_is_exact_where_the_book_of_kalah_has_just_ended() {
    let out = run("--game kalah --two-player", "2\n3\n6\n5\n2\n6\n1\n3\n4\nhint\n").out;
    let hint = out.lines().find(|line| line.starts_with("Hint")).unwrap();
    assert_has(hint, "loses by");
}

#[test]
fn any_number_of_threads_proves_the_same_values() {
    let position = Kalah::new(5, 3).unwrap();
    let values = |threads| {
        let mut solver = Solver::default().with_threads(threads);
        let holes = position.legal_moves().into_iter();
        Vec::from_iter(
            holes.map(|hole| solver.move_value(&position, hole, &Limit::default()).unwrap()),
        )
    };
    for threads in [2, 5] {
        assert_eq!(values(threads), values(1));
    }
}

#[test]
fn the_book_of_8x8_goes_on_from_every_ballot_and_is_small() {
    let book = Book::of(&eight()).unwrap();
    for ballot in include_str!("../../src/rules/checkers/ballots-8x8.txt").lines() {
        let mut position = *played(eight(), ballot).position();
        for _ply in 0..4 {
            let moves = book.moves(&position);
            assert_eq!(moves[0].1, book.entry(&position).unwrap().value, "{ballot}");
            position = position.play(moves[0].0);
        }
    }
    assert!(include_bytes!("../../src/search/book/checkers.bin").len() <= 500_000);
}

#[test]
fn expert_varies_among_the_books_equal_moves_unless_it_has_no_book() {
    let level = Level::Expert(Duration::from_millis(1));
    let line_for = |seed| {
        let mut computer = Computer::new(level);
        computer.new_game(seed);
        let mut game = History::new(eight());
        for _ply in 0..6 {
            let (mv, basis) = computer.think(&game, &Limit::default()).unwrap();
            assert!(matches!(basis, Basis::Book(_)));
            game.push(mv).unwrap();
        }
        game.moves().to_vec()
    };
    assert_eq!(line_for(0), line_for(0));
    assert!((1..20).any(|seed| line_for(seed) != line_for(0)));
    let without =
        Computer::new(level).with_book(false).think(&History::new(eight()), &Limit::default());
    assert!(matches!(without, Some((_, Basis::Engine(_)))));
}

#[test]
fn the_books_are_listed_and_no_book_turns_them_off() {
    assert_eq!(json("openings --book").as_array().unwrap().len(), 7);
    let kalah = json("openings --book --game kalah");
    assert_eq!(kalah[0], serde_json::json!({"move": "3", "score": 8}));
    for rules in [
        "--size 4",
        "--rules russian",
        "--game kalah --empty-capture",
        "--game kalah --beans 3",
        "--move-limit 9",
    ] {
        assert_eq!(run(&format!("openings --book {rules}"), "").status, 2, "{rules}");
    }
    let belief = |flag| run(&format!("--size 8 --side second --time 1 {flag}"), "").out;
    assert_has(&belief(""), "By its opening book");
    assert!(!belief("--no-book").contains("book"));
    let weighted =
        run("--game kalah --level expert --time 1 --side second --weights pots=-50", "").out;
    assert_has(weighted.lines().find(|line| line.starts_with("  (")).unwrap(), "it thinks");
    let home = Home::with_file("a.pdn", "1. 9-13 *");
    assert_has(
        &home.run(&["openings", "a.pdn", "--engine"], "").out,
        "not played, but the book's choice; book: ~",
    );
}

#[test]
fn pondering_shortens_the_next_proof_and_ends_when_it_is_stopped() {
    let start = History::new(Kalah::new(5, 3).unwrap());
    let after = played(*start.position(), "1");
    let level = Level::Expert(Duration::from_secs(600));
    let is_solved_in_few_nodes = |computer: &mut Computer<Kalah>| {
        let thought = computer.think(&after, &Limit::default().with_nodes(5_000));
        matches!(thought, Some((_, Basis::Solved(_))))
    };
    assert!(!is_solved_in_few_nodes(&mut Computer::new(level)));
    let mut computer = Computer::new(level);
    computer.ponder(&start, &Limit::default());
    assert!(is_solved_in_few_nodes(&mut computer));

    let limit = Limit::default();
    std::thread::scope(|scope| {
        scope.spawn(|| Computer::new(level).ponder(&History::new(eight()), &limit));
        crate::common::until("the pondering to start", || limit.nodes_searched() > 0);
        limit.stop();
    });
}
