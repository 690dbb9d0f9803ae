//! What it takes for CheckerBoard, a widely used checkers program, to read what we write.
//!
//! CheckerBoard's reader is simpler than the standard, and is misled by some text that the standard
//! allows. Everything that is written to avoid that is still standard PDN.

use encoding_rs::{EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, UTF_8, WINDOWS_1252};

/// A tag that brings CheckerBoard back in step after a value with [an odd quote](has_odd_quote).
///
/// A reader that is in step sees a `]` in quotes. One that is out of step sees a closing quote and then
/// a `]` that ends the tag, and ignores the rest. Either way it is outside any tag afterwards.
pub const GUARD_TAG: (&str, &str) = ("PlyboardGuard", "]");

/// The bytes that CheckerBoard takes for quotes. The last two are curly quotes in Windows-1252, but in
/// other encodings they are parts of characters, such as Ó, Д and the long dashes in UTF-8.
const QUOTE_BYTES: [u8; 3] = [b'"', 0x93, 0x94];

/// Whether CheckerBoard may find an odd number of quotes in a tag's `value`. It would then take what
/// is inside quotes for what is outside, and find no end to this game or to those after it.
pub fn has_odd_quote(value: &str) -> bool {
    // A game may be added to a file in any encoding. These stand for all that have such bytes.
    let encodings = [UTF_8, WINDOWS_1252, IBM866, SHIFT_JIS, GBK, EUC_KR];
    encodings.into_iter().any(|encoding| count_quotes(value, encoding) % 2 == 1)
}

/// How many quotes CheckerBoard finds in `value` when that is written in `encoding`.
fn count_quotes(value: &str, encoding: &'static Encoding) -> usize {
    let (bytes, ..) = encoding.encode(value);
    bytes.iter().filter(|byte| QUOTE_BYTES.contains(byte)).count()
}

/// Whether CheckerBoard would take a part of `movetext` for a tag, and so skip the moves before it. It
/// does so wherever a `[`, two double quotes and a `]` come in that order, even in different comments.
pub fn has_false_tag(movetext: &str) -> bool {
    let Some((_, after_bracket)) = movetext.split_once('[') else { return false };
    let after_two_quotes = after_bracket.splitn(3, '"').nth(2);
    after_two_quotes.is_some_and(|rest| rest.contains(']'))
}

/// The `words` of a comment with single quotes for double ones, which cannot make a false tag.
pub fn without_double_quotes(words: &str) -> String {
    words.replace('"', "'")
}

/// The `words` of a comment inside a variation, with square brackets for round ones. CheckerBoard would
/// end the variation at a `)`, and the standard has no way to escape one.
pub fn without_closing_bracket(words: &str) -> String {
    if words.contains(')') { words.replace('(', "[").replace(')', "]") } else { words.into() }
}
