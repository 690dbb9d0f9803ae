//! The endgame tables of one board and one set of rules: which are there, and building those that are not.
//!
//! Threads share them. Each table is set once and never changes, so a look-up takes no lock.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use arrayvec::ArrayVec;

use super::build::build_table;
use super::disk::DiskTable;
use super::distance::Distance;
use super::kind::TableKind;
use super::layout::{Layout, MOST_PIECES};
use super::table::{Table, TableError};
use crate::core::Checkers;
use crate::search::limit::{Limit, Meter};

/// The pieces in the smallest table: one for each side.
pub const FEWEST_PIECES: usize = 2;
/// How often a thread looks at its limit while it waits for another thread's build.
const WAITING_INTERVAL: Duration = Duration::from_millis(1);

/// The tables of one board and one set of rules.
pub struct BoardTables {
    kind: TableKind,
    /// The tables in memory, by their number of pieces.
    in_memory: [OnceLock<Arc<Table>>; MOST_PIECES + 1],
    /// The table that has one piece more than fits in memory.
    on_disk: OnceLock<Arc<DiskTable>>,
    /// Held while a table is built in memory, so that no two threads do the same work.
    build_lock: Mutex<()>,
    /// How many entries the current build has finished.
    entries_done: AtomicUsize,
    /// How many entries the current build has in all, or 0 if there is no build.
    entries_wanted: AtomicUsize,
}

impl BoardTables {
    /// An empty collection of tables of this `kind`.
    pub fn new(kind: TableKind) -> BoardTables {
        BoardTables {
            kind,
            in_memory: Default::default(),
            on_disk: OnceLock::new(),
            build_lock: Mutex::new(()),
            entries_done: AtomicUsize::new(0),
            entries_wanted: AtomicUsize::new(0),
        }
    }

    /// The table of exactly `pieces` pieces, if it is in memory.
    #[inline]
    pub fn in_memory(&self, pieces: usize) -> Option<&Table> {
        let table = self.in_memory.get(pieces)?.get()?;
        Some(table)
    }

    /// The table of exactly `pieces` pieces, if it is on disk.
    #[inline]
    fn on_disk(&self, pieces: usize) -> Option<&DiskTable> {
        let table = self.on_disk.get()?;
        if table.layout.pieces == pieces { Some(table) } else { None }
    }

    /// The number of pieces up to which every table is here, or 0 if none is.
    pub fn pieces_covered(&self) -> usize {
        let is_here =
            |&pieces: &usize| self.in_memory(pieces).is_some() || self.on_disk(pieces).is_some();
        (FEWEST_PIECES..).take_while(is_here).last().unwrap_or(0)
    }

    /// The distance of `position` with no move limit, if its table is here. The side that has just
    /// moved must have a piece.
    #[inline]
    pub fn distance(&self, position: &Checkers) -> Option<Distance> {
        let pieces = position.total_pieces() as usize;
        let Some(table) = self.in_memory(pieces) else {
            return self.on_disk(pieces)?.get(position, &self.smaller_than(pieces)?);
        };
        let mover_has_no_piece = position.own == 0;
        Some(if mover_has_no_piece { Distance::LOST } else { table.get(position) })
    }

    /// How many look-ups in the table on disk have had no answer because of damage.
    pub fn failures(&self) -> usize {
        self.on_disk.get().map_or(0, |table| table.failures())
    }

    /// Adds `table` as the one of `pieces` pieces, unless that is here already.
    pub fn add(&self, pieces: usize, table: Table) {
        self.in_memory[pieces].get_or_init(|| Arc::new(table));
    }

    /// Adds a `table` that is on disk. Fails if one of its files is missing.
    pub fn open_on_disk(&self, table: DiskTable) -> Result<(), TableError> {
        if table.size().is_none() {
            return Err(TableError::Unreadable);
        }
        self.on_disk.get_or_init(|| Arc::new(table));
        Ok(())
    }

