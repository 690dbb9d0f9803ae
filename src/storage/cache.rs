//! The endgame tables in the user's cache folder, one file each, and a folder for the six-piece table of 8x8.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use plyboard::{BoardSize, Tables};

use super::locked_path::{Existing, LockedPath, TEMPORARY};
use crate::analysis::endings::Cache;

/// No table is as large as this, so a larger file is not read.
const MOST_BYTES: u64 = 200_000_000;

/// `plyboard` in the platform's per-user cache folder.
pub fn location() -> anyhow::Result<PathBuf> {
    let strategy = choose_native_strategy().context("there is no cache folder")?;
    Ok(strategy.cache_dir().join("plyboard"))
}

/// The file of one table, or its folder if it stays on disk.
pub fn path(size: BoardSize, pieces: u32) -> anyhow::Result<PathBuf> {
    let ending = if stays_on_disk(size, pieces) { "" } else { ".table" };
    Ok(location()?.join(format!("{0}x{0}-{pieces}{ending}", size.width())))
}

/// Whether a table is too large for memory.
pub fn stays_on_disk(size: BoardSize, pieces: u32) -> bool {
    pieces > Tables::most_pieces(size)
}

/// Adds a stored table to `tables`, and fails if it is missing or damaged.
pub fn read(tables: &Tables, size: BoardSize, pieces: u32) -> anyhow::Result<()> {
    let path = path(size, pieces)?;
    if stays_on_disk(size, pieces) {
        return Ok(tables.open_six_pieces(&path)?);
    }
    // Opening anything but an ordinary file, such as a named pipe, could wait for ever.
    let file = fs::metadata(&path)?;
    anyhow::ensure!(file.is_file() && file.len() < MOST_BYTES, "it is not a table");
    Ok(tables.load(size, pieces, fs::read(&path)?)?)
}

/// Stores a table whole or not at all. Two runs write the same bytes, so either may come last.
pub fn write(size: BoardSize, pieces: u32, bytes: &[u8]) -> anyhow::Result<()> {
    super::folder::create(&location()?)?;
    let place = LockedPath::lock(&path(size, pieces)?)?;
    place.sweep(&[TEMPORARY]);
    Ok(place.write(bytes, Existing::Replace)?)
}

/// The cache folder, and the tables that this run has no reason to write to it.
#[derive(Default)]
pub struct Folder {
    settled: Mutex<Vec<(BoardSize, u32)>>,
}

impl Folder {
    /// Marks a table as needing no writing, and says whether that is news.
    fn settle(&self, table: (BoardSize, u32)) -> bool {
        let Ok(mut settled) = self.settled.lock() else { return false };
        let is_new = !settled.contains(&table);
        settled.extend(is_new.then_some(table));
        is_new
    }
}

impl Cache for Folder {
    /// Passes over a file that cannot be used, which the next build replaces.
    fn load(&self, tables: &Tables, size: BoardSize, pieces: u32) {
        if read(tables, size, pieces).is_ok() {
            self.settle((size, pieces));
        }
    }

    /// Tries each table once in a run.
    fn store(&self, tables: &Tables, size: BoardSize) {
        for pieces in 2..=Tables::most_pieces(size) {
            if let Some(bytes) = tables.bytes(size, pieces)
                && self.settle((size, pieces))
            {
                let _ = write(size, pieces, bytes);
            }
        }
    }
}
