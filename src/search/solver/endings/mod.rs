//! Endgame tables for 6x6 and 8x8 checkers: the result of every position with few pieces, and the
//! plies to the end. They assume forced captures, and no draw by a count of moves.
//!
//! `slice.rs` and `layout.rs` say where a position is in a table, and `distance.rs` what its entry
//! means. `build.rs` makes a table. `table.rs` keeps one in memory, and `disk.rs` keeps one in
//! files.

mod board_tables;
mod build;
mod disk;
pub mod distance;
pub mod kind;
mod layout;
mod piece_sets;
mod retrograde;
mod seed;
mod slice;
mod slice_file;
pub mod table;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use super::exact::Exact;
use crate::core::{BoardSize, Checkers};
use crate::search::limit::Limit;
use board_tables::{BoardTables, FEWEST_PIECES};
use disk::DiskTable;
use distance::Distance;
use kind::TableKind;
use layout::{Layout, MOST_PIECES};
use table::{Table, TableError};

/// The endgame tables of 6x6 and 8x8 checkers with forced captures. The default holds none yet.
///
/// There is one table for each [`TableKind`] and number of pieces. Clones share them, so one thread can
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
#[derive(Clone)]
pub struct Tables {
    /// The tables of each kind, by its index. The last are those of 4x4, which stay empty.
    boards: Arc<[BoardTables; TableKind::ALL.len() + 1]>,
}

impl Default for Tables {
    /// A collection that holds no table yet.
    fn default() -> Tables {
        let kind_at = |index| TableKind::ALL.get(index).copied().unwrap_or(BoardSize::Four.into());
        Tables { boards: Arc::new(std::array::from_fn(|index| BoardTables::new(kind_at(index)))) }
    }
}

impl std::fmt::Debug for Tables {
    /// Writes how many pieces the tables of each kind cover, and leaves out their entries.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(TableKind::ALL.map(|kind| (kind, self.pieces(kind)))).finish()
    }
}

impl Tables {
    /// The most pieces that a table in memory can have on `size`. 4x4 needs no tables, and has 0.
    pub const fn most_pieces(size: BoardSize) -> u32 {
        TableKind::english(size).most_pieces()
    }

    /// The number of pieces up to which every table of this `kind` is here, or 0 if none is.
    pub fn pieces(&self, kind: impl Into<TableKind>) -> u32 {
        self.board(kind).pieces_covered() as u32
    }

    /// The value of `position` for the side to move, if its table is here and is for its
    /// rules.
    ///
    /// This allows for a move limit, but not for the 40-move rule or for repetition. A
    /// [`Solver`](crate::Solver) allows for those too.
    #[inline]
    pub fn value(&self, position: &Checkers) -> Option<Exact> {
        self.distance(position).map(Distance::exact)
    }

    /// Builds every missing table of this `kind` with up to `pieces` pieces, on this thread. If
    /// `limit` stops it, those that were finished are kept.
    pub fn build(
        &self,
        kind: impl Into<TableKind>,
        pieces: u32,
        limit: &Limit,
    ) -> Result<(), TableError> {
        let kind = kind.into();
        if !can_be_in_memory(kind, pieces) {
            return Err(TableError::NoSuchTable);
        }
        self.board(kind).build(pieces as usize, limit)
    }

    /// How far a [`build`](Self::build) of this `kind` has come, from 0 to 1, if one is under way.
    pub fn progress(&self, kind: impl Into<TableKind>) -> Option<f32> {
        self.board(kind).progress()
    }

    /// The table of exactly `pieces` pieces of this `kind`, if it is in memory, as bytes to store. They
    /// include a version and a checksum, and [`load`](Self::load) takes them back.
    pub fn bytes(&self, kind: impl Into<TableKind>, pieces: u32) -> Option<&[u8]> {
        self.board(kind).in_memory(pieces as usize).map(Table::bytes)
    }

    /// How many [`bytes`](Self::bytes) the table of `pieces` pieces of this `kind` has, if it is one that
    /// can be in memory.
    pub fn stored_len(kind: impl Into<TableKind>, pieces: u32) -> Option<u64> {
        let kind = kind.into();
        if !can_be_in_memory(kind, pieces) {
            return None;
        }
        Some(table::stored_len(&Layout::new(kind, pieces as usize)) as u64)
    }

