//! How much sooner the engine reaches a depth on two threads than on one: `cargo bench --bench threads`.
//!
//! Each position is searched both ways in turn, so that a change in the machine's speed touches both alike.
//! Two separate searches at once then show the most that this machine's cores could give.

use std::thread;
use std::time::{Duration, Instant};

use plyboard::{BoardSize, Checkers, CheckersRules, Engine, History, Limit, Notation};

/// The depth of each search. One thread takes about as long for it as `expert` does for a move.
const DEPTH: u8 = 24;
/// One ballot in this many is searched.
const BALLOTS_PER_SEARCH: usize = 6;

/// The game of 8x8 checkers that has these `moves`.
fn game_after(moves: &str) -> History<Checkers> {
    let mut game = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    for text in moves.split_whitespace() {
        let mv = game.position().parse_move(text).expect("a ballot's moves are legal");
        game.push(mv).expect("a ballot's moves are legal");
    }
    game
}

/// Has `engine` search `game` afresh, and returns how many nodes that took.
fn search(engine: &mut Engine<Checkers>, game: &History<Checkers>) -> u64 {
    engine.clear();
    engine.search(game, &Limit::default(), |_| {}).nodes()
}

/// Does some `work`, adds the time that it took to `total`, and returns its answer.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let answer = work();
    *total += started.elapsed();
    answer
}

/// Times the searches, and prints the totals.
fn main() {
    let ballots = include_str!("../src/rules/checkers/ballots-8x8.txt").lines();
    let [mut single, mut twin, mut double] =
        [1, 1, 2].map(|threads| Engine::default().with_max_depth(DEPTH).with_threads(threads));
    let [mut single_time, mut double_time, mut twins_time] = [Duration::ZERO; 3];
    let mut single_nodes = 0;
    let mut double_nodes = 0;
    for game in ballots.step_by(BALLOTS_PER_SEARCH).map(game_after) {
        single_nodes += timed(&mut single_time, || search(&mut single, &game));
        double_nodes += timed(&mut double_time, || search(&mut double, &game));
        timed(&mut twins_time, || {
            thread::scope(|scope| {
                scope.spawn(|| search(&mut twin, &game));
                search(&mut single, &game)
            })
        });
    }
    println!("one thread:  {single_time:.2?} and {single_nodes} nodes");
    println!("two threads: {double_time:.2?} and {double_nodes} nodes");
    println!("two threads are {:.2} times as fast", single_time.div_duration_f64(double_time));
    println!(
        "two separate searches get {:.2} times as much done",
        2.0 * single_time.div_duration_f64(twins_time)
    );
}
