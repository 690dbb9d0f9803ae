//! One table, in the form in which it is stored.
//!
//! The bytes are a header and then one [`Distance`] for each index of the [`Layout`]. The header
//! is [`MAGIC`], a byte each for the version, the board's width and the pieces, a zero, and the
//! entries' CRC-32 with its low byte first.

use super::distance::Distance;
use super::layout::Layout;
use crate::core::{BoardSize, Checkers};

const MAGIC: &[u8; 8] = b"plytable";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;

/// Why a table could not be built or loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no table for this board and this many pieces.
    #[error("endgame tables hold 2 to 6 pieces on 6x6, and 2 to 5 on 8x8")]
    NoSuchTable,
    /// The limit came first.
    #[error("stopped before the table was finished")]
    Stopped,
    /// The system would not give the table its memory.
    #[error("there is not enough memory for the table")]
    OutOfMemory,
    /// The bytes are cut short, changed, another table's, or from a later version.
    #[error("the table is damaged, or from a later version")]
    Unreadable,
    /// A file could not be written, for this reason.
    #[error("{0}")]
    Unwritable(std::io::ErrorKind),
}

/// Room for `len` entries, which start as draws.
pub fn draws(len: usize) -> Result<Vec<u8>, TableError> {
    bytemuck::try_zeroed_vec(len).map_err(|()| TableError::OutOfMemory)
}

/// The distance of every position with one number of pieces on one board.
pub struct Table {
    pub layout: Layout,
    bytes: Vec<u8>,
}

impl Table {
    /// A table in which `fill` has written the entries, which start as draws.
    pub fn filled(
        layout: Layout,
        fill: impl FnOnce(&Layout, &mut [u8]) -> Result<(), TableError>,
    ) -> Result<Table, TableError> {
        let mut bytes = draws(HEADER_LEN + layout.len)?;
        let (head, entries) = bytes.split_at_mut(HEADER_LEN);
        fill(&layout, entries)?;
        head.copy_from_slice(&header(&layout, entries));
        Ok(Table { layout, bytes })
    }

    /// The table of `pieces` pieces on `size`, if `bytes` are that and whole.
    pub fn read(size: BoardSize, pieces: usize, bytes: Vec<u8>) -> Result<Table, TableError> {
        let layout = Layout::new(size, pieces);
        let is_whole = bytes.len() == HEADER_LEN + layout.len
            && bytes[..HEADER_LEN] == header(&layout, &bytes[HEADER_LEN..]);
        if is_whole { Ok(Table { layout, bytes }) } else { Err(TableError::Unreadable) }
    }

    /// The header and the entries.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The distance of `position`, which has this table's pieces and some on each side.
    #[inline]
    pub fn get(&self, position: &Checkers) -> Distance {
        let (forces, place) = self.layout.place(position);
        Distance::from_byte(self.bytes[HEADER_LEN + self.layout.slice(forces).start + place])
    }
}

/// The header that goes with `entries`.
fn header(layout: &Layout, entries: &[u8]) -> Vec<u8> {
    let about = [VERSION, layout.size.width(), layout.pieces as u8, 0];
    [&MAGIC[..], &about, &crc32fast::hash(entries).to_le_bytes()].concat()
}
