//! The files that a person names, within the limit on their size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};

use super::locked_path::LockedPath;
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
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    capped(file)
}

/// The bytes of `source`. A pipe or a device reports no size, so the read itself is capped.
fn capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_size(source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The text of standard input, in whatever encoding it has.
pub fn standard_input() -> io::Result<String> {
    Ok(decode(&capped(io::stdin())?))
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

/// Writes the picture `svg` to the file that a person calls `name`, and says so. Only another
/// picture is replaced, and a copy of that is kept.
pub fn write_diagram(name: &str, svg: &str) -> anyhow::Result<String> {
    let path = expanded(name);
    let write = || {
        let is_svg = path.extension().map(|it| it.eq_ignore_ascii_case("svg"));
        ensure!(
            is_svg.unwrap_or(!path.is_file()),
            "a diagram is an SVG, so end its name with .svg"
        );
        LockedPath::lock(&path)?.replace(svg.as_bytes())
    };
    let kept = write().with_context(|| format!("cannot write {}", shown(&path)))?;
    Ok(format!("The diagram is in {}.{kept}", shown(&path)))
}
