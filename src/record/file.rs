//! Reading a file as text, and writing one atomically.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::play::store::Existing;

/// The largest file that is read.
const MOST_BYTES: u64 = 64 << 20;

/// The text of a file of at most 64 MiB, in whatever encoding it has.
pub fn read(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device reports no size, so the read is capped as well.
    if file.metadata()?.len() > MOST_BYTES
        || file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES
    {
        return Err(io::Error::other("it is over the limit of 64 MiB"));
    }
    Ok(decode(&bytes))
}

/// The text of `bytes`, with every line ending in `\n` and without NULs.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from a line of ASCII.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes `text` to a temporary file beside `path`, flushes it and renames it, so that a kill at
/// any moment leaves the old content or the new.
pub fn write(path: &Path, text: &str, existing: Existing) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opening the file here keeps the usual permissions, and the temporary name out of errors.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}
