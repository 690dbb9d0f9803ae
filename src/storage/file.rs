//! Reading a file, within the limit on its size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

use crate::pdn::collection::Collection;
use crate::pdn::encoding::decode;
use crate::text::shown;

/// The largest file that is read, and so the largest that is written.
const MOST_BYTES: u64 = 64 << 20;

/// Fails if a file of this many `bytes` is over the limit.
pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MOST_BYTES {
        Err(io::Error::other("it is over the limit of 64 MiB"))
    } else {
        Ok(())
    }
}

/// The bytes of a file.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    check_size(file.metadata()?.len())?;
    // A pipe or a device reports no size, so the read is capped as well.
    check_size(file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The text of a file, in whatever encoding it has.
pub fn read(path: &Path) -> io::Result<String> {
    Ok(decode(&bytes(path)?))
}

/// The games of a PDN file. An error names the file.
pub fn collection(path: &Path) -> anyhow::Result<Collection> {
    let text = read(path).with_context(|| format!("cannot read {}", shown(path)))?;
    Collection::of_text(shown(path), text)
}

/// The path that a person means by `name`, in which `~/` is the home folder.
pub fn expanded(name: &str) -> std::path::PathBuf {
    let rest = Path::new(name).strip_prefix("~").ok();
    let in_home = rest.and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    in_home.unwrap_or_else(|| name.into())
}
