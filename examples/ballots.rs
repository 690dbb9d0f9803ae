//! Proves the ballots of 6x6 checkers and of Kalah, and prints them as `src/rules/ballots` has them.
//!
//! `cargo run --release --example ballots -- 6x6`, or `kalah`, or `kalah-empty-capture`.

use std::collections::HashSet;

use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, Game, History, Kalah, Limit, Notation, Solver,
    Tables, Verdict,
};

/// The nodes of a 6x6 proof. An opening that needs more is left out.
const EFFORT: u64 = 2_000_000;
/// The widest margin, in beans, of a Kalah game that is close.
const CLOSE: i32 = 2;
/// Each Kalah proof takes seconds, so the list stops at this many.
const KALAH_BALLOTS: usize = 100;

/// One way to each position that is this many `turns` from `start`.
///
/// A depth-first walk with a set of the positions met: O(n) time and space for n lines.
fn openings<G: Game>(start: G, turns: usize) -> Vec<History<G>> {
    let (mut stack, mut seen, mut all) = (vec![History::new(start)], HashSet::new(), Vec::new());
    while let Some(game) = stack.pop() {
        let passes = game.positions().windows(2).filter(|it| it[0].turn() != it[1].turn());
        if passes.count() == turns {
            all.extend(seen.insert(game.position().key()).then_some(game));
            continue;
        }
        for mv in game.position().legal_moves().into_iter().rev() {
            let mut next = game.clone();
            next.push(mv).expect("it is legal");
            stack.push(next);
        }
    }
    all
}

/// Prints the moves of `game` on a line.
fn print<G: Notation>(game: &History<G>) {
    let moves = game.moves().iter().map(|&mv| game.position().write_move(mv));
    println!("{}", moves.collect::<Vec<_>>().join(" "));
}

/// Prints the 6x6 openings that are proved draws.
fn six_by_six() {
    let (tables, limit) = (Tables::default(), Limit::default().with_nodes(EFFORT));
    tables.build(BoardSize::Six, 6, &Limit::default()).expect("there is memory for the tables");
    let mut solver = Solver::default().with_tables(tables);
    for game in openings(Checkers::new(CheckersRules::new(BoardSize::Six)), 4) {
        if solver.value(game.position(), &limit).is_ok_and(|it| it.verdict() == Verdict::Draw) {
            print(&game);
        }
    }
}

/// Prints Kalah openings that are proved close. The engine picks out those worth proving, and
/// sorting them by their hash spreads them over the first moves: O(n log n) time and O(n) space.
fn kalah(start: Kalah) {
    let (mut all, mut solver, limit) = (openings(start, 3), Solver::default(), Limit::default());
    all.sort_by_key(|game| game.position().key());
    let is_close = |game: &&History<Kalah>| {
        let estimate = Engine::default().search(game, &limit.clone().with_nodes(500_000), |_| {});
        estimate.score().points().abs() <= CLOSE
            && solver
                .value(game.position(), &limit)
                .is_ok_and(|value| value.margin().is_some_and(|margin| margin.abs() <= CLOSE))
    };
    all.iter().filter(is_close).take(KALAH_BALLOTS).for_each(print);
}

/// Prints the list that the argument names.
fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("6x6") => six_by_six(),
        Some("kalah") => kalah(Kalah::default()),
        Some("kalah-empty-capture") => kalah(Kalah::default().with_empty_capture(true)),
        _ => eprintln!("Name a list: 6x6, kalah or kalah-empty-capture."),
    }
}
