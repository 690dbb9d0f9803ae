//! Between the bytes of a file and its text.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::ensure;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The mark that may start a file to name its encoding. It is no part of the text.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The region of a user whose own is not known. Any in which Western languages are spoken would do.
const WESTERN_REGION: &str = "us";

/// The two letters of the region that a `locale` such as `cs-CZ` names, in lower case.
fn region_of(locale: &str) -> String {
    let is_region = |part: &&str| part.len() == 2 && part.chars().all(|c| c.is_ascii_alphabetic());
    let region = locale.split('-').skip(1).find(is_region);
    region.unwrap_or(WESTERN_REGION).to_ascii_lowercase()
}

/// Guesses the encoding of `bytes`, and returns their text as it stands, with that encoding.
fn detect(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    // Tests have to give the same results wherever they are run.
    let locale = if cfg!(test) { None } else { sys_locale::get_locale() };
    let guess = guess_encoding(bytes, &region_of(&locale.unwrap_or_default()));
    let (text, encoding, _has_errors) = guess.decode(bytes);
    (text, encoding)
}

/// The likeliest encoding of `bytes` for a user in `region`. A few accented letters fit several old
/// encodings, and then the region decides.
fn guess_encoding(bytes: &[u8], region: &str) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        // The detector is slow, and learns nothing from a line of ASCII.
        if !line.is_ascii() {
            detector.feed(line, false);
        }
    }
    detector.guess(Some(region.as_bytes()), Utf8Detection::Allow)
}

/// The text of `bytes`, with every line ending in `\n` and without NULs.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _encoding) = detect(bytes);
    text.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n")
}

/// A copy of a file's `bytes` in which `new` takes the place of one `span` of the [`decode`]d text.
/// The new text gets the file's encoding and line ending, and every other byte stays as it is.
pub fn spliced(bytes: &[u8], span: Range<usize>, new: &str) -> anyhow::Result<Vec<u8>> {
    let (text, encoding) = detect(bytes);
    ensure!(!text.contains('\0'), "its encoding is not known");
    let encoded = encode(&new.replace('\n', commonest_line_ending(&text)), encoding)?;
    let start = offset_in_bytes(bytes, encoding, span.start);
    let end = offset_in_bytes(bytes, encoding, span.end);
    Ok([&bytes[..start], &encoded, &bytes[end..]].concat())
}

/// The line ending that most lines of `text` have.
fn commonest_line_ending(text: &str) -> &'static str {
    let pairs = text.matches("\r\n").count();
    let lone_returns = text.matches('\r').count() - pairs;
    let lone_feeds = text.matches('\n').count() - pairs;
    if lone_feeds >= pairs.max(lone_returns) {
        "\n"
    } else if pairs >= lone_returns {
        "\r\n"
    } else {
        "\r"
    }
}

/// The bytes of `text` in `encoding`, unless that lacks one of its characters.
fn encode(text: &str, encoding: &'static Encoding) -> anyhow::Result<Vec<u8>> {
    // The library reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _encoding, is_lossy) = encoding.encode(text);
    ensure!(!is_lossy, "its encoding, {}, lacks a character of this game", encoding.name());
    Ok(bytes.into_owned())
}

/// Finds the offset in a file's `bytes` that stands for `text_offset` in its [`decode`]d text.
///
/// Only the decoder knows how many bytes each character takes, so it is fed one byte at a time: O(n)
/// time and O(1) space.
fn offset_in_bytes(bytes: &[u8], encoding: &'static Encoding, text_offset: usize) -> usize {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut decoded = String::with_capacity(32);
    let mut previous = None;
    // How much has been read, in the text and in the bytes, up to the last whole character.
    let mut text_read = 0;
    let mut bytes_read = 0;
    for (index, &byte) in bytes.iter().enumerate() {
        decoded.clear();
        let _ = decoder.decode_to_string(&[byte], &mut decoded, false);
        for character in decoded.chars() {
            let is_leading_mark = previous.is_none() && character == BYTE_ORDER_MARK;
            let ends_line_pair = previous == Some('\r') && character == '\n';
            if !is_leading_mark && !ends_line_pair {
                text_read += character.len_utf8();
            }
            if text_read > text_offset {
                return bytes_read;
            }
            bytes_read = index + 1;
            previous = Some(character);
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_short_western_file_keeps_its_accents() {
        let text = decode(include_bytes!("../../tests/data/collections/western.pdn"));
        assert!(text.contains("[Black \"Hélène\"]\n[White \"Anaïs\"]"), "{text}");
    }

    #[test]
    fn the_users_region_settles_a_short_text() {
        for (locale, text, encoding) in [
            ("C", "Hélène\nAnaïs\n", WINDOWS_1252),
            ("en-GB", "Hélène\nAnaïs\n", WINDOWS_1252),
            ("es-419", "Muñoz\n", WINDOWS_1252),
            ("cs-CZ", "Dvořák\nČech\n", WINDOWS_1250),
            ("sr-Latn-BA", "Kovačević\n", WINDOWS_1250),
            ("en-US", "Чемпионат города\n", WINDOWS_1251),
        ] {
            let (bytes, ..) = encoding.encode(text);
            assert_eq!(guess_encoding(&bytes, &region_of(locale)), encoding, "{locale}");
        }
    }
}
