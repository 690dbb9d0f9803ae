//! Endgame tables for 6x6 and 8x8 checkers: the distance to the end of every position with few
//! pieces, with forced captures and no draw by a count of moves.

mod block;
mod build;
mod disk;
pub mod distance;
mod layout;
mod slice_file;
pub mod table;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use arrayvec::ArrayVec;

use super::exact::Exact;
use crate::core::{BoardSize, Checkers};
use crate::search::limit::{Limit, Meter};
use build::build;
use disk::DiskTable;
use distance::Distance;
use layout::{Layout, MOST_PIECES};
use table::{Table, TableError};

/// The endgame tables of 6x6 and 8x8 checkers with forced captures. The default holds none yet.
///
/// There is one table for each board and number of pieces. Clones share them, so one thread can
/// build or load a table while others look positions up, and never wait.
///
/// ```
/// use plyboard::{BoardSize, Checkers, CheckersRules, Limit, Tables};
///
/// let tables = Tables::default();
/// tables.build(BoardSize::Eight, 3, &Limit::default())?;
/// let position = Checkers::from_fen(CheckersRules::new(BoardSize::Eight), "W:Wf2:BKb6,Kf6")?;
/// assert_eq!(tables.value(&position).map(|value| value.verdict()), Some(plyboard::Verdict::Loss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Tables {
    /// Those of 6x6, and those of 8x8.
    boards: Arc<[Shelf; 2]>,
}

/// The tables of one board.
#[derive(Default)]
struct Shelf {
    /// By their number of pieces.
    tables: [OnceLock<Arc<Table>>; MOST_PIECES + 1],
    /// The one that has a piece more than fits in memory.
    on_disk: OnceLock<Arc<DiskTable>>,
    /// Held while a table is built, so that no two threads do the same work.
    turn: Mutex<()>,
    /// The entries done and wanted in the build that is under way; none are wanted otherwise.
    done: AtomicUsize,
    wanted: AtomicUsize,
}

impl std::fmt::Debug for Tables {
    /// Leaves out the entries.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [six, eight] = [BoardSize::Six, BoardSize::Eight].map(|size| self.pieces(size));
        f.debug_struct("Tables").field("six", &six).field("eight", &eight).finish()
    }
}

impl Tables {
    /// The most pieces that a table in memory can have on `size`. 4x4 needs no tables, and has 0.
    pub const fn most_pieces(size: BoardSize) -> u32 {
        match size {
            BoardSize::Four => 0,
            BoardSize::Six => 6,
            BoardSize::Eight => 5,
        }
    }

    /// The number of pieces up to which every table for `size` is here; 0 if none is.
    pub fn pieces(&self, size: BoardSize) -> u32 {
        let is_here = |&pieces: &u32| {
            self.table(size, pieces).is_some() || self.on_disk(size, pieces).is_some()
        };
        (2..).take_while(is_here).last().unwrap_or(0)
    }

    /// The value of `position`, if its table is here and its captures are forced. O(1).
    ///
    /// This allows for a move limit, but not for the 40-move rule or for repetition, as a
    /// [`Solver`](crate::Solver) does.
    #[inline]
    pub fn value(&self, position: &Checkers) -> Option<Exact> {
        self.distance(position).map(Distance::exact)
    }

