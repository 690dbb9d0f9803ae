//! The files that a person names: reading one within the limit on its size, and writing a diagram or a page.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};

use super::backup::Backups;
use super::locked_path::LockedPath;
use super::typed_name::expanded;
use crate::pdn::collection::Collection;
use crate::pdn::encoding::decode;
use crate::text::printable_path;

/// The size of the largest file that is read, and so of the largest that is written.
const MOST_BYTES: u64 = 64 * 1024 * 1024;

/// Fails if a file of this many `bytes` is over the limit.
pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MOST_BYTES {
        Err(io::Error::other("it is over the limit of 64 MiB"))
    } else {
        Ok(())
    }
}

/// Reads the bytes of the file at `path`, unless it is over the limit.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    read_within_limit(file)
}

/// Reads all of `source`, unless it is over the limit. A pipe or a device reports no size, so the
/// reading itself stops one byte past the limit.
fn read_within_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads the text of standard input, in whatever encoding it has.
pub fn standard_input() -> io::Result<String> {
    Ok(decode(&read_within_limit(io::stdin())?))
}

/// Reads the text of the file at `path`, in whatever encoding it has.
pub fn read(path: &Path) -> io::Result<String> {
    Ok(decode(&bytes(path)?))
}

/// Reads the games of the PDN file at `path`. An error names the file.
pub fn collection(path: &Path) -> anyhow::Result<Collection> {
    let text = read(path).with_context(|| format!("cannot read {}", printable_path(path)))?;
    Collection::of_text(printable_path(path), text)
}

/// Makes `text` the content of the file at `path`, and returns a message that says so.
pub fn write_text(path: &Path, text: &str, backups: &Backups) -> anyhow::Result<String> {
    let write = || {
        check_size(text.len() as u64)?;
        LockedPath::lock(path)?.replace_in_run(text.as_bytes(), backups)
    };
    let name = printable_path(path);
    let backup_note = write().with_context(|| format!("cannot save to {name}"))?;
    Ok(format!("Saved to {name}.{backup_note}"))
}

/// Writes the picture `svg` to the file that a person calls `name`, and returns a message that says so.
pub fn write_diagram(name: &str, svg: &str, backups: &Backups) -> anyhow::Result<String> {
    let path = expanded(name);
    let backup_note = write_picture(&path, svg, backups)
        .with_context(|| format!("cannot write {}", printable_path(&path)))?;
    Ok(format!("The diagram is in {}.{backup_note}", printable_path(&path)))
}

/// Writes `svg` to `path`, unless that could replace something other than a picture. Returns the
/// note on any backup.
fn write_picture(path: &Path, svg: &str, backups: &Backups) -> anyhow::Result<String> {
    let is_safe = match path.extension() {
        Some(extension) => extension.eq_ignore_ascii_case("svg"),
        None => !path.is_file(),
    };
    ensure!(is_safe, "a diagram is an SVG, so end its name with .svg");
    LockedPath::lock(path)?.replace_in_run(svg.as_bytes(), backups)
}
