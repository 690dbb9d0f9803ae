//! The next content of a file, which is written under a temporary name until it is whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

use super::paths::{folder_of, is_taken};

/// How the names of our temporary files start.
pub const TEMPORARY: &str = ".plyboard-tmp";

/// A temporary file beside the file that it is to become. Dropping it deletes it.
pub struct Draft(NamedTempFile);

impl Draft {
    /// Makes an empty draft in the same folder as `path`.
    pub fn beside(path: &Path) -> io::Result<Draft> {
        // Opening the file here keeps the usual permissions, and the temporary name out of errors.
        let file = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .make_in(folder_of(path), |path| File::create_new(path))
            .map_err(blame_folder)?;
        Ok(Draft(file))
    }

    /// The open file of this draft.
    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Writes all of `content` to this draft, and waits until it is on the disk.
    pub fn fill(&mut self, mut content: impl Read) -> io::Result<()> {
        io::copy(&mut content, self.0.as_file_mut())?;
        flush(self.file())
    }

    /// Renames this draft to `path`, in place of any file that is there.
    pub fn replace(self, path: &Path) -> io::Result<()> {
        self.0.persist(path)?;
        flush_folder_of(path);
        Ok(())
    }

    /// Renames this draft to `path`. Fails with `AlreadyExists` if something is there.
    pub fn create(self, path: &Path) -> io::Result<()> {
        match self.0.persist_noclobber(path) {
            Ok(_) => {
                flush_folder_of(path);
                Ok(())
            }
            Err(_) if is_taken(path) => Err(io::ErrorKind::AlreadyExists.into()),
            // Not every file system can check and rename in one step.
            Err(failure) => Draft(failure.file).replace(path),
        }
    }
}

/// Rewords an `error` in making a draft. A refusal comes from the folder, even if the file itself may
/// be written.
fn blame_folder(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::PermissionDenied {
        io::Error::new(error.kind(), "you may not write in its folder")
    } else {
        error
    }
}

/// Waits until `file` is on the disk. On a file system that has no way to wait, such as some network
/// drives, it does nothing.
pub fn flush(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        flushed => flushed,
    }
}

/// Whether `error` says that the file system cannot flush at all, and not that data was lost.
fn is_unsupported(error: &io::Error) -> bool {
    // The standard library has no kind of error for `ENOTSUP` on macOS, nor for Windows's
    // `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP.raw_os_error()];
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Tries to flush the folder that `path` is in, which makes a rename there outlast a power cut.
fn flush_folder_of(path: &Path) {
    if let Ok(folder) = File::open(folder_of(path)) {
        let _ = folder.sync_all();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_file_that_cannot_be_flushed_is_no_failure() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err());
        flush(&pipe).unwrap();
    }

    #[test]
    fn a_refusal_to_make_a_draft_names_the_folder() {
        assert_eq!(
            blame_folder(Errno::ACCESS.into()).to_string(),
            "you may not write in its folder"
        );
        assert_eq!(blame_folder(Errno::NOSPC.into()).kind(), io::ErrorKind::StorageFull);
    }

    #[test]
    fn a_flush_that_loses_data_is_a_failure() {
        for code in [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL] {
            assert!(is_unsupported(&code.into()), "{code}");
        }
        for code in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(!is_unsupported(&code.into()), "{code}");
        }
    }
}
