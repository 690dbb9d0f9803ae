//! Finding the extent and the value of a PDN tag, such as `[Event "Glasgow"]`.

/// The name after the `[` that `text` starts with, and what follows it.
fn named(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let length =
        inside.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    (length > 0).then(|| inside.split_at(length))
}

/// If `text` starts like a tag: its name, and what follows the opening quote.
pub fn opening(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = named(text)?;
    Some((name, rest.trim_start().strip_prefix('"')?))
}

/// Like [`opening`], for a well-known tag that lacks its quotes. Other text in brackets is prose.
pub fn bare_opening(text: &str) -> Option<(&str, &str)> {
    const KNOWN: [&str; 10] =
        ["Event", "Site", "Date", "Round", "Black", "White", "Result", "SetUp", "FEN", "GameType"];
    named(text).filter(|(name, _)| {
        name.starts_with("Plyboard") || KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

/// Like [`closing`], for a tag that lacks its quotes or has curly ones.
pub fn bare_closing(text: &str) -> Option<(&str, &str)> {
    let (value, rest) = text.split_at(text.find([']', '\n'])?);
    Some((value.trim().trim_matches(['\'', '"', '“', '”']), rest.strip_prefix(']')?))
}

/// Splits what follows an opening quote into the raw value and what follows the tag.
///
/// Files have bare quotes inside values, and values such as `C:\games\` whose last backslash is
/// no escape. So the value ends at the first unescaped quote before a `]`, or failing that at an
/// escaped one. One scan that stops at the next tag or line: O(n) time and O(1) space.
pub fn closing(text: &str) -> Option<(&str, &str)> {
    let mut fallback = None;
    let mut escaped = false;
    for (index, byte) in text.bytes().enumerate() {
        if byte == b'\n'
            || (byte == b'['
                && opening(&text[index..]).is_some_and(|(_, after)| !after.starts_with(']')))
        {
            break;
        }
        if byte == b'"'
            && let Some(after) = text[index + 1..].trim_start_matches([' ', '\t']).strip_prefix(']')
        {
            if !escaped {
                return Some((&text[..index], after));
            }
            fallback = Some((&text[..index], after));
        }
        escaped = byte == b'\\' && !escaped;
    }
    fallback
}

/// A raw value with `\"` and `\\` unescaped. Any other backslash stands for itself.
pub fn unescaped(raw: &str) -> String {
    let pieces: Vec<_> = raw.split("\\\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}