    /// Adds the table of exactly `pieces` pieces of this `kind`, from what [`bytes`](Self::bytes) gave.
    pub fn load(
        &self,
        kind: impl Into<TableKind>,
        pieces: u32,
        bytes: Vec<u8>,
    ) -> Result<(), TableError> {
        let kind = kind.into();
        if !can_be_in_memory(kind, pieces) {
            return Err(TableError::NoSuchTable);
        }
        let table = Table::read(kind, pieces as usize, bytes)?;
        self.board(kind).add(pieces as usize, table);
        Ok(())
    }

    /// Builds the six-piece table of 8x8 in `folder`, and any smaller one that is missing here, and
    /// then [opens](Self::open_six_pieces) it. It takes some minutes, on the threads of rayon's
    /// pool.
    ///
    /// What is sound in the folder is kept, so this goes on from a build that was stopped, and
    /// mends damage.
    pub fn build_six_pieces(&self, folder: &Path, limit: &Limit) -> Result<(), TableError> {
        self.board(BoardSize::Eight).build_on_disk(six_piece_table(folder), limit)
    }

    /// Adds the six-piece table of 8x8 that is in `folder`. Fails if one of its files is missing.
    ///
    /// Nothing is read yet. Once the smaller tables are here, each look-up reads the block that it
    /// needs. A damaged block is never believed.
    pub fn open_six_pieces(&self, folder: &Path) -> Result<(), TableError> {
        self.board(BoardSize::Eight).open_on_disk(six_piece_table(folder))
    }

    /// The size in bytes of the six-piece table in `folder`, if all its files are there. None is read.
    pub fn six_pieces_len(folder: &Path) -> Option<u64> {
        six_piece_table(folder).size()
    }

    /// Reads all of the six-piece table in `folder`, and returns its size in bytes if it is whole
    /// and sound.
    pub fn check_six_pieces(folder: &Path) -> Result<u64, TableError> {
        let table = six_piece_table(folder);
        if !table.is_sound() {
            return Err(TableError::Unreadable);
        }
        table.size().ok_or(TableError::Unreadable)
    }

    /// A separate collection with only those of these tables that are of this `kind` and have up to
    /// `pieces` pieces. The tables are shared, not copied.
    #[must_use]
    pub fn up_to(&self, kind: impl Into<TableKind>, pieces: u32) -> Tables {
        let kind = kind.into();
        let fewer = Tables::default();
        self.board(kind).share_with(fewer.board(kind), pieces as usize);
        fewer
    }

    /// About how many nodes a search visits in the time that the table of `pieces` pieces takes to
    /// build.
    pub(super) fn cost_in_nodes(kind: impl Into<TableKind>, pieces: u32) -> u64 {
        const ENTRIES_PER_NODE: u64 = 2;
        Layout::new(kind, pieces as usize).len as u64 / ENTRIES_PER_NODE
    }

    /// The result of `position` and the plies to it, if its table is here and is for its
    /// rules. This allows for a move limit, but for no other draw by rule.
    #[inline]
    pub(super) fn distance(&self, position: &Checkers) -> Option<Distance> {
        if position.enemy == 0 {
            return None;
        }
        let distance = self.board(TableKind::of(position.rules())?).distance(position)?;
        Some(distance.within(position.plies_left()))
    }

    /// How many look-ups of this `kind` have had no answer because a table on disk is damaged.
    pub(super) fn failures(&self, kind: impl Into<TableKind>) -> usize {
        self.board(kind).failures()
    }

    /// The tables of this `kind`.
    #[inline]
    fn board(&self, kind: impl Into<TableKind>) -> &BoardTables {
        &self.boards[kind.into().index()]
    }
}

/// Whether there is such a thing as a table in memory of `pieces` pieces of this `kind`.
fn can_be_in_memory(kind: TableKind, pieces: u32) -> bool {
    (FEWEST_PIECES as u32..=kind.most_pieces()).contains(&pieces)
}

/// The six-piece table of 8x8 in `folder`, which need not exist.
fn six_piece_table(folder: &Path) -> DiskTable {
    DiskTable::new(Layout::new(BoardSize::Eight, MOST_PIECES), folder)
}
