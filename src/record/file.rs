//! Reading a file as text, and writing one atomically.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// Decodes UTF-8, UTF-16 or Latin-1, with or without a BOM, and makes every line end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // PDN is mostly ASCII, so in UTF-16 every other byte is mostly zero.
    let sample = &bytes[..bytes.len().min(256)];
    let mostly_zero = |offset| {
        sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() > sample.len() / 4
    };
    let guess = match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252, // Latin-1, with the dashes and quotes that Windows adds to it.
    };
    let (text, ..) = guess.decode(bytes); // A BOM overrules the guess.
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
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
