//! One slice of an endgame table as a file of compressed *blocks*, each of which is read and
//! checked alone.
//!
//! The file has a header, then the offset at which each block starts and the last one ends, and
//! then the blocks. A block is a checksum followed by its compressed entries. docs/endgames.md
//! gives the bytes.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use tempfile::NamedTempFile;

use super::layout::Layout;
use super::slice::Slice;

/// The entries in a block. A larger one would compress a little better, but take longer to read.
pub const BLOCK_LEN: usize = 4096;
/// No sound block takes this many bytes in the file, so a damaged offset never makes us read more.
const MOST_BLOCK_BYTES: usize = 2 * BLOCK_LEN;

/// The bytes that every such file starts with.
const MAGIC: &[u8; 8] = b"plyslice";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;
const OFFSET_LEN: usize = size_of::<u32>();
/// How hard the compression tries, from 1 to 10.
const COMPRESSION_LEVEL: u8 = 4;

/// The file of a slice, which need not exist.
pub struct SliceFile {
    path: PathBuf,
    /// The header that the file should have.
    header: Vec<u8>,
    block_count: usize,
}

impl SliceFile {
    /// The file in `folder` for one `slice` of the table of `layout`.
    pub fn new(folder: &Path, layout: &Layout, slice: Slice) -> SliceFile {
        let Slice { own, enemy } = slice;
        let name = format!("{}{}{}{}.slice", own.men, own.kings, enemy.men, enemy.kings);
        let mut header = MAGIC.to_vec();
        header.extend([VERSION, layout.size.width()]);
        header.extend([own.men, own.kings, enemy.men, enemy.kings].map(|count| count as u8));
        header.resize(HEADER_LEN, 0);
        let block_count = layout.slice_len(slice).div_ceil(BLOCK_LEN);
        SliceFile { path: folder.join(name), header, block_count }
    }

    /// The file's size in bytes, or `None` if it is missing or is not an ordinary file.
    pub fn size(&self) -> Option<u64> {
        let metadata = fs::metadata(&self.path).ok()?;
        // Opening something else, such as a named pipe, could wait for ever.
        if metadata.is_file() { Some(metadata.len()) } else { None }
    }

    /// Writes the file with these `entries`, whole or not at all.
    pub fn write(&self, entries: &[u8]) -> io::Result<()> {
        let blocks_start = HEADER_LEN + OFFSET_LEN * (self.block_count + 1);
        let mut offsets = Vec::from((blocks_start as u32).to_le_bytes());
        let mut blocks = Vec::new();
        for (number, block) in entries.chunks(BLOCK_LEN).enumerate() {
            let compressed = compress_to_vec(block, COMPRESSION_LEVEL);
            blocks.extend(self.checksum(number, &compressed));
            blocks.extend(compressed);
            let block_end = (blocks_start + blocks.len()) as u32;
            offsets.extend(block_end.to_le_bytes());
        }
        // The file gets its name only when it is whole. Two runs write the same bytes, so either
        // may come last.
        let folder = self.path.with_file_name("");
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(&self.header)?;
        file.write_all(&offsets)?;
        file.write_all(&blocks)?;
        file.persist(&self.path)?;
        Ok(())
    }

    /// Reads the entries of the block with this `number`. Returns `None` if it is missing or
    /// damaged.
    pub fn read_block(&self, number: usize) -> Option<Vec<u8>> {
        let mut file = File::open(&self.path).ok()?;
        let compressed = self.read_compressed(&mut file, number)?;
        decompress(&compressed)
    }

    /// Reads all the entries of the slice. Returns `None` if any block is missing or damaged.
    pub fn read_entries(&self) -> Option<Vec<u8>> {
        let mut file = self.read_whole_file()?;
        let mut entries = Vec::new();
        entries.try_reserve_exact(self.block_count * BLOCK_LEN).ok()?;
        for number in 0..self.block_count {
            let compressed = self.read_compressed(&mut file, number)?;
            entries.extend(decompress(&compressed)?);
        }
        Some(entries)
    }

    /// Whether every block of the file is there and undamaged.
    pub fn is_sound(&self) -> bool {
        let Some(mut file) = self.read_whole_file() else { return false };
        (0..self.block_count).all(|number| self.read_compressed(&mut file, number).is_some())
    }

    /// Reads the whole file into memory. Returns `None` if it is far too large, or has the wrong
    /// header.
    fn read_whole_file(&self) -> Option<Cursor<Vec<u8>>> {
        if self.size()? >= (self.block_count * MOST_BLOCK_BYTES) as u64 {
            return None;
        }
        let bytes = fs::read(&self.path).ok()?;
        if bytes.starts_with(&self.header) { Some(Cursor::new(bytes)) } else { None }
    }

    /// Reads from `file` the compressed entries of the block with this `number`. Returns `None` if
    /// they are missing, or do not match their checksum.
    fn read_compressed(&self, file: &mut (impl Read + Seek), number: usize) -> Option<Vec<u8>> {
        let mut offsets = [[0; OFFSET_LEN]; 2];
        let offsets_at = HEADER_LEN + OFFSET_LEN * number;
        read_at(file, offsets_at as u64, offsets.as_flattened_mut()).ok()?;
        let [start, end] = offsets.map(u32::from_le_bytes);

        let len = end.checked_sub(start)? as usize;
        let mut block = vec![0; len.min(MOST_BLOCK_BYTES)];
        read_at(file, u64::from(start), &mut block).ok()?;
        let (checksum, compressed) = block.split_first_chunk()?;
        if *checksum != self.checksum(number, compressed) {
            return None;
        }
        Some(compressed.to_vec())
    }

    /// The checksum of a block's `compressed` entries. It covers the file's header and the block's
    /// `number` too, so a sound block in the wrong place fails.
    fn checksum(&self, number: usize, compressed: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.header);
        hasher.update(&(number as u32).to_le_bytes());
        hasher.update(compressed);
        hasher.finalize().to_le_bytes()
    }
}

/// Fills `bytes` from `file`, starting at `offset`.
fn read_at(file: &mut (impl Read + Seek), offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(bytes)
}

/// The entries of a block, from their `compressed` form. Returns `None` if that is not valid.
fn decompress(compressed: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(compressed, BLOCK_LEN).ok()
}
