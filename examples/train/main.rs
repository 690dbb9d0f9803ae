//! Trains the engine's evaluation of 8x8 checkers on its own games. See docs/engine.md.
//!
//! `play` makes positions with a label that says how good each is, and `fit` chooses weights for
//! the net that predict those labels. All the work is kept in one folder, so a step that is stopped
//! loses little.

mod arithmetic;
mod fit;
mod model;
#[path = "../../src/search/engine/net/pieces.rs"]
mod pieces;
mod play;
mod sample;
#[path = "../../src/search/engine/net/shape.rs"]
mod shape;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Parser, Subcommand};
use plyboard::{Engine, Limit, Tables};
use rayon::prelude::*;

use fit::Fit;
use model::Model;
use sample::Sample;

/// The games in a batch, which is one file. A game's number is its seed.
const GAMES_PER_BATCH: u64 = 1000;
/// One batch in this many is never learned from. Those batches test the net on positions that it
/// has not seen.
const BATCHES_PER_TEST_BATCH: u64 = 50;
/// The name of the file of weights.
const WEIGHTS_FILE: &str = "weights.bin";
/// What is said about a file of weights that cannot be read.
const BAD_WEIGHTS: &str = "the folder's weights.bin is damaged or from another version; delete it to play with the built-in weights";

/// Trains the net of 8x8 checkers, on every core.
#[derive(Parser)]
struct Training {
    /// Where the six-piece table, the games and weights.bin are kept.
    folder: PathBuf,
    #[command(subcommand)]
    step: Step,
}

/// One half of a round of training.
#[derive(Subcommand)]
enum Step {
    /// Plays games, with the folder's weights or else the built-in ones.
    Play {
        /// How many batches of 1,000 games the folder should have in the end.
        batches: u64,
        /// How many plies ahead the engine looks for each move.
        depth: u8,
    },
    /// Fits the folder's weights, or else random ones, to all the games that have been played.
    Fit {
        /// How many times to go through all the positions.
        epochs: u32,
    },
}

/// The file of the batch with this `number`. Its name has the version of the samples' layout.
fn batch_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:05}.samples-{}", sample::VERSION))
}

/// Writes a file whole or not at all.
fn store(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let unfinished = path.with_extension("part");
    let cannot_write = || format!("cannot write {}", path.display());
    fs::write(&unfinished, bytes).with_context(cannot_write)?;
    fs::rename(unfinished, path).with_context(cannot_write)
}

/// Plays those of the first `batches` that are not in `folder` yet, searching each move to `depth`.
fn play_batches(folder: &Path, batches: u64, depth: u8) -> anyhow::Result<()> {
    let weights = fs::read(folder.join(WEIGHTS_FILE)).ok();
    let tables = Tables::default();
    tables
        .build_six_pieces(&folder.join("8x8-6"), &Limit::default())
        .with_context(|| format!("cannot build the endgame tables in {}", folder.display()))?;

    let missing = (0..batches).filter(|&number| !batch_path(folder, number).exists());
    missing.par_bridge().try_for_each(|number| {
        let mut engine = Engine::default().with_max_depth(depth).with_tables(tables.clone());
        if let Some(weights) = &weights {
            engine = engine.with_net(weights).context(BAD_WEIGHTS)?;
        }
        let mut samples = Vec::new();
        for seed in number * GAMES_PER_BATCH..(number + 1) * GAMES_PER_BATCH {
            samples.extend(play::game(&mut engine, &tables, seed));
        }
        println!("batch {number}: {} positions", samples.len());
        store(&batch_path(folder, number), bytemuck::cast_slice(&samples))
    })
}

/// The positions to learn from, and those that are kept back to test the result.
#[derive(Default)]
struct Samples {
    training: Vec<Sample>,
    test: Vec<Sample>,
}

/// Reads the batches in `folder`, up to the first that is missing.
fn read_batches(folder: &Path) -> Samples {
    let mut samples = Samples::default();
    let mut number = 0;
    while let Ok(bytes) = fs::read(batch_path(folder, number)) {
        let chunks = bytes.chunks_exact(size_of::<Sample>());
        let batch = chunks.map(bytemuck::pod_read_unaligned::<Sample>);
        if number % BATCHES_PER_TEST_BATCH == 0 {
            samples.test.extend(batch);
        } else {
            samples.training.extend(batch);
        }
        number += 1;
    }
    samples
}

/// Fits a net to the batches in `folder`, going through them `epochs` times, and stores its weights
/// there.
fn fit_weights(folder: &Path, epochs: u32) -> anyhow::Result<()> {
    let Samples { training, test } = read_batches(folder);
    anyhow::ensure!(
        !training.is_empty(),
        "{} has too few games to learn from; run the step `play` for at least 2 batches first",
        folder.display()
    );
    // The name keeps a stopped fit from going on with other positions, or with another number of
    // epochs.
    let checkpoint = folder.join(format!("{}x{epochs}.fit-{}", training.len(), fit::VERSION));
    let resumed = fs::read(&checkpoint).ok().and_then(|bytes| Fit::resumed(epochs, &bytes));
    let earlier = match fs::read(folder.join(WEIGHTS_FILE)) {
        Ok(bytes) => Some(Model::read(&bytes).context(BAD_WEIGHTS)?),
        Err(_) => None,
    };
    let mut fit = resumed.unwrap_or_else(|| Fit::new(epochs, earlier));
    while fit.epochs_done < epochs {
        fit.epoch(&training);
        store(&checkpoint, &fit.bytes())?;
        println!("epoch {} of {epochs}", fit.epochs_done);
    }

    // Storing rounds the weights, so the errors are measured after reading them back.
    let bytes = fit.model.bytes();
    let stored = Model::read(&bytes).context("the fitted weights cannot be read back")?;
    let training_error = stored.error(&training[..test.len().min(training.len())]);
    let test_error = stored.error(&test);
    println!(
        "{} positions: error {training_error:.6}, and {test_error:.6} on the test set",
        training.len()
    );
    store(&folder.join(WEIGHTS_FILE), &bytes)
}

/// Runs the step of training that the command line names.
fn main() -> anyhow::Result<()> {
    let Training { folder, step } = Training::parse();
    match step {
        Step::Play { batches, depth } => play_batches(&folder, batches, depth),
        Step::Fit { epochs } => fit_weights(&folder, epochs),
    }
}
