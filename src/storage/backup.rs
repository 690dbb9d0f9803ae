//! The backup that is made before a person's file is replaced.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::ownership::copy_ownership;
use super::paths::is_taken;

/// Copies the file at `path` to `FILE.bak`, and returns that path. An older backup moves on to the
/// first free name of `FILE.bak2`, `FILE.bak3` and so on, so that no version is lost.
///
/// The copy gets its name only once it is whole, and until then the older backup stays where it is.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let original = File::open(path)?;
    let mut draft = Draft::beside(path)?;
    // A backup that has to stay this user's is still worth having.
    copy_ownership(&original.metadata()?, draft.file());
    draft.fill(original)?;

    let backup = with_ending(path, ".bak");
    if is_taken(&backup) {
        let mut number = 2;
        while is_taken(&with_ending(path, &format!(".bak{number}"))) {
            number += 1;
        }
        fs::rename(&backup, with_ending(path, &format!(".bak{number}")))?;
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
