//! Compares plyboard with the `minimax` crate on 8x8 checkers, in one run.
//!
//! `cargo bench --bench peer -- perft`, `depth` or `match` runs one part.

mod adapter;

use std::time::{Duration, Instant};

use minimax::{IterativeOptions, IterativeSearch, Strategy};
use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Engine, Evaluate, Forfeit, Game, History,
    Limit, Match, Player, Tally, perft,
};

use adapter::{Peer, option_sets, searcher};

const PERFT_DEPTH: u8 = 11;
const SEARCH_DEPTH: u8 = 14;
const MOVE_TIME: Duration = Duration::from_millis(20);

/// The usual start.
fn start() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight))
}

/// The 49 games of two plies.
fn openings() -> Vec<History<Checkers>> {
    let extend = |game: History<Checkers>| {
        game.position().legal_moves().into_iter().map(move |mv| {
            let mut longer = game.clone();
            longer.push(mv).expect("a legal move");
            longer
        })
    };
    extend(History::new(start())).flat_map(extend).collect()
}

/// What `work` returns, and the seconds that it takes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Times perft, taking each side's best of five turns. The crate counts every depth up to the
/// last, so we do too.
fn compare_perft() {
    let (mut their_time, mut our_time, mut millions) = (f64::MAX, f64::MAX, 0.0);
    for _ in 0..5 {
        let theirs = timed(|| minimax::perft::<Peer>(&mut start(), PERFT_DEPTH, false));
        let ours =
            timed(|| (0..=PERFT_DEPTH).map(|depth| perft(&start(), depth)).collect::<Vec<_>>());
        assert_eq!(ours.0, theirs.0);
        (their_time, our_time) = (their_time.min(theirs.1), our_time.min(ours.1));
        millions = ours.0.iter().sum::<u64>() as f64 / 1e6;
    }
    println!(
        "perft: plyboard {:.0}M leaves/s, minimax {:.0}M, ratio {:.2}",
        millions / our_time,
        millions / their_time,
        their_time / our_time
    );
}

/// A new engine with the readable evaluation, which is the one that the crate is given.
fn engine() -> Engine<Checkers> {
    Engine::default().with_evaluator(Checkers::evaluate)
}

/// Times a search to the same depth from every opening, with each set of the crate's options.
fn compare_depth() {
    let games = openings();
    let search =
        |game| engine().with_max_depth(SEARCH_DEPTH).search(game, &Limit::default(), |_| {});
    let (nodes, ours) = timed(|| games.iter().map(|game| search(game).nodes()).sum::<u64>());
    println!(
        "depth {SEARCH_DEPTH}: plyboard {ours:.2} s, {:.1}M nodes/s",
        nodes as f64 / ours / 1e6
    );
    // The extension only makes each depth take longer, so it is left for the match.
    for (name, options) in
        option_sets().into_iter().filter(|(name, _)| !name.ends_with("extension"))
    {
        let time = |game: &History<Checkers>| {
            let mut peer = searcher(options);
            peer.set_max_depth(SEARCH_DEPTH);
            timed(|| peer.choose_move(game.position())).1
        };
        let theirs: f64 = games.iter().map(time).sum();
        println!("  minimax with {name}: {theirs:.2} s, ratio {:.2}", theirs / ours);
    }
}

/// Our engine as a player, new for each move.
struct Ours;

impl Player<Checkers> for Ours {
    /// The engine's move.
    fn choose(&mut self, game: &History<Checkers>, _: &Limit) -> Result<CheckersMove, Forfeit> {
        let found = engine().search(game, &Limit::default().with_time(MOVE_TIME), |_| {});
        Ok(found.best_move().expect("a move in time"))
    }
}

/// The crate's search as a player, new for each game.
struct Theirs(IterativeOptions, Option<IterativeSearch<Peer>>);

impl Player<Checkers> for Theirs {
    /// The crate's move.
    fn choose(&mut self, game: &History<Checkers>, _: &Limit) -> Result<CheckersMove, Forfeit> {
        let peer = self.1.get_or_insert_with(|| searcher(self.0));
        peer.set_timeout(MOVE_TIME);
        Ok(peer.choose_move(game.position()).expect("a move in time"))
    }

    /// Forgets the last game.
    fn new_game(&mut self, _: u64) {
        self.1 = None;
    }
}

/// Plays every opening with both colours, against three quite different sets of options.
fn compare_strength() {
    let is_rival = |name: &str| {
        ["aspiration", "MTD(f), double step", "extension"].iter().any(|end| name.ends_with(end))
    };
    let rivals = option_sets().into_iter().filter(|(name, _)| is_rival(name));
    for (name, options) in rivals {
        let tally: Tally = Match::new(openings())
            .games(&mut Ours, &mut Theirs(options, None))
            .take(2 * openings().len())
            .collect();
        let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
        println!("match against {name}: +{wins} ={draws} -{losses}, {:.1}%", 100.0 * tally.score());
    }
}

/// Runs the parts named on the command line, or all of them.
fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, part) in
        [("perft", compare_perft as fn()), ("depth", compare_depth), ("match", compare_strength)]
    {
        if wanted.is_empty() || wanted.iter().any(|arg| arg == name) {
            part();
        }
    }
}
