//! An endgame table that is too large for memory: a folder with a file for each slice.
//!
//! The files are read in blocks of a few thousand entries, and recent blocks are kept in a cache.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::build::SliceBuilder;
use super::distance::Distance;
use super::layout::Layout;
use super::slice::Slice;
use super::slice_file::{BLOCK_LEN, SliceFile};
use super::table::{Table, TableError, best_capture};
use crate::core::{Checkers, Game, mix};
use crate::search::limit::{Limit, Meter};

/// How many blocks the cache holds. They take 32 MiB.
const CACHED_BLOCKS: usize = 8192;

/// A block that has been read.
struct CachedBlock {
    /// The index in the whole table of the block's first entry, which tells it from every other
    /// block.
    start: usize,
    /// The entries, or `None` if the block is damaged.
    entries: Option<Vec<u8>>,
}

/// The distance of every position with one number of pieces on one board, kept on disk.
pub struct DiskTable {
    pub layout: Layout,
    folder: PathBuf,
    /// A hash table in which each block has one place, and replaces whatever was there.
    cache: Vec<Mutex<Option<CachedBlock>>>,
    /// How many look-ups have had no answer because of damage.
    failures: AtomicUsize,
}

impl DiskTable {
    /// The table of `layout` in `folder`, which need not exist. Nothing is read yet.
    pub fn new(layout: Layout, folder: &Path) -> DiskTable {
        let cache = (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect();
        DiskTable { layout, folder: folder.to_owned(), cache, failures: AtomicUsize::new(0) }
    }

    /// The size in bytes of all the table's files, or `None` if one is missing.
    pub fn size(&self) -> Option<u64> {
        self.layout.slices().into_iter().map(|slice| self.file(slice).size()).sum()
    }

    /// Whether every block of the table is there and undamaged. Finding out takes reading them all.
    pub fn is_sound(&self) -> bool {
        self.size().is_some()
            && self.layout.slices().into_iter().all(|slice| self.file(slice).is_sound())
    }

    /// How many look-ups in this table have had no answer because of damage.
    pub fn failures(&self) -> usize {
        self.failures.load(Relaxed)
    }

    /// The distance of `position`, which has this table's number of pieces, or `None` if damage
    /// hides it. `smaller` has the tables from two pieces up to one fewer.
    pub fn get(&self, position: &Checkers, smaller: &[&Table]) -> Option<Distance> {
        let distance =
            self.read(position, smaller).or_else(|| self.work_out_from_moves(position, smaller));
        if distance.is_none() {
            self.failures.fetch_add(1, Relaxed);
        }
        distance
    }

    /// Reads the distance of `position` from its block, or returns `None` if that is damaged. The
    /// table has no entry for a position in which a capture is due, so the `smaller` tables answer
    /// for those.
    fn read(&self, position: &Checkers, smaller: &[&Table]) -> Option<Distance> {
        if position.own == 0 {
            return Some(Distance::LOST);
        }
        let mut jumps = Vec::new();
        if position.add_jumps(&mut jumps) {
            return Some(best_capture(position, &jumps, smaller));
        }
        let (slice, index) = self.layout.locate(position);
        self.read_entry(slice, index).map(Distance::from_byte)
    }

    /// The entry at `index` of `slice`, or `None` if its block is damaged. The block is read from
    /// disk unless it is in the cache.
    fn read_entry(&self, slice: Slice, index: usize) -> Option<u8> {
        let number = index / BLOCK_LEN;
        let start = self.layout.slice_start(slice) + number * BLOCK_LEN;
        let place = mix(1, start as u64) as usize % CACHED_BLOCKS;
        let mut cached = self.cache[place].lock().ok()?;
        let is_cached = cached.as_ref().is_some_and(|block| block.start == start);
        if !is_cached {
            *cached = Some(CachedBlock { start, entries: self.file(slice).read_block(number) });
        }
        let entries = cached.as_ref()?.entries.as_ref()?;
        entries.get(index % BLOCK_LEN).copied()
    }

    /// Works out the distance of a `position` in a damaged block from those after each move, which
    /// nearly always lie in other blocks. Returns `None` if one of those is damaged too.
    fn work_out_from_moves(&self, position: &Checkers, smaller: &[&Table]) -> Option<Distance> {
        let mut best = Distance::LOST;
        // The table ignores the game's counts of moves, which could otherwise leave no legal move.
        for mv in position.restarted().legal_moves() {
            let after_move = self.read(&position.play(mv), smaller)?;
            best = best.max(after_move.one_ply_earlier());
        }
        Some(best)
    }

    /// Builds and stores each slice that is missing or damaged, from all the `smaller` tables. It
    /// adds to `done` as it finishes entries.
    pub fn build(
        &self,
        smaller: &[&Table],
        limit: &Limit,
        done: &AtomicUsize,
    ) -> Result<(), TableError> {
        std::fs::create_dir_all(&self.folder).map_err(unwritable)?;
        let builder = SliceBuilder::new(&self.layout, smaller, done);
        // Pairs with the same number of men do not lead to each other, so they are built side by
        // side.
        for pairs in self.layout.pairs().chunk_by(|a, b| a.men() == b.men()) {
            let in_parallel = pairs.iter().par_bridge();
            in_parallel.try_for_each(|&first| self.build_pair(&builder, first, limit, done))?;
        }
        Ok(())
    }

    /// Builds and stores the slices of `first.pair()`, unless their files are sound already.
    fn build_pair(
        &self,
        builder: &SliceBuilder,
        first: Slice,
        limit: &Limit,
        done: &AtomicUsize,
    ) -> Result<(), TableError> {
        let pair = first.pair();
        if pair.iter().all(|&slice| self.file(slice).is_sound()) {
            done.fetch_add(pair.len() * self.layout.slice_len(first), Relaxed);
            return Ok(());
        }
        let mut crowned = Vec::new();
        for &slice in &pair {
            crowned.push(self.entries_after_crowning(slice)?);
        }
        let crowned: Vec<&[u8]> = crowned.iter().map(Vec::as_slice).collect();
        let built = builder.build_pair(first, &crowned, &mut Meter::new(limit))?;
        for (slice, mut entries) in pair.into_iter().zip(built) {
            builder.repeat_over_unread_entries(slice, &mut entries);
            self.file(slice).write(&entries).map_err(unwritable)?;
        }
        Ok(())
    }

    /// Reads the entries of the slice that a crowning leads to from `slice`. There are none if the
    /// mover has no man.
    fn entries_after_crowning(&self, slice: Slice) -> Result<Vec<u8>, TableError> {
        match slice.after_crowning() {
            Some(next) => self.file(next).read_entries().ok_or(TableError::Unreadable),
            None => Ok(Vec::new()),
        }
    }

    /// The file in which `slice` is kept.
    fn file(&self, slice: Slice) -> SliceFile {
        SliceFile::new(&self.folder, &self.layout, slice)
    }
}

/// The error for a file or folder that could not be written because of `error`.
fn unwritable(error: std::io::Error) -> TableError {
    TableError::Unwritable(error.kind())
}
