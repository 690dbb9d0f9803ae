//! Criterion benchmarks of move generation, the searches and the solvers.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, History, Kalah, Limit, Solver, TreeSearch, Variant,
    perft,
};

/// The starting position of 8x8 checkers.
fn start_of_8x8() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight))
}

/// The starting position of Russian draughts.
fn start_of_russian() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight).with_variant(Variant::Russian))
}

/// Times move generation in each game by *perft*, which counts every sequence of moves to some
/// depth.
fn move_generation(criterion: &mut Criterion) {
    // `black_box` keeps the compiler from working out the answer in advance.
    criterion.bench_function("perft 4x4 depth 16", |bencher| {
        bencher.iter(|| perft(&black_box(Checkers::default()), 16))
    });
    criterion.bench_function("perft 8x8 depth 8", |bencher| {
        bencher.iter(|| perft(&black_box(start_of_8x8()), 8))
    });
    criterion.bench_function("perft russian depth 8", |bencher| {
        bencher.iter(|| perft(&black_box(start_of_russian()), 8))
    });
    criterion.bench_function("perft kalah depth 7", |bencher| {
        bencher.iter(|| perft(&black_box(Kalah::default()), 7))
    });
}

/// Times the tree search and the engine from the start of a game.
fn searches(criterion: &mut Criterion) {
    let checkers = History::new(start_of_8x8());
    let kalah = History::new(Kalah::default());
    let limit = Limit::default();
    criterion.bench_function("tree 8x8 depth 8", |bencher| {
        bencher.iter(|| TreeSearch::new(8).run(&checkers, &limit))
    });
    criterion.bench_function("tree kalah depth 10", |bencher| {
        bencher.iter(|| TreeSearch::new(10).run(&kalah, &limit))
    });
    criterion.bench_function("engine 8x8 depth 14", |bencher| {
        bencher.iter(|| Engine::default().with_max_depth(14).search(&checkers, &limit, |_| {}))
    });
    let russian = History::new(start_of_russian());
    criterion.bench_function("engine russian depth 14", |bencher| {
        bencher.iter(|| Engine::default().with_max_depth(14).search(&russian, &limit, |_| {}))
    });
}

/// Times the solving of two small games, each by a solver that knows nothing yet.
fn solvers(criterion: &mut Criterion) {
    let kalah = Kalah::new(6, 2).expect("a size in range");
    let limit = Limit::default();
    criterion.bench_function("solve 4x4", |bencher| {
        bencher.iter(|| Solver::default().value(&Checkers::default(), &limit))
    });
    criterion.bench_function("solve kalah 6 holes of 2", |bencher| {
        bencher.iter(|| Solver::default().value(&kalah, &limit))
    });
}

criterion_group!(benches, move_generation, searches, solvers);
criterion_main!(benches);