    /// Makes `other` share those of these tables that have up to `most_pieces` pieces.
    pub fn share_with(&self, other: &BoardTables, most_pieces: usize) {
        for pieces in FEWEST_PIECES..=most_pieces.min(MOST_PIECES) {
            if let Some(table) = self.in_memory[pieces].get() {
                other.in_memory[pieces].get_or_init(|| Arc::clone(table));
            }
        }
        if let Some(table) = self.on_disk.get()
            && table.layout.pieces <= most_pieces
        {
            other.on_disk.get_or_init(|| Arc::clone(table));
        }
    }

    /// Builds in memory every missing table with up to `most_pieces` pieces. If another thread is
    /// building, this one waits for it, but no longer than `limit` allows.
    pub fn build(&self, most_pieces: usize, limit: &Limit) -> Result<(), TableError> {
        while self.pieces_covered() < most_pieces {
            if let Some(_lock) = self.try_lock_for_building() {
                return self.build_missing(most_pieces, &mut Meter::new(limit));
            }
            if limit.is_over() {
                return Err(TableError::Stopped);
            }
            std::thread::sleep(WAITING_INTERVAL);
        }
        Ok(())
    }

    /// Builds the smaller tables in memory, then whatever `table` lacks on disk, and then adds it.
    pub fn build_on_disk(&self, table: DiskTable, limit: &Limit) -> Result<(), TableError> {
        let pieces = table.layout.pieces;
        self.build(pieces - 1, limit)?;
        let smaller = self.smaller_than(pieces).ok_or(TableError::NoSuchTable)?;
        self.showing_progress(table.layout.len, || {
            table.build(&smaller, limit, &self.entries_done)
        })?;
        self.open_on_disk(table)
    }

    /// How far the current build has come, from 0 to 1, or `None` if there is no build.
    pub fn progress(&self) -> Option<f32> {
        let done = self.entries_done.load(Relaxed);
        let wanted = self.entries_wanted.load(Relaxed);
        if wanted == 0 {
            return None;
        }
        Some((done as f32 / wanted as f32).min(1.0))
    }

    /// The tables in memory that have fewer than `pieces` pieces, smallest first, or `None` if one
    /// is missing.
    fn smaller_than(&self, pieces: usize) -> Option<ArrayVec<&Table, MOST_PIECES>> {
        (FEWEST_PIECES..pieces).map(|fewer| self.in_memory(fewer)).collect()
    }

    /// Builds the missing tables with up to `most_pieces` pieces, smallest first. The caller holds
    /// the lock.
    fn build_missing(&self, most_pieces: usize, meter: &mut Meter) -> Result<(), TableError> {
        let missing =
            (FEWEST_PIECES..=most_pieces).filter(|&pieces| self.in_memory(pieces).is_none());
        let layouts: Vec<Layout> = missing.map(|pieces| Layout::new(self.kind, pieces)).collect();
        let entries = layouts.iter().map(|layout| layout.len).sum();
        self.showing_progress(entries, || {
            for layout in layouts {
                let pieces = layout.pieces;
                let smaller = self.smaller_than(pieces).ok_or(TableError::NoSuchTable)?;
                let table = build_table(layout, &smaller, meter, &self.entries_done)?;
                self.add(pieces, table);
            }
            Ok(())
        })
    }

    /// Runs a `build` of this many `entries`, so that [`progress`](Self::progress) reports on it
    /// meanwhile.
    fn showing_progress<T>(&self, entries: usize, build: impl FnOnce() -> T) -> T {
        self.entries_done.store(0, Relaxed);
        self.entries_wanted.store(entries, Relaxed);
        let result = build();
        self.entries_wanted.store(0, Relaxed);
        result
    }

    /// Takes the lock that allows building, or returns `None` if another thread has it.
    fn try_lock_for_building(&self) -> Option<MutexGuard<'_, ()>> {
        match self.build_lock.try_lock() {
            Ok(lock) => Some(lock),
            // A build that panicked added no table, so there is nothing to clean up after it.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
