//! Keeping a file its owner's when its content is replaced.
//!
//! A rename puts a new file in the old one's place, and that belongs to whoever made it. So the new
//! file is given the old one's owner, group and permissions. Only an administrator may give a file to
//! another user, so a shared file of someone else's is overwritten where it is.

use std::fs::{File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::draft::flush;

/// Gives the `new` file the owner, the group and the permissions of the one at `old_path`, as far as this
/// user may. Returns whether it now has them all.
pub fn copy_ownership(old_path: &Path, new: &File) -> bool {
    let Ok(old) = old_path.metadata() else { return false };
    let has_owner = copy_owner_and_group(&old, new);
    let has_acl = copy_acl(old_path, new);
    // A change of owner may clear some of the permissions, so those are set last.
    let _ = new.set_permissions(old.permissions());
    has_owner && has_acl && new.metadata().is_ok_and(|new| new.permissions() == old.permissions())
}

/// Gives the `new` file the access control list (ACL) of the one at `old_path`, which names any further
/// users who may use it. Returns whether that worked.
#[cfg(target_os = "linux")]
fn copy_acl(old_path: &Path, new: &File) -> bool {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    const ATTRIBUTE: &str = "system.posix_acl_access";
    const LONGEST_ATTRIBUTE: usize = 64 * 1024;
    let mut acl = vec![0; LONGEST_ATTRIBUTE];
    let Ok(length) = getxattr(old_path, ATTRIBUTE, &mut acl[..]) else {
        // The old file has no list, but the new one may have inherited its folder's.
        let _ = fremovexattr(new, ATTRIBUTE);
        return true;
    };
    fsetxattr(new, ATTRIBUTE, &acl[..length], XattrFlags::empty()).is_ok()
}

/// Leaves a new file with the access control list that its folder gives it.
#[cfg(not(target_os = "linux"))]
fn copy_acl(_old_path: &Path, _new: &File) -> bool {
    true
}

/// Gives the `new` file the owner and the group of the `old` one. Returns whether it now has both.
#[cfg(unix)]
fn copy_owner_and_group(old: &Metadata, new: &File) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    // These are two steps, since a user who may not change the owner may still change the group.
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
    new.metadata().is_ok_and(|new| new.uid() == old.uid() && new.gid() == old.gid())
}

/// Leaves the owner of a new file as it is, since on Windows its folder says who may use it.
#[cfg(not(unix))]
fn copy_owner_and_group(_old: &Metadata, _new: &File) -> bool {
    true
}

/// Makes `bytes` the content of the file at `path`, which stays the same file.
///
/// The part beyond the file's old end is written first. A full disk then shows before any old byte
/// has changed, and the file is cut back to what it was.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (over_old_bytes, beyond_old_end) = bytes.split_at(bytes.len().min(old_length as usize));
    if let Err(error) = file.write_all(beyond_old_end).and_then(|()| flush(&file)) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(over_old_bytes)?;
    file.set_len(bytes.len() as u64)?;
    flush(&file)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_is_overwritten_can_grow_and_shrink() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("club.pdn");
        fs::write(&path, "the old text").unwrap();
        for text in ["a text that is longer", "short", "equal"] {
            overwrite(&path, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
