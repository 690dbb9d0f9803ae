//! Writing a file so that no kill, crash or second run can damage it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::text::shown;

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// How the names of our temporary files start.
pub const TEMPORARY: &str = ".plyboard-tmp";

/// Where a file is or will be, with its folder locked against other runs until this is dropped.
pub struct LockedPath {
    /// With every link followed.
    pub path: PathBuf,
    /// What holds the lock: the folder itself on Unix.
    _lock: Option<File>,
    /// Whether another run would not let go of the lock.
    pub is_contested: bool,
}

/// The file that `path` leads to through any links, whether or not it exists.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let followed = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let path =
        std::iter::successors(Some(std::path::absolute(path)?), followed).take(MOST_LINKS).last();
    let parts = path.as_deref().and_then(|path| path.parent().zip(path.file_name()));
    let (folder, name) = parts.ok_or(io::ErrorKind::IsADirectory)?;
    Ok(fs::canonicalize(folder)?.join(name))
}

/// Locks `folder` until the answer is dropped, or fails with `WouldBlock` if another run has.
#[cfg(unix)]
fn try_lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    rustix::fs::flock(&folder, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
    Ok(folder)
}

/// Windows cannot lock a folder, so the lock is a file in it that only one run can have open, and
/// that the system deletes when it is closed.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".plyboard-lock")).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

impl LockedPath {
    /// Locks the folder of the file that `path` leads to. Another run is given a second to let go,
    /// and no more, as it may be suspended. A file system without locks has none to hold.
    pub fn lock(path: &Path) -> io::Result<LockedPath> {
        let (place, mut denials) =
            (LockedPath { path: destination(path)?, _lock: None, is_contested: true }, 0);
        for _ in 0..500 {
            match try_lock(place.parent()).map_err(|error| error.kind()) {
                Err(io::ErrorKind::WouldBlock) => {}
                // Windows denies a file for the moment in which it is being deleted.
                Err(io::ErrorKind::PermissionDenied) if cfg!(windows) && denials < 10 => {
                    denials += 1
                }
                lock => return Ok(LockedPath { _lock: lock.ok(), is_contested: false, ..place }),
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        Ok(place)
    }

    /// The folder that the file is in.
    fn parent(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Deletes the temporary files that killed runs left here, whose names start with one of
    /// `prefixes`. A run that is still writing one would hold the lock.
    pub fn sweep(&self, prefixes: &[&str]) {
        let entries = fs::read_dir(self.parent()).into_iter().flatten().flatten();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !self.is_contested && prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Copies the file to `FILE.bak`, and returns that path. An older copy moves on to the first
    /// free name of `FILE.bak2`, `FILE.bak3` and so on, so that no version is lost.
    pub fn back_up(&self) -> io::Result<PathBuf> {
        let named = |suffix: String| {
            PathBuf::from([self.path.as_os_str(), suffix.as_ref()].join(".".as_ref()))
        };
        let (copy, is_free) =
            (named("bak".into()), |path: &PathBuf| path.symlink_metadata().is_err());
        if !is_free(&copy) {
            let spare = (2..).map(|number| named(format!("bak{number}"))).find(is_free);
            fs::rename(&copy, spare.unwrap_or_default())?;
        }
        fs::copy(&self.path, &copy)?;
        // Windows flushes only a file that is open for writing.
        let _ =
            File::options().read(true).write(cfg!(windows)).open(&copy).map(|file| file.sync_all());
        Ok(copy)
    }

    /// Writes `bytes`, after copying any file that is there. Returns a line that names the copy, if
    /// there is one, to add to a message.
    pub fn replace(&self, bytes: &[u8]) -> anyhow::Result<String> {
        self.sweep(&[TEMPORARY]);
        let copy = self.path.is_file().then(|| self.back_up()).transpose()?;
        self.write(bytes, if copy.is_some() { Existing::Replace } else { Existing::Keep })?;
        let told = |copy: PathBuf| {
            format!(
                "\nWhat it held is in {}.",
                shown(copy.file_name().unwrap_or_default().as_ref())
            )
        };
        Ok(copy.map(told).unwrap_or_default())
    }

    /// Writes `bytes` to a temporary file, flushes it and renames it, so that a kill at any moment
    /// leaves the old content or the new. A file that is replaced keeps its permissions.
    pub fn write(&self, bytes: &[u8], existing: Existing) -> io::Result<()> {
        let old = fs::symlink_metadata(&self.path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // Opening the file here keeps the usual permissions, and the temporary name out of errors.
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .make_in(self.parent(), |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        match existing {
            Existing::Keep => file.persist_noclobber(&self.path)?,
            Existing::Replace => file.persist(&self.path)?,
        };
        // This makes the rename outlast a power cut, where the file system can.
        let _ = File::open(self.parent()).map(|folder| folder.sync_all());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_another_run_is_writing_is_not_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let [path, writing] = ["a.pdn", ".plyboard-tmpAbC"].map(|name| folder.path().join(name));
        let first = LockedPath::lock(&path).unwrap();
        fs::write(&writing, "half").unwrap();
        let second = LockedPath::lock(&path).unwrap();
        second.sweep(&[TEMPORARY]);
        assert!(!first.is_contested && second.is_contested && writing.exists());
        drop((first, second));
        LockedPath::lock(&path).unwrap().sweep(&[TEMPORARY]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
