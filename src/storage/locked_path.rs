//! Writing a file so that no kill, crash or second run can damage it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::text::shown;

/// How the names of our temporary files start.
pub const TEMPORARY: &str = ".plyboard-tmp";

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
    /// Closing this lets go of the lock.
    _lock: Option<File>,
    /// Whether another run would not let go of the lock.
    pub is_contested: bool,
}

/// The file that `path` leads to through any links, whether or not it exists.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    /// Links can lead in a circle, so only this many are followed.
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(fs::canonicalize(folder_of(&path))?.join(name))
}

/// The folder that the file at the absolute `path` is in.
fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Opens what stands for `folder` when it is locked.
///
/// A file cannot carry its own lock, since each write puts a new file in its place.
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

/// Locks `file`, and says whether another run kept it from doing so for longer than [`PATIENCE`].
fn is_lock_withheld(file: &File) -> bool {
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
    /// Locks the folder of the file that `path` leads to. One that cannot be locked, as on some
    /// network drives, is still written to.
    pub fn lock(path: &Path) -> io::Result<LockedPath> {
        let path = destination(path)?;
        let lock = open_lock(folder_of(&path)).ok();
        let is_contested = lock.as_ref().is_some_and(is_lock_withheld);
        Ok(LockedPath { path, _lock: lock, is_contested })
    }

    /// Deletes the temporary files that killed runs left in the folder, whose names start with one
    /// of `prefixes`.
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

    /// Writes `bytes`, after copying any file that is there. Returns a line that names the copy, if
    /// there is one, to add to a message.
    pub fn replace(&self, bytes: &[u8]) -> anyhow::Result<String> {
        self.sweep(&[TEMPORARY]);
        if !self.path.is_file() {
            self.write(bytes, Existing::Keep)?;
            return Ok(String::new());
        }
        let copy = self.back_up()?;
        self.write(bytes, Existing::Replace)?;
        let name = Path::new(copy.file_name().unwrap_or_default());
        Ok(format!("\nWhat it held is in {}.", shown(name)))
    }

    /// Writes `bytes` to a temporary file, flushes it and renames it, so that a kill at any moment
    /// leaves the old content or the new. A file that is replaced keeps its permissions.
    pub fn write(&self, bytes: &[u8], existing: Existing) -> io::Result<()> {
        let old = fs::symlink_metadata(&self.path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = folder_of(&self.path);
        // Opening the file here keeps the usual permissions, and the temporary name out of errors.
        let mut temporary = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        match existing {
            Existing::Keep => temporary.persist_noclobber(&self.path)?,
            Existing::Replace => temporary.persist(&self.path)?,
        };
        // Flushing the folder makes the rename outlast a power cut.
        try_to_flush(folder);
        Ok(())
    }

    /// Copies the file to `FILE.bak`, and returns that path. An older copy moves on to the first
    /// free name of `FILE.bak2`, `FILE.bak3` and so on, so that no version is lost.
    fn back_up(&self) -> io::Result<PathBuf> {
        let copy = self.with_ending(".bak");
        if is_taken(&copy) {
            let mut number = 2;
            while is_taken(&self.with_ending(&format!(".bak{number}"))) {
                number += 1;
            }
            fs::rename(&copy, self.with_ending(&format!(".bak{number}")))?;
        }
        fs::copy(&self.path, &copy)?;
        try_to_flush(&copy);
        Ok(copy)
    }

    /// The file's path with `ending` added to its name.
    fn with_ending(&self, ending: &str) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(ending);
        name.into()
    }
}

/// Whether anything is at `path`, even a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Asks the system to put the file or folder at `path` on the disk. Not every file system can.
fn try_to_flush(path: &Path) {
    // Windows flushes only a file that is open for writing.
    if let Ok(file) = File::options().read(true).write(cfg!(windows)).open(path) {
        let _ = file.sync_all();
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
        assert!(!first.is_contested && second.is_contested && being_written.exists());
        drop((first, second));
        LockedPath::lock(&path).unwrap().sweep(&[TEMPORARY]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
