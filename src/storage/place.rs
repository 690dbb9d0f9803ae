//! Writing a file so that no kill, crash or second run can damage it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// How the names of our temporary files start.
pub const TEMPORARY: &str = ".plyboard-tmp";

/// Where a file is or will be, with its folder locked against other runs until this is dropped.
pub struct Place {
    /// With every link followed.
    pub path: PathBuf,
    /// Windows cannot open a folder, and so has no lock.
    folder: Option<File>,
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

/// Takes the lock of `folder`, and says whether another run still held it after a second. That
/// run may be suspended, so it is not waited for. A file system without locks has none to hold.
#[cfg(unix)]
fn is_held_elsewhere(folder: &File) -> bool {
    use rustix::fs::{FlockOperation::NonBlockingLockExclusive, flock};
    (0..500).all(|_| {
        let is_held = flock(folder, NonBlockingLockExclusive) == Err(rustix::io::Errno::WOULDBLOCK);
        std::thread::sleep(std::time::Duration::from_millis(2 * u64::from(is_held)));
        is_held
    })
}

/// There is no lock to hold.
#[cfg(not(unix))]
fn is_held_elsewhere(_: &File) -> bool {
    false
}

impl Place {
    /// Locks the folder of the file that `path` leads to.
    pub fn lock(path: &Path) -> io::Result<Place> {
        let path = destination(path)?;
        let folder = path.parent().and_then(|folder| File::open(folder).ok());
        Ok(Place { is_contested: folder.as_ref().is_some_and(is_held_elsewhere), path, folder })
    }

    /// The folder.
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
        let _ = File::open(&copy).map(|file| file.sync_all());
        Ok(copy)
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
        let _ = self.folder.as_ref().map(File::sync_all);
        Ok(())
    }
}
