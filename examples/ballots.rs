//! Proves the ballots of 6x6 checkers and of Kalah, and prints them as the `ballots*.txt` files of
//! `src/rules` have them.
//!
//! A *ballot* is a fair opening that a match can start a game from, so that its games differ.
//!
//! Run it with `cargo run --release --example ballots -- 6x6`, or `kalah`, or
//! `kalah-empty-capture`.

use std::collections::HashSet;

use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, Game, History, Kalah, Limit, Notation, Solver,
    Tables, Verdict,
};

/// The turns in a 6x6 ballot.
const CHECKERS_TURNS: usize = 4;
/// The most nodes of a 6x6 proof. An opening that needs more is left out.
const PROOF_NODES: u64 = 2_000_000;

/// The turns in a Kalah ballot. A turn may have several moves.
const KALAH_TURNS: usize = 3;
/// The nodes of the engine's first look at a Kalah opening.
const ESTIMATE_NODES: u64 = 500_000;
/// The widest margin, in beans, of a Kalah game that counts as close.
const CLOSE_MARGIN: i32 = 2;
/// Each Kalah proof takes seconds, so the list stops at this many.
const KALAH_BALLOTS: usize = 100;

/// How many times the turn has passed to the other side in `game`.
fn turns_played<G: Game>(game: &History<G>) -> usize {
    game.positions().windows(2).filter(|pair| pair[0].turn() != pair[1].turn()).count()
}

/// One way to reach each position that is this many `turns` from `start`.
///
/// Every line has to be visited, so it is a depth-first search, with a hash set of the positions
/// found: O(n) time and space for n lines.
fn openings<G: Game>(start: G, turns: usize) -> Vec<History<G>> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut stack = vec![History::new(start)];
    while let Some(game) = stack.pop() {
        if turns_played(&game) == turns {
            let is_new = seen.insert(game.position().key());
            if is_new {
                found.push(game);
            }
            continue;
        }
        // The moves go on the stack in reverse, so that they come off in order.
        for mv in game.position().legal_moves().into_iter().rev() {
            let mut next = game.clone();
            next.push(mv).expect("a legal move");
            stack.push(next);
        }
    }
    found
}

/// Prints the moves of `game` on a line.
fn print_moves<G: Notation>(game: &History<G>) {
    let moves: Vec<String> =
        game.moves().iter().map(|&mv| game.position().write_move(mv)).collect();
    println!("{}", moves.join(" "));
}

/// Prints the 6x6 openings that are proved to be draws.
fn print_6x6_ballots() {
    let tables = Tables::default();
    tables.build(BoardSize::Six, 6, &Limit::default()).expect("there is memory for the tables");
    let mut solver = Solver::default().with_tables(tables);
    let limit = Limit::default().with_nodes(PROOF_NODES);
    let start = Checkers::new(CheckersRules::new(BoardSize::Six));
    for game in openings(start, CHECKERS_TURNS) {
        let value = solver.value(game.position(), &limit);
        if value.is_ok_and(|value| value.verdict() == Verdict::Draw) {
            print_moves(&game);
        }
    }
}

/// Whether the Kalah `game` is proved to be close. A proof is slow, so it is tried only if the
/// engine's estimate is close too.
fn is_close(game: &History<Kalah>, solver: &mut Solver<Kalah>) -> bool {
    let brief = Limit::default().with_nodes(ESTIMATE_NODES);
    let estimate = Engine::default().search(game, &brief, |_| {});
    if estimate.score().points().abs() > CLOSE_MARGIN {
        return false;
    }
    let Ok(value) = solver.value(game.position(), &Limit::default()) else { return false };
    value.margin().is_some_and(|margin| margin.abs() <= CLOSE_MARGIN)
}

/// Prints Kalah openings from `start` that are proved to be close.
///
/// Only some are wanted, and sorting them by their hash spreads those over all the first moves. The
/// sort takes O(n log n) time and O(n) space for n openings.
fn print_kalah_ballots(start: Kalah) {
    let mut games = openings(start, KALAH_TURNS);
    games.sort_by_key(|game| game.position().key());
    let mut solver = Solver::default();
    let close_games = games.iter().filter(|game| is_close(game, &mut solver));
    for game in close_games.take(KALAH_BALLOTS) {
        print_moves(game);
    }
}

/// Prints the list of ballots that the command line names.
fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("6x6") => print_6x6_ballots(),
        Some("kalah") => print_kalah_ballots(Kalah::default()),
        Some("kalah-empty-capture") => {
            print_kalah_ballots(Kalah::default().with_empty_capture(true));
        }
        _ => eprintln!("Name the ballots to prove: 6x6, kalah or kalah-empty-capture."),
    }
}
