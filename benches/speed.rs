//! Criterion benchmarks of move generation, the searches and the solvers.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use plyboard::{
    BoardSize, Checkers, CheckersRules, Engine, History, Kalah, Limit, Solver, TreeSearch, perft,
};

/// The start of 8x8 checkers.
fn large() -> Checkers {
    Checkers::new(CheckersRules::new(BoardSize::Eight))
}

/// Counts move sequences in each game.
fn move_generation(c: &mut Criterion) {
    c.bench_function("perft 4x4 depth 16", |b| {
        b.iter(|| perft(&black_box(Checkers::default()), 16))
    });
    c.bench_function("perft 8x8 depth 8", |b| b.iter(|| perft(&black_box(large()), 8)));
    c.bench_function("perft kalah depth 7", |b| b.iter(|| perft(&black_box(Kalah::default()), 7)));
}

/// Runs both searches from the start.
fn search(c: &mut Criterion) {
    let (checkers, kalah, limit) =
        (History::new(large()), History::new(Kalah::default()), Limit::default());
    c.bench_function("tree 8x8 depth 8", |b| b.iter(|| TreeSearch::new(8).run(&checkers, &limit)));
    c.bench_function("tree kalah depth 10", |b| b.iter(|| TreeSearch::new(10).run(&kalah, &limit)));
    c.bench_function("engine 8x8 depth 14", |b| {
        b.iter(|| Engine::default().with_max_depth(14).search(&checkers, &limit, |_| {}))
    });
}

/// Solves from nothing.
fn solve(c: &mut Criterion) {
    let (kalah, limit) = (Kalah::new(6, 2).expect("a size in range"), Limit::default());
    c.bench_function("solve 4x4", |b| {
        b.iter(|| Solver::default().value(&Checkers::default(), &limit))
    });
    c.bench_function("solve kalah 6 holes of 2", |b| {
        b.iter(|| Solver::default().value(&kalah, &limit))
    });
}

criterion_group!(benches, move_generation, search, solve);
criterion_main!(benches);
