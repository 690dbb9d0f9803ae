//! One slice of a table as a file of compressed blocks, each of which is read and checked alone.
//!
//! docs/endgames.md gives the bytes.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::layout::{Forces, Layout};

/// The entries in a block. A larger one would compress a little better, but take longer to read.
pub const BLOCK_LEN: usize = 4096;
const MAGIC: &[u8; 8] = b"plyslice";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;
/// How hard deflate tries, from 1 to 10.
const EFFORT: u8 = 4;

/// The file of a slice, which need not exist.
pub struct SliceFile {
    path: PathBuf,
    header: Vec<u8>,
    blocks: usize,
}

impl SliceFile {
    /// The file in `folder` for the slice of `layout` with these `forces`.
    pub fn new(folder: &Path, layout: &Layout, forces: Forces) -> SliceFile {
        let [[a, b], [c, d]] = forces.map(|force| [force.men as u8, force.kings as u8]);
        SliceFile {
            path: folder.join(format!("{a}{b}{c}{d}.slice")),
            header: [&MAGIC[..], &[VERSION, layout.size.width(), a, b, c, d, 0, 0]].concat(),
            blocks: layout.slice(forces).len().div_ceil(BLOCK_LEN),
        }
    }

    /// Its size in bytes, if it is an ordinary file. Opening a named pipe could wait for ever.
    pub fn size(&self) -> Option<u64> {
        fs::metadata(&self.path).ok().filter(fs::Metadata::is_file).map(|about| about.len())
    }

    /// Stores `entries`, whole or not at all.
    pub fn write(&self, entries: &[u8]) -> io::Result<()> {
        let (mut head, mut body) = (self.header.clone(), Vec::new());
        let offset =
            |body: &[u8]| ((HEADER_LEN + 4 * (self.blocks + 1) + body.len()) as u32).to_le_bytes();
        for (number, block) in entries.chunks(BLOCK_LEN).enumerate() {
            let packed = compress_to_vec(block, EFFORT);
            head.extend(offset(&body));
            body.extend(self.checksum(number, &packed).into_iter().chain(packed));
        }
        head.extend(offset(&body));
        // Two runs write the same bytes, so either may come last.
        let mut file = tempfile::NamedTempFile::new_in(self.path.with_file_name(""))?;
        file.write_all(&head)?;
        file.write_all(&body)?;
        Ok(file.persist(&self.path).map(drop)?)
    }

    /// The entries of the block with this `number`, unless it is missing or damaged.
    pub fn block(&self, number: usize) -> Option<Vec<u8>> {
        unpack(&self.packed(&mut File::open(&self.path).ok()?, number)?)
    }

    /// All the entries, unless any block is missing or damaged.
    pub fn entries(&self) -> Option<Vec<u8>> {
        let (mut file, mut entries) = (self.whole()?, Vec::new());
        entries.try_reserve_exact(self.blocks * BLOCK_LEN).ok()?;
        for number in 0..self.blocks {
            entries.extend(unpack(&self.packed(&mut file, number)?)?);
        }
        Some(entries)
    }

    /// Whether every block is there and undamaged.
    pub fn is_sound(&self) -> bool {
        self.whole().is_some_and(|mut file| {
            (0..self.blocks).all(|number| self.packed(&mut file, number).is_some())
        })
    }

    /// The whole file in memory, if it has its header and is not far too large.
    fn whole(&self) -> Option<io::Cursor<Vec<u8>>> {
        self.size().filter(|&size| size < 2 * (self.blocks * BLOCK_LEN) as u64)?;
        fs::read(&self.path)
            .ok()
            .filter(|bytes| bytes.starts_with(&self.header))
            .map(io::Cursor::new)
    }

    /// The compressed bytes of the block with this `number`, if they match their checksum.
    fn packed(&self, file: &mut (impl Read + Seek), number: usize) -> Option<Vec<u8>> {
        let mut read = |start: u64, bytes: &mut [u8]| {
            file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(bytes)).ok()
        };
        let mut offsets = [[0; 4]; 2];
        read((HEADER_LEN + 4 * number) as u64, offsets.as_flattened_mut())?;
        let [start, end] = offsets.map(u32::from_le_bytes);
        let mut bytes = vec![0; (end.checked_sub(start)? as usize).min(2 * BLOCK_LEN)];
        read(start.into(), &mut bytes)?;
        let (sum, packed) = bytes.split_first_chunk()?;
        (*sum == self.checksum(number, packed)).then(|| packed.to_vec())
    }

    /// The checksum of a block. It covers the header and the `number`, so a sound block in the wrong place fails.
    fn checksum(&self, number: usize, packed: &[u8]) -> [u8; 4] {
        crc32fast::hash(&[&self.header, &(number as u32).to_le_bytes()[..], packed].concat())
            .to_le_bytes()
    }
}

/// The entries in a block's compressed bytes.
fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(packed, BLOCK_LEN).ok()
}
