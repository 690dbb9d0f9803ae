//! Between the bytes of a file and its text.

use anyhow::ensure;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The text of `bytes` as it stands, and their encoding.
fn detected(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from a line of ASCII.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// The text of `bytes`, with every line ending in `\n` and without NULs.
pub fn decode(bytes: &[u8]) -> String {
    detected(bytes).0.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n")
}

/// `bytes` as they are, then an empty line, and then `more` in their encoding and line endings.
pub fn appended(bytes: &[u8], more: &str) -> anyhow::Result<Vec<u8>> {
    let (text, encoding) = detected(bytes);
    ensure!(!text.contains('\0'), "its encoding is not known");
    let ending = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let more =
        format!("{}\n{more}", if text.ends_with(ending) { "" } else { "\n" }).replace('\n', ending);
    let wide = |order: fn(u16) -> [u8; 2]| more.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let (encoded, is_lossy) = match encoding.encode(&more) {
        _ if encoding == UTF_16LE => (wide(u16::to_le_bytes), false),
        _ if encoding == UTF_16BE => (wide(u16::to_be_bytes), false),
        (encoded, _, is_lossy) => (encoded.into(), is_lossy),
    };
    ensure!(!is_lossy, "its encoding, {}, lacks a character of this game", encoding.name());
    Ok([bytes, &encoded].concat())
}
