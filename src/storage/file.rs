//! Reading a file as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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
