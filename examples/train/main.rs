//! Trains the engine's evaluation of 8x8 checkers on its own games. See docs/engine.md.
//!
//! All its work is kept in one folder, so a step that is stopped loses only its last batches or epoch.

mod fit;
mod model;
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
const GAMES: u64 = 1000;
/// One batch in this many is never learned, and is the test set.
const HELD_OUT: u64 = 50;

/// Trains the net of 8x8 checkers, on every core.
#[derive(Parser)]
struct Training {
    /// Where the six-piece table, the games and weights.bin are kept.
    folder: PathBuf,
    #[command(subcommand)]
    step: Step,
}

/// One half of a round.
#[derive(Subcommand)]
enum Step {
    /// Plays until there are this many batches, with the folder's weights or else the built-in ones.
    Play { batches: u64, depth: u8 },
    /// Fits new weights to all the batches.
    Fit { epochs: u32 },
}

/// The file of the batch with this `number`. Its name has the version of the samples' layout.
fn batch(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:05}.samples-{}", sample::VERSION))
}

/// Writes a file whole or not at all.
fn store(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let unfinished = path.with_extension("part");
    fs::write(&unfinished, bytes).and_then(|()| fs::rename(unfinished, path))
}

/// Plays the first `batches` that are not in `folder` yet, searching each move to `depth`.
fn play(folder: &Path, batches: u64, depth: u8) -> anyhow::Result<()> {
    let (tables, weights) = (Tables::default(), fs::read(folder.join("weights.bin")).ok());
    tables.build_six_pieces(&folder.join("8x8-6"), &Limit::default())?;
    let missing = (0..batches).filter(|&number| !batch(folder, number).exists());
    missing.par_bridge().try_for_each(|number| {
        let mut engine = Engine::default().with_max_depth(depth).with_tables(tables.clone());
        if let Some(weights) = &weights {
            engine = engine.with_net(weights).context("weights.bin is not this version's")?;
        }
        let seeds = number * GAMES..(number + 1) * GAMES;
        let samples: Vec<_> =
            seeds.flat_map(|seed| play::game(&mut engine, &tables, seed)).collect();
        println!("batch {number}: {} positions", samples.len());
        Ok(store(&batch(folder, number), bytemuck::cast_slice(&samples))?)
    })
}

/// Fits a net to the batches in `folder`, up to the first that is missing.
fn fit(folder: &Path, epochs: u32) -> anyhow::Result<()> {
    let [mut learned, mut tested]: [Vec<Sample>; 2] = Default::default();
    for (number, bytes) in
        (0..).map_while(|number| Some((number, fs::read(batch(folder, number)).ok()?)))
    {
        let set = if number % HELD_OUT == 0 { &mut tested } else { &mut learned };
        set.extend(
            bytes.chunks_exact(size_of::<Sample>()).map(bytemuck::pod_read_unaligned::<Sample>),
        );
    }
    anyhow::ensure!(!learned.is_empty(), "play at least two batches first");
    // The name keeps a fit from going on with other positions, or at another rate.
    let stop = folder.join(format!("{}x{epochs}.fit-{}", learned.len(), fit::VERSION));
    let resumed = fs::read(&stop).ok().and_then(|bytes| Fit::resumed(epochs, &bytes));
    let mut fit = resumed.unwrap_or_else(|| Fit::new(epochs));
    while fit.done < epochs {
        fit.epoch(&learned);
        store(&stop, &fit.bytes())?;
        println!("epoch {} of {epochs}", fit.done);
    }
    // The errors are those of the weights as they are stored.
    let bytes = fit.model.bytes();
    let model = Model(shape::Weights::read(&bytes).context("the weights cannot be read back")?);
    let errors = [&learned[..tested.len().min(learned.len())], &tested].map(|set| model.error(set));
    println!(
        "{} positions: error {:.6}, and {:.6} on the test set",
        learned.len(),
        errors[0],
        errors[1]
    );
    Ok(store(&folder.join("weights.bin"), &bytes)?)
}

/// Takes one step.
fn main() -> anyhow::Result<()> {
    let Training { folder, step } = Training::parse();
    match step {
        Step::Play { batches, depth } => play(&folder, batches, depth),
        Step::Fit { epochs } => fit(&folder, epochs),
    }
}
