//! A table that is too large for memory: a folder with a file for each slice.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::build::{SliceBuilder, best_capture};
use super::distance::Distance;
use super::layout::{Forces, Layout, after_crowning};
use super::slice_file::{BLOCK_LEN, SliceFile};
use super::table::{Table, TableError};
use crate::core::{Checkers, Game, mix};
use crate::search::limit::{Limit, Meter};

/// The blocks that stay in memory, in 32 MiB.
const KEPT_BLOCKS: usize = 8192;

/// A block that was read: the index of its first entry, and the entries unless it is damaged.
type KeptBlock = (usize, Option<Vec<u8>>);

/// The distance of every position with one number of pieces on one board.
pub struct DiskTable {
    pub layout: Layout,
    folder: PathBuf,
    /// Each block has one place here, and replaces whatever was there.
    kept: Vec<Mutex<Option<KeptBlock>>>,
    failures: AtomicUsize,
}

impl DiskTable {
    /// The table of `layout` in `folder`, which need not be there. Nothing is read.
    pub fn new(layout: Layout, folder: &Path) -> DiskTable {
        let kept = (0..KEPT_BLOCKS).map(|_| Mutex::default()).collect();
        DiskTable { layout, folder: folder.to_owned(), kept, failures: AtomicUsize::new(0) }
    }

    /// The file of one slice.
    fn file(&self, forces: Forces) -> SliceFile {
        SliceFile::new(&self.folder, &self.layout, forces)
    }

    /// The bytes of all the files, if none is missing.
    pub fn size(&self) -> Option<u64> {
        self.layout.forces().into_iter().map(|forces| self.file(forces).size()).sum()
    }

    /// Whether every block is there and undamaged, which takes reading them all.
    pub fn is_sound(&self) -> bool {
        self.size().is_some()
            && self.layout.forces().into_iter().all(|forces| self.file(forces).is_sound())
    }

    /// How many look-ups have had no answer.
    pub fn failures(&self) -> usize {
        self.failures.load(Relaxed)
    }

    /// The distance of `position`. If its block is damaged, that follows from those after each move, which
    /// nearly always lie in other blocks. If one of those is damaged too, there is no answer.
    pub fn get(&self, position: &Checkers, smaller: &[&Table]) -> Option<Distance> {
        let found = self.stored(position, smaller).or_else(|| {
            position.restarted().legal_moves().into_iter().try_fold(Distance::LOST, |best, mv| {
                Some(best.max(self.stored(&position.play(mv), smaller)?.one_ply_earlier()))
            })
        });
        if found.is_none() {
            self.failures.fetch_add(1, Relaxed);
        }
        found
    }

    /// The distance of `position` by its block, or for a capture by the `smaller` tables. Hashing finds a
    /// block that is kept: O(1).
    fn stored(&self, position: &Checkers, smaller: &[&Table]) -> Option<Distance> {
        let mut jumps = Vec::new();
        if position.own == 0 || position.add_jumps(&mut jumps) {
            return Some(best_capture(position, &jumps, smaller));
        }
        let (forces, place) = self.layout.place(position);
        let first = self.layout.slice(forces).start + place - place % BLOCK_LEN;
        let mut kept = self.kept[mix(1, first as u64) as usize % KEPT_BLOCKS].lock().ok()?;
        kept.take_if(|(start, _)| *start != first);
        let (_, entries) =
            kept.get_or_insert_with(|| (first, self.file(forces).block(place / BLOCK_LEN)));
        entries.as_ref()?.get(place % BLOCK_LEN).copied().map(Distance::from_byte)
    }

    /// Builds and stores each slice that is missing or damaged, and counts the entries `done`.
    ///
    /// Pairs with as many men do not lead to each other, so they are built side by side.
    pub fn build(
        &self,
        smaller: &[&Table],
        limit: &Limit,
        done: &AtomicUsize,
    ) -> Result<(), TableError> {
        let unwritable = |error: std::io::Error| TableError::Unwritable(error.kind());
        std::fs::create_dir_all(&self.folder).map_err(unwritable)?;
        let builder = SliceBuilder::new(&self.layout, smaller, done);
        let build_pair = |&[one, two]: &Forces| {
            let both = [[one, two], [two, one]];
            if both.iter().all(|&forces| self.file(forces).is_sound()) {
                done.fetch_add(
                    self.layout.slice(both[0]).len() << usize::from(one != two),
                    Relaxed,
                );
                return Ok(());
            }
            let [first, second] = both.map(|forces| {
                after_crowning(forces)
                    .map_or(Some(Vec::new()), |next| self.file(next).entries())
                    .ok_or(TableError::Unreadable)
            });
            let slices = builder.pair([one, two], [&first?, &second?], &mut Meter::new(limit))?;
            slices.into_iter().try_for_each(|(forces, mut slice)| {
                builder.blur(forces, &mut slice);
                self.file(forces).write(&slice).map_err(unwritable)
            })
        };
        let men = |[one, two]: &Forces| one.men + two.men;
        let pairs = self.layout.pairs();
        let mut stages = pairs.chunk_by(|a, b| men(a) == men(b));
        stages.try_for_each(|pairs| pairs.iter().par_bridge().try_for_each(build_pair))
    }
}
