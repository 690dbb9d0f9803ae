//! Writing a file so that no kill, crash or second run can damage it.
//!
//! The new content goes to a temporary file, which is then renamed to the file's name. A rename
//! happens whole or not at all, so the file is always the old one or the new one. Meanwhile the folder
//! is locked, so that two runs take turns.
//!
//! The exception is a file that a rename would take from its owner, as `ownership.rs` explains.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::backup::Backups;
use super::draft::{Draft, TEMPORARY};
use super::ownership::{copy_ownership, overwrite};
use super::paths::{check_writable, destination, folder_of};
use crate::text::printable_path;

/// How long another run is given to let go of a lock. It may be suspended, and never let go.
const PATIENCE: Duration = Duration::from_secs(1);

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Where a file is or will be, with its folder locked against other runs until this is dropped.
pub struct LockedPath {
    /// The file's path, with every link followed.
    pub path: PathBuf,
    /// The open file that holds the lock. Closing it lets go.
    _lock: Option<File>,
    /// Whether another run would not let go of the lock.
    pub is_contested: bool,
}

/// Opens the thing to lock for `folder`, which on Unix is the folder itself.
///
/// The file that is written cannot carry the lock, since each write puts a new file in its place.
fn open_lock(folder: &Path) -> io::Result<File> {
    if cfg!(windows) {
        // Windows cannot lock a folder, so an empty file is named after it.
        let checksum = crc32fast::hash(folder.as_os_str().as_encoded_bytes());
        let path = env::temp_dir().join(format!("plyboard-{checksum:08x}.lock"));
        File::options().write(true).create(true).truncate(false).open(path)
    } else {
        File::open(folder)
    }
}

/// Locks `file`, waiting up to [`PATIENCE`] for another run to let go. Returns whether it gave up.
fn lock_or_give_up(file: &File) -> bool {
    let started = Instant::now();
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if started.elapsed() > PATIENCE {
            return true;
        }
        thread::sleep(Duration::from_millis(2));
    }
    false
}

impl LockedPath {
    /// Locks the folder of the file that `path` leads to. A folder that cannot be locked, as on
    /// some network drives, can still be written in.
    pub fn lock(path: &Path) -> io::Result<LockedPath> {
        let path = destination(path)?;
        let lock = open_lock(folder_of(&path)).ok();
        let is_contested = lock.as_ref().is_some_and(lock_or_give_up);
        Ok(LockedPath { path, _lock: lock, is_contested })
    }

    /// Deletes the temporary files that killed runs left in this file's folder. They are the
    /// files whose names start with one of `prefixes`.
    pub fn sweep(&self, prefixes: &[&str]) {
        // The run that holds the lock may be writing one of them.
        if self.is_contested {
            return;
        }
        let Ok(entries) = fs::read_dir(folder_of(&self.path)) else { return };
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Does what [`replace_in_run`](Self::replace_in_run) does, for a file that a run writes only once.
    pub fn replace(&self, bytes: &[u8]) -> anyhow::Result<String> {
        self.replace_in_run(bytes, &Backups::default())
    }

    /// Writes `bytes` to this file. A file that is there is first backed up, unless the run's `backups`
    /// have it already. Returns a line that names any backup, to add to a message.
    pub fn replace_in_run(&self, bytes: &[u8], backups: &Backups) -> anyhow::Result<String> {
        self.sweep(&[TEMPORARY]);
        if !self.path.is_file() {
            self.write(bytes, Existing::Keep)?;
            return Ok(String::new());
        }
        check_writable(&self.path)?;
        let (backup, version) = match backups.of(&self.path) {
            Some(backup) => (backup, "An earlier version"),
            None => (backups.make(&self.path)?, "The old version"),
        };
        self.write(bytes, Existing::Replace)?;
        let name = printable_path(Path::new(backup.file_name().unwrap_or_default()));
        backups.remember(&self.path, backup);
        Ok(format!("\n{version} is in {name}."))
    }

    /// Makes `bytes` the content of this file. `existing` says whether a file that is there may be
    /// replaced. One that is replaced keeps its owner, its group and its permissions.
    pub fn write(&self, bytes: &[u8], existing: Existing) -> io::Result<()> {
        let old = fs::symlink_metadata(&self.path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut draft = Draft::beside(&self.path)?;
        if existing == Existing::Keep {
            draft.fill(bytes)?;
            return draft.create(&self.path);
        }
        if old.is_some() {
            check_writable(&self.path)?;
            if !copy_ownership(&self.path, draft.file()) {
                return overwrite(&self.path, bytes);
            }
        }
        draft.fill(bytes)?;
        draft.replace(&self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_another_run_is_writing_is_not_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pdn");
        let being_written = folder.path().join(".plyboard-tmpAbC");
        let first = LockedPath::lock(&path).unwrap();
        fs::write(&being_written, "half").unwrap();
        let second = LockedPath::lock(&path).unwrap();
        second.sweep(&[TEMPORARY]);
        assert!(!first.is_contested);
        assert!(second.is_contested);
        assert!(being_written.exists());
        drop(first);
        drop(second);
        LockedPath::lock(&path).unwrap().sweep(&[TEMPORARY]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
