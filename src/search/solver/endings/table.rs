//! One endgame table in memory, in the form in which it is stored.
//!
//! The bytes are a header and then one [`Distance`] for each index of the [`Layout`]. The header
//! is [`MAGIC`], a byte each for the version, the board's width, the pieces and the variant, and the
//! entries' CRC-32 checksum with its low byte first.

use super::distance::Distance;
use super::kind::TableKind;
use super::layout::Layout;
use crate::core::{Checkers, CheckersMove, Game};

/// The bytes that every table starts with.
const MAGIC: &[u8; 8] = b"plytable";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;

/// Why an endgame table could not be built or loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no table for this board and this many pieces.
    #[error(
        "there is no such endgame table: those in memory have 2 to 6 pieces on 6x6, and 2 to 5 on 8x8, or 2 to 4 in pool, Russian and Brazilian"
    )]
    NoSuchTable,
    /// The limit ended the build.
    #[error("the build was stopped before the endgame table was finished")]
    Stopped,
    /// The system would not give the table its memory.
    #[error("there is not enough memory to build the endgame table")]
    OutOfMemory,
    /// The bytes are cut short, changed, another table's, or from a later version.
    #[error("the endgame table is incomplete, damaged, or from a later version of plyboard")]
    Unreadable,
    /// A file could not be written, for this reason.
    #[error("{0}")]
    Unwritable(std::io::ErrorKind),
}

/// A list of `len` entries that are all draws, or an error if there is not enough memory for it.
pub fn all_draws(len: usize) -> Result<Vec<u8>, TableError> {
    bytemuck::try_zeroed_vec(len).map_err(|()| TableError::OutOfMemory)
}

/// How many bytes the table of `layout` takes when it is stored.
pub fn stored_len(layout: &Layout) -> usize {
    HEADER_LEN + layout.len
}

/// The distance of every position with one number of pieces on one board.
pub struct Table {
    layout: Layout,
    bytes: Vec<u8>,
}

impl Table {
    /// A new table of `layout`. Its entries start as draws, and `fill` writes their true values.
    pub fn filled(
        layout: Layout,
        fill: impl FnOnce(&Layout, &mut [u8]) -> Result<(), TableError>,
    ) -> Result<Table, TableError> {
        let mut bytes = all_draws(stored_len(&layout))?;
        let (header, entries) = bytes.split_at_mut(HEADER_LEN);
        fill(&layout, entries)?;
        header.copy_from_slice(&header_for(&layout, entries));
        Ok(Table { layout, bytes })
    }

    /// Takes stored `bytes` as the table of this `kind` with `pieces` pieces. Fails unless they are that
    /// table, whole.
    pub fn read(kind: TableKind, pieces: usize, bytes: Vec<u8>) -> Result<Table, TableError> {
        let layout = Layout::new(kind, pieces);
        if bytes.len() != stored_len(&layout) {
            return Err(TableError::Unreadable);
        }
        let (header, entries) = bytes.split_at(HEADER_LEN);
        if header != header_for(&layout, entries) {
            return Err(TableError::Unreadable);
        }
        Ok(Table { layout, bytes })
    }

    /// The table as it is stored: its header and its entries.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The distance of `position`, which must have this table's number of pieces, and some on each
    /// side.
    #[inline]
    pub fn get(&self, position: &Checkers) -> Distance {
        let (slice, index) = self.layout.locate(position);
        Distance::from_byte(self.bytes[HEADER_LEN + self.layout.slice_start(slice) + index])
    }
}

/// The header of the table that has this `layout` and these `entries`.
fn header_for(layout: &Layout, entries: &[u8]) -> Vec<u8> {
    let mut header = MAGIC.to_vec();
    header.extend([VERSION, layout.size.width(), layout.pieces as u8, layout.kind.variant() as u8]);
    header.extend(crc32fast::hash(entries).to_le_bytes());
    header
}

/// The distance of `position`, whose legal moves are these `jumps`. Each leads to one of the
/// `smaller` tables, which are those from two pieces up to one fewer than the position has.
#[inline]
pub fn best_capture(position: &Checkers, jumps: &[CheckersMove], smaller: &[&Table]) -> Distance {
    let distance_after = |&mv: &CheckersMove| {
        let next = position.play(mv);
        if next.own == 0 {
            return Distance::LOST;
        }
        let pieces_taken = mv.jumps();
        smaller[smaller.len() - pieces_taken].get(&next)
    };
    Distance::of_best_move(jumps.iter().map(distance_after))
}
