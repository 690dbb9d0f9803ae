//! Endgame tables for 6x6 and 8x8 checkers: the distance to the end of every position with few
//! pieces, with forced captures and no draw by a count of moves.

mod block;
mod build;
pub mod distance;
mod layout;
pub mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use crate::core::{BoardSize, Captures, Checkers};
use crate::search::{Exact, Limit, Meter, TableError};
use build::build;
use distance::Distance;
use layout::{Layout, MOST_PIECES};
use table::Table;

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
    /// The most pieces that a table for `size` can have. 4x4 needs no tables, and has 0.
    pub const fn most_pieces(size: BoardSize) -> u32 {
        match size {
            BoardSize::Four => 0,
            BoardSize::Six => 6,
            BoardSize::Eight => 5,
        }
    }

    /// The number of pieces up to which every table for `size` is here; 0 if none is.
    pub fn pieces(&self, size: BoardSize) -> u32 {
        (2..).take_while(|&pieces| self.table(size, pieces).is_some()).last().unwrap_or(0)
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
                let built = self.build_missing(size, pieces, &mut Meter::new(limit));
                shelf.wanted.store(0, Relaxed);
                return built;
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
        let table = self.table(rules.size(), position.total_pieces())?;
        let applies = rules.captures() == Captures::Forced && position.enemy != 0;
        let distance = || if position.own == 0 { Distance::LOST } else { table.get(position) };
        applies.then(|| distance().within(position.plies_left()))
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
        shelf.done.store(0, Relaxed);
        shelf.wanted.store(layouts.iter().map(|layout| layout.len).sum(), Relaxed);
        for layout in layouts {
            let (smaller, rest) = shelf.tables.split_at(layout.pieces);
            let smaller: Vec<_> =
                smaller.iter().filter_map(OnceLock::get).map(Arc::as_ref).collect();
            let before = shelf.done.load(Relaxed);
            let table =
                build(layout, &smaller, meter, |done| shelf.done.store(before + done, Relaxed))?;
            rest[0].get_or_init(|| Arc::new(table));
        }
        Ok(())
    }
}

impl Shelf {
    /// The right to build, unless another thread has it.
    fn take_turn(&self) -> Option<MutexGuard<'_, ()>> {
        match self.turn.try_lock() {
            Ok(turn) => Some(turn),
            Err(TryLockError::Poisoned(turn)) => Some(turn.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
