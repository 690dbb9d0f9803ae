//! Between the bytes of a file and its text.

use std::ops::Range;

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

/// The place in `bytes` after the first `length` bytes of what [`decode`] makes of them.
///
/// No encoding's widths are known here, so its decoder is fed a byte at a time: O(n) time, O(1) space.
fn offset(bytes: &[u8], encoding: &'static Encoding, length: usize) -> usize {
    let (mut decoder, mut letters) =
        (encoding.new_decoder_without_bom_handling(), String::with_capacity(32));
    let (mut place, mut read, mut last) = (0, 0, None);
    for (index, byte) in bytes.chunks(1).enumerate() {
        letters.clear();
        let _ = decoder.decode_to_string(byte, &mut letters, false);
        for letter in letters.chars() {
            let is_dropped =
                matches!((last.replace(letter), letter), (None, '\u{feff}') | (Some('\r'), '\n'));
            read += if is_dropped { 0 } else { letter.len_utf8() };
            if read > length {
                return place;
            }
            place = index + 1;
        }
    }
    bytes.len()
}

/// `bytes` with `new` in their own encoding and commonest line ending, in the place of this `span` of their text.
pub fn spliced(bytes: &[u8], span: Range<usize>, new: &str) -> anyhow::Result<Vec<u8>> {
    let (text, encoding) = detected(bytes);
    ensure!(!text.contains('\0'), "its encoding is not known");
    let [both, returns, feeds] = ["\r\n", "\r", "\n"].map(|end| text.matches(end).count());
    let endings = [(returns - both, "\r"), (both, "\r\n"), (feeds - both, "\n")];
    let ending = endings.into_iter().max_by_key(|&(count, _)| count).map_or("\n", |(_, end)| end);
    let more = new.replace('\n', ending);
    let wide = |order: fn(u16) -> [u8; 2]| more.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let (encoded, is_lossy) = match encoding.encode(&more) {
        _ if encoding == UTF_16LE => (wide(u16::to_le_bytes), false),
        _ if encoding == UTF_16BE => (wide(u16::to_be_bytes), false),
        (encoded, _, is_lossy) => (encoded.into(), is_lossy),
    };
    ensure!(!is_lossy, "its encoding, {}, lacks a character of this game", encoding.name());
    let [start, end] = [span.start, span.end].map(|length| offset(bytes, encoding, length));
    Ok([&bytes[..start], &encoded, &bytes[end..]].concat())
}
