//! The backup that is made before a person's file is replaced.
//!
//! A run makes one backup of each file, which holds the file as the run found it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::draft::Draft;
use super::ownership::copy_ownership;
use super::paths::is_taken;

/// The backups that one run has made, by the paths of their files.
#[derive(Default)]
pub struct Backups(RefCell<HashMap<PathBuf, Backup>>);

/// A backup that this run has made of a file.
struct Backup {
    path: PathBuf,
    /// The file as this run last left it.
    file_stamp: Stamp,
}

/// A file's length and the time of its last change, which show whether it has been written since.
#[derive(PartialEq)]
struct Stamp(u64, SystemTime);

impl Stamp {
    /// The stamp that the file at `path` has now.
    fn of(path: &Path) -> io::Result<Stamp> {
        let metadata = path.metadata()?;
        Ok(Stamp(metadata.len(), metadata.modified()?))
    }
}

impl Backups {
    /// The backup that this run has made of the file at `path`, unless it has been deleted. There is
    /// none either if someone else has written to the file since, as their version needs its own.
    pub fn of(&self, path: &Path) -> Option<PathBuf> {
        let backups = self.0.borrow();
        let backup = backups.get(path)?;
        let is_untouched = Stamp::of(path).is_ok_and(|stamp| stamp == backup.file_stamp);
        if is_untouched && backup.path.is_file() { Some(backup.path.clone()) } else { None }
    }

    /// Makes a backup of the file at `path`, and returns where it is.
    pub fn make(&self, path: &Path) -> io::Result<PathBuf> {
        let backup = back_up(path)?;
        self.remember(path, backup.clone());
        Ok(backup)
    }

    /// Notes that the file at `path` is as this run has left it, and that its backup is at `backup`.
    pub fn remember(&self, path: &Path, backup: PathBuf) {
        if let Ok(file_stamp) = Stamp::of(path) {
            self.0.borrow_mut().insert(path.into(), Backup { path: backup, file_stamp });
        }
    }
}

/// Copies the file at `path` to `FILE.bak`, and returns that path. An older backup moves on to the
/// first free name of `FILE.bak2`, `FILE.bak3` and so on, so that no version is lost. If it may not be
/// moved, as when it is another user's in a shared folder, the new backup takes the free name.
///
/// The copy gets its name only once it is whole, and until then the older backup stays where it is.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let original = File::open(path)?;
    let mut draft = Draft::beside(path)?;
    // A backup that has to stay this user's is still worth having.
    copy_ownership(path, draft.file());
    draft.fill(original)?;

    let mut backup = with_ending(path, ".bak");
    if is_taken(&backup) {
        let mut number = 2;
        while is_taken(&with_ending(path, &format!(".bak{number}"))) {
            number += 1;
        }
        let free_name = with_ending(path, &format!(".bak{number}"));
        if fs::rename(&backup, &free_name).is_err() {
            backup = free_name;
        }
    }
    draft.create(&backup)?;
    Ok(backup)
}

/// `path` with `ending` added to its name.
fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_fails_leaves_no_trace_and_the_older_backup_in_its_place() {
        let folder = tempfile::tempdir().unwrap();
        // A folder can be opened like a file, and the failure comes only when it is read.
        let unreadable = folder.path().join("club.pdn");
        fs::create_dir(&unreadable).unwrap();
        let older = folder.path().join("club.pdn.bak");
        fs::write(&older, "good").unwrap();
        assert!(back_up(&unreadable).is_err());
        assert_eq!(fs::read_to_string(older).unwrap(), "good");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
