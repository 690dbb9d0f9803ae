//! Compares plyboard with the `minimax` crate on 8x8 checkers, in one run.
//!
//! `cargo bench --bench peer -- perft`, `depth` or `match` runs one part.

mod adapter;

use std::time::{Duration, Instant};

use minimax::{IterativeSearch, Strategy};
use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Engine, Evaluate, Forfeit, Game, History,
    Limit, Match, Player, Tally, perft,
};

use adapter::{Peer, Setup, match_setups, timed_setups};

const PERFT_DEPTH: u8 = 11;
/// Perft is timed this many times, and each program's best time counts.
const PERFT_RUNS: usize = 5;
const SEARCH_DEPTH: u8 = 14;
/// Each player's time for a move in a match.
const MOVE_TIME: Duration = Duration::from_millis(20);

/// The starting position of 8x8 checkers.
fn start() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight))
}

/// The 49 games in which each side has made one move.
fn openings() -> Vec<History<Checkers>> {
    let mut games = Vec::new();
    for first in start().legal_moves() {
        for reply in start().play(first).legal_moves() {
            let mut game = History::new(start());
            game.push(first).expect("a legal move");
            game.push(reply).expect("a legal move");
            games.push(game);
        }
    }
    games
}

/// Does `work`, and returns its result and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = work();
    (result, started.elapsed().as_secs_f64())
}

/// Times both programs at *perft*, which counts every sequence of moves to some depth, and prints
/// their speeds.
fn compare_perft() {
    let their_perft = || minimax::perft::<Peer>(&mut start(), PERFT_DEPTH, false);
    // The crate counts every depth up to the last, so we do too.
    let our_perft = || (0..=PERFT_DEPTH).map(|depth| perft(&start(), depth)).collect::<Vec<_>>();
    let mut their_best = f64::MAX;
    let mut our_best = f64::MAX;
    let mut leaves = 0;
    for _ in 0..PERFT_RUNS {
        let (their_counts, their_seconds) = timed(their_perft);
        let (our_counts, our_seconds) = timed(our_perft);
        assert_eq!(our_counts, their_counts);
        their_best = their_best.min(their_seconds);
        our_best = our_best.min(our_seconds);
        leaves = our_counts.iter().sum();
    }
    let millions = leaves as f64 / 1e6;
    println!(
        "perft: plyboard {:.0}M leaves/s, minimax {:.0}M, ratio {:.2}",
        millions / our_best,
        millions / their_best,
        their_best / our_best
    );
}

/// A new engine with the readable evaluation, which is the one that the crate is given.
fn new_engine() -> Engine<Checkers> {
    Engine::default().with_evaluator(Checkers::evaluate)
}

/// Times our engine and each setup of the crate to the same depth from every opening, and prints
/// the times.
fn compare_depth() {
    let games = openings();
    let mut nodes = 0;
    let started = Instant::now();
    for game in &games {
        let mut engine = new_engine().with_max_depth(SEARCH_DEPTH);
        nodes += engine.search(game, &Limit::default(), |_| {}).nodes();
    }
    let our_seconds = started.elapsed().as_secs_f64();
    let millions_a_second = nodes as f64 / our_seconds / 1e6;
    println!("depth {SEARCH_DEPTH}: plyboard {our_seconds:.2} s, {millions_a_second:.1}M nodes/s");

    for setup in timed_setups() {
        let mut their_seconds = 0.0;
        for game in &games {
            let mut search = setup.new_search();
            search.set_max_depth(SEARCH_DEPTH);
            let (_, seconds) = timed(|| search.choose_move(game.position()));
            their_seconds += seconds;
        }
        let ratio = their_seconds / our_seconds;
        println!("  minimax with {}: {their_seconds:.2} s, ratio {ratio:.2}", setup.name);
    }
}

/// Our engine as a player. It starts afresh at each move.
struct OurPlayer;

impl Player<Checkers> for OurPlayer {
    /// The move that our engine finds in [`MOVE_TIME`].
    fn choose(&mut self, game: &History<Checkers>, _: &Limit) -> Result<CheckersMove, Forfeit> {
        let report = new_engine().search(game, &Limit::default().with_time(MOVE_TIME), |_| {});
        Ok(report.best_move().expect("a move in time"))
    }
}

/// The crate's search as a player. It keeps what it has found until the end of a game.
struct PeerPlayer {
    setup: Setup,
    /// The search of the current game, once that has asked for a move.
    search: Option<IterativeSearch<Peer>>,
}

impl Player<Checkers> for PeerPlayer {
    /// The move that the crate's search finds in [`MOVE_TIME`].
    fn choose(&mut self, game: &History<Checkers>, _: &Limit) -> Result<CheckersMove, Forfeit> {
        let search = self.search.get_or_insert_with(|| self.setup.new_search());
        search.set_timeout(MOVE_TIME);
        Ok(search.choose_move(game.position()).expect("a move in time"))
    }

    /// Makes the crate's search forget the last game.
    fn new_game(&mut self, _seed: u64) {
        self.search = None;
    }
}

/// Plays every opening with both colours against three setups of the crate, and prints our results.
fn compare_strength() {
    let games = 2 * openings().len();
    for setup in match_setups() {
        let mut peer = PeerPlayer { setup, search: None };
        let tally: Tally =
            Match::new(openings()).games(&mut OurPlayer, &mut peer).take(games).collect();
        println!(
            "match against {}: +{} ={} -{}, {:.1}%",
            setup.name,
            tally.wins(),
            tally.draws(),
            tally.losses(),
            100.0 * tally.score()
        );
    }
}

/// Runs the comparisons that the command line names, or all of them if it names none.
fn main() {
    // Cargo passes flags of its own, such as `--bench`.
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("perft") {
        compare_perft();
    }
    if is_wanted("depth") {
        compare_depth();
    }
    if is_wanted("match") {
        compare_strength();
    }
}