    /// Builds every missing table for `size` with up to `pieces` pieces, on this thread. If
    /// `limit` stops it, those that were finished are kept.
    pub fn build(&self, size: BoardSize, pieces: u32, limit: &Limit) -> Result<(), TableError> {
        self.slot(size, pieces).ok_or(TableError::NoSuchTable)?;
        let shelf = self.shelf(size);
        while self.pieces(size) < pieces {
            if let Some(_turn) = shelf.take_turn() {
                return self.build_missing(size, pieces, &mut Meter::new(limit));
            } else if limit.is_over() {
                return Err(TableError::Stopped);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    /// How far a [`build`](Self::build) for `size` has come, from 0 to 1, if one is under way.
    pub fn progress(&self, size: BoardSize) -> Option<f32> {
        let shelf = self.shelf(size);
        let (done, wanted) = (shelf.done.load(Relaxed), shelf.wanted.load(Relaxed));
        (size != BoardSize::Four && wanted > 0).then(|| (done as f32 / wanted as f32).min(1.0))
    }

    /// The table of exactly `pieces` pieces, if it is here, with a version and a checksum.
    pub fn bytes(&self, size: BoardSize, pieces: u32) -> Option<&[u8]> {
        self.table(size, pieces).map(Table::bytes)
    }

    /// Adds the table of exactly `pieces` pieces from what [`bytes`](Self::bytes) gave.
    pub fn load(&self, size: BoardSize, pieces: u32, bytes: Vec<u8>) -> Result<(), TableError> {
        let slot = self.slot(size, pieces).ok_or(TableError::NoSuchTable)?;
        let table = Table::read(size, pieces as usize, bytes)?;
        slot.get_or_init(|| Arc::new(table));
        Ok(())
    }

    /// Builds the six-piece table of 8x8 in `folder`, and any smaller one that is missing here, and then
    /// [opens](Self::open_six_pieces) it. It takes some minutes, on the threads of rayon's pool.
    ///
    /// What is sound in the folder is kept, so this goes on from a build that was stopped, and mends damage.
    pub fn build_six_pieces(&self, folder: &Path, limit: &Limit) -> Result<(), TableError> {
        self.build_on_disk(six_pieces(folder), limit)
    }

    /// Looks six-piece positions of 8x8 up in `folder`, a block at a time, once the smaller tables are here.
    /// A damaged block is never believed. This reads nothing yet, and fails if a file is missing.
    pub fn open_six_pieces(&self, folder: &Path) -> Result<(), TableError> {
        self.open_on_disk(six_pieces(folder))
    }

    /// Reads all of the six-piece table in `folder`, and gives its size in bytes if it is whole and sound.
    pub fn check_six_pieces(folder: &Path) -> Result<u64, TableError> {
        let table = six_pieces(folder);
        table.size().filter(|_| table.is_sound()).ok_or(TableError::Unreadable)
    }

    /// A separate handle to those of these tables that are for `size` and have up to `pieces`
    /// pieces. Nothing is copied.
    #[must_use]
    pub fn up_to(&self, size: BoardSize, pieces: u32) -> Tables {
        let fewer = Tables::default();
        for pieces in 2..=pieces.min(Tables::most_pieces(size)) {
            if let Some(table) = self.slot(size, pieces).and_then(OnceLock::get) {
                fewer.shelf(size).tables[pieces as usize].get_or_init(|| Arc::clone(table));
            }
        }
        if let Some(table) =
            self.shelf(size).on_disk.get().filter(|table| table.layout.pieces <= pieces as usize)
        {
            fewer.shelf(size).on_disk.get_or_init(|| Arc::clone(table));
        }
        fewer
    }

    /// About how many nodes a search visits in the time that one table takes to build.
    pub(crate) fn effort(size: BoardSize, pieces: u32) -> u64 {
        Layout::new(size, pieces as usize).len as u64 / 2
    }

    /// [`value`](Self::value) in the tables' own form.
    #[inline]
    pub(crate) fn distance(&self, position: &Checkers) -> Option<Distance> {
        let rules = position.rules();
        if !rules.are_usual() || position.enemy == 0 {
            return None;
        }
        let distance = match self.table(rules.size(), position.total_pieces()) {
            Some(_) if position.own == 0 => Distance::LOST,
            Some(table) => table.get(position),
            None => {
                let table = self.on_disk(rules.size(), position.total_pieces())?;
                table.get(position, &self.smaller(&table.layout)?)?
            }
        };
        Some(distance.within(position.plies_left()))
    }

    /// How many look-ups on `size` have had no answer because of damage.
    pub(crate) fn failures(&self, size: BoardSize) -> usize {
        self.shelf(size).on_disk.get().map_or(0, |table| table.failures())
    }

    /// The table of so many `pieces`, if it is on disk.
    #[inline]
    fn on_disk(&self, size: BoardSize, pieces: u32) -> Option<&DiskTable> {
        let table = self.shelf(size).on_disk.get().filter(|table| table.layout.size == size)?;
        (table.layout.pieces == pieces as usize).then_some(table)
    }

    /// Builds what `table` lacks, after the smaller ones, and opens it.
    fn build_on_disk(&self, table: DiskTable, limit: &Limit) -> Result<(), TableError> {
        let (layout, shelf) = (&table.layout, self.shelf(table.layout.size));
        self.build(layout.size, layout.pieces as u32 - 1, limit)?;
        let smaller = self.smaller(layout).ok_or(TableError::NoSuchTable)?;
        shelf.counting(layout.len, || table.build(&smaller, limit, &shelf.done))?;
        self.open_on_disk(table)
    }

    /// Adds `table`, if all its files are there.
    fn open_on_disk(&self, table: DiskTable) -> Result<(), TableError> {
        table.size().ok_or(TableError::Unreadable)?;
        self.shelf(table.layout.size).on_disk.get_or_init(|| Arc::new(table));
        Ok(())
    }

    /// The tables from two pieces up to the one before `layout`, if they are all here.
    fn smaller(&self, layout: &Layout) -> Option<ArrayVec<&Table, MOST_PIECES>> {
        (2..layout.pieces).map(|pieces| self.table(layout.size, pieces as u32)).collect()
    }

    /// The tables for `size`.
    #[inline]
    fn shelf(&self, size: BoardSize) -> &Shelf {
        &self.boards[usize::from(size == BoardSize::Eight)]
    }

    /// Where a table is kept, if there can be such a table.
    #[inline]
    fn slot(&self, size: BoardSize, pieces: u32) -> Option<&OnceLock<Arc<Table>>> {
        let exists = (2..=Tables::most_pieces(size)).contains(&pieces);
        exists.then(|| &self.shelf(size).tables[pieces as usize])
    }

    /// A table, if it is here.
    #[inline]
    fn table(&self, size: BoardSize, pieces: u32) -> Option<&Table> {
        self.slot(size, pieces)?.get().map(Arc::as_ref)
    }

    /// Builds the missing tables, smallest first. The caller has the shelf's turn.
    fn build_missing(
        &self,
        size: BoardSize,
        pieces: u32,
        meter: &mut Meter,
    ) -> Result<(), TableError> {
        let shelf = self.shelf(size);
        let missing = (2..=pieces).filter(|&pieces| self.table(size, pieces).is_none());
        let layouts: Vec<_> = missing.map(|pieces| Layout::new(size, pieces as usize)).collect();
        shelf.counting(layouts.iter().map(|layout| layout.len).sum(), || {
            for layout in layouts {
                let (slot, smaller) = (&shelf.tables[layout.pieces], self.smaller(&layout));
                let table =
                    build(layout, &smaller.ok_or(TableError::NoSuchTable)?, meter, &shelf.done)?;
                slot.get_or_init(|| Arc::new(table));
            }
            Ok(())
        })
    }
}

/// The six-piece table of 8x8 in `folder`.
fn six_pieces(folder: &Path) -> DiskTable {
    DiskTable::new(Layout::new(BoardSize::Eight, MOST_PIECES), folder)
}

impl Shelf {
    /// Does `work` on this many entries, with its progress on show.
    fn counting<T>(&self, entries: usize, work: impl FnOnce() -> T) -> T {
        self.done.store(0, Relaxed);
        self.wanted.store(entries, Relaxed);
        let result = work();
        self.wanted.store(0, Relaxed);
        result
    }

    /// The right to build, unless another thread has it.
    fn take_turn(&self) -> Option<MutexGuard<'_, ()>> {
        match self.turn.try_lock() {
            Ok(turn) => Some(turn),
            Err(TryLockError::Poisoned(turn)) => Some(turn.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
