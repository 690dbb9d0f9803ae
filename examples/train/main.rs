//! Trains the engine's evaluation of 8x8 checkers on its own games. See docs/engine.md.
//!
//! `cargo run --release --example train -- FILE` writes the weights to FILE after every round.

mod model;
mod play;
#[path = "../../src/search/engine/net/shape.rs"]
mod shape;

use std::time::Instant;
use std::{fs, thread};

use anyhow::Context;
use plyboard::{BoardSize, Engine, Limit, Tables};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use model::{Model, Sample};

/// Everything random follows from this.
const SEED: u64 = 2026;
/// The games are shared out among this many threads, whatever the machine has.
const THREADS: u64 = 2;

/// Each round's games, the depth of their searches, how many of the latest rounds' positions are
/// then learned, and how many times over.
const ROUNDS: [(u64, u8, usize, usize); 4] =
    [(20_000, 4, 1, 6), (30_000, 4, 1, 5), (40_000, 5, 2, 4), (50_000, 5, 2, 4)];

/// The positions of `games` games by the engine with these `weights`.
fn self_play(weights: &[u8], tables: &Tables, games: u64, depth: u8, seed: u64) -> Vec<Sample> {
    let share = |first: u64| {
        let engine = Engine::default().with_max_depth(depth).with_tables(tables.clone());
        let mut engine = engine.with_net(weights).expect("the model has the engine's shape");
        let seeds = (first..games).step_by(THREADS as usize).map(|game| seed.wrapping_add(game));
        seeds.flat_map(|seed| play::game(&mut engine, tables, seed)).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..THREADS).map(|first| scope.spawn(move || share(first))).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a game does not panic"))
            .collect()
    })
}

/// Plays and learns in turn.
fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).context("name the file for the weights")?;
    let (started, tables) = (Instant::now(), Tables::default());
    tables.build(BoardSize::Eight, 5, &Limit::default())?;
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let (mut model, mut rounds) = (Model::new(&mut dice), Vec::new());
    for (games, depth, window, epochs) in ROUNDS {
        rounds.push(self_play(&model.bytes(), &tables, games, depth, dice.random()));
        let played = started.elapsed().as_secs();
        let mut samples = rounds[rounds.len() - window..].concat();
        let error = model.fit(&mut samples, epochs, &mut dice);
        fs::write(&path, model.bytes())?;
        let (round, seconds) = (rounds.len(), started.elapsed().as_secs());
        println!(
            "round {round}: played by {played} s, {} positions learned by {seconds} s, error {error:.5}",
            samples.len()
        );
    }
    Ok(())
}
