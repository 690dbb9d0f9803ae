//! The endgame tables in the user's cache folder. Each is one file, except the six-piece table of
//! 8x8, which is a folder.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use plyboard::{TableKind, Tables, Variant};

use super::draft::TEMPORARY;
use super::folder;
use super::locked_path::{Existing, LockedPath};
use crate::analysis::endings::Cache;

/// The cache folder, which is `plyboard` in the platform's per-user cache folder.
pub fn location() -> anyhow::Result<PathBuf> {
    let strategy = choose_native_strategy().context("there is no cache folder")?;
    Ok(strategy.cache_dir().join("plyboard"))
}

/// The path of the table of this `kind` and number of `pieces`.
pub fn path(kind: TableKind, pieces: u32) -> anyhow::Result<PathBuf> {
    let ending = if stays_on_disk(kind, pieces) { "" } else { ".table" };
    let mut name = format!("{0}x{0}-{pieces}{ending}", kind.size().width());
    if kind.variant() != Variant::English {
        name = format!("{}-{name}", kind.variant().key());
    }
    Ok(location()?.join(name))
}

/// Whether a table is too large for memory, so that it is read from its folder as it is needed.
pub fn stays_on_disk(kind: TableKind, pieces: u32) -> bool {
    pieces > kind.most_pieces() && pieces <= kind.largest_table()
}

/// The size in bytes of a stored table, unless it is missing or unfinished. The table is not read.
pub fn stored_len(kind: TableKind, pieces: u32) -> Option<u64> {
    let path = path(kind, pieces).ok()?;
    if stays_on_disk(kind, pieces) {
        return Tables::six_pieces_len(&path);
    }
    let right_len = Tables::stored_len(kind, pieces)?;
    let metadata = fs::metadata(&path).ok()?;
    // Opening anything but an ordinary file, such as a named pipe, could wait for ever.
    if metadata.is_file() && metadata.len() == right_len { Some(right_len) } else { None }
}

/// Whether a stored table is there and undamaged. Finding out takes reading all of it.
pub fn is_sound(kind: TableKind, pieces: u32) -> bool {
    if stays_on_disk(kind, pieces) {
        path(kind, pieces).is_ok_and(|path| Tables::check_six_pieces(&path).is_ok())
    } else {
        read(&Tables::default(), kind, pieces).is_ok()
    }
}

/// Adds a stored table to `tables`, and fails if it is missing or damaged.
pub fn read(tables: &Tables, kind: TableKind, pieces: u32) -> anyhow::Result<()> {
    let path = path(kind, pieces)?;
    if stays_on_disk(kind, pieces) {
        return Ok(tables.open_six_pieces(&path)?);
    }
    ensure!(stored_len(kind, pieces).is_some(), "it is not a table");
    Ok(tables.load(kind, pieces, fs::read(&path)?)?)
}

/// Stores a table whole or not at all. Two runs write the same bytes, so either may come last.
pub fn write(kind: TableKind, pieces: u32, bytes: &[u8]) -> anyhow::Result<()> {
    folder::create(&location()?)?;
    let place = LockedPath::lock(&path(kind, pieces)?)?;
    place.sweep(&[TEMPORARY]);
    Ok(place.write(bytes, Existing::Replace)?)
}

/// The cache folder, as the place that keeps the tables between runs.
#[derive(Default)]
pub struct Folder {
    /// The tables that this run has read from the folder, or has tried to write to it.
    done: Mutex<Vec<(TableKind, u32)>>,
}

impl Folder {
    /// Notes that a table need not be written again in this run. Returns whether that is news.
    fn mark_done(&self, kind: TableKind, pieces: u32) -> bool {
        let Ok(mut done) = self.done.lock() else { return false };
        if done.contains(&(kind, pieces)) {
            return false;
        }
        done.push((kind, pieces));
        true
    }
}

impl Cache for Folder {
    /// Adds a stored table to `tables`. A missing or damaged one is passed over, to be built again.
    fn load(&self, tables: &Tables, kind: TableKind, pieces: u32) {
        if read(tables, kind, pieces).is_ok() {
            self.mark_done(kind, pieces);
        }
    }

    /// Writes each of `tables` of this `kind` that the folder lacks. It tries each once in a run.
    fn store(&self, tables: &Tables, kind: TableKind) {
        for pieces in 2..=kind.most_pieces() {
            let Some(bytes) = tables.bytes(kind, pieces) else { continue };
            if self.mark_done(kind, pieces) {
                // A table that cannot be stored only has to be built again.
                let _ = write(kind, pieces, bytes);
            }
        }
    }
}
