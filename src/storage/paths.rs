//! Questions about a path: where it really leads, what is there, and whether that may be written.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Links can lead in a circle, so only this many are followed.
const MOST_LINKS: usize = 40;

/// The file that `path` leads to through any links. The file need not exist, but its folder must.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(fs::canonicalize(folder_of(&path))?.join(name))
}

/// Whether two paths lead to the same file.
pub fn are_same_file(one: &Path, other: &Path) -> bool {
    match (destination(one), destination(other)) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// The folder that the file at the absolute `path` is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether anything is at `path`, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Fails if the existing file at `path` is marked read-only, or this user may not write to it. A
/// rename could still replace such a file, since that needs only a writable folder.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    File::options().write(true).open(path)?;
    Ok(())
}
