//! Finding the name, the value and the end of a PDN tag, such as `[Event "Glasgow"]`.

/// The tags that are recognised even if their quotes are missing or curly.
const WELL_KNOWN: [&str; 10] =
    ["Event", "Site", "Date", "Round", "Black", "White", "Result", "SetUp", "FEN", "GameType"];

/// The characters that may stand between the parts of a tag.
const SPACES: [char; 2] = [' ', '\t'];

/// The value of a tag with any escapes still in it, and the text that follows the tag.
type ValueAndRest<'a> = (&'a str, &'a str);

/// Whether `c` is found in the names of tags. Files use more characters than the standard allows.
fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-./#&+'".contains(c)
}

/// If `text` starts as a tag does: the tag's name, and the text after its opening quote.
pub fn split_opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let name_end = inside.find(|c| !is_in_name(c) && !SPACES.contains(&c))?;
    let name = inside[..name_end].trim();
    let after_name = inside[name_end..].trim_start_matches([':', '=']).trim_start();
    let after_quote = after_name.strip_prefix('"')?;
    if name.is_empty() {
        return None;
    }
    // A name of several words may be prose, so it needs a capital, and a value that ends the tag.
    if name.contains(SPACES) {
        let (_value, after_value) = after_quote.split_once('"')?;
        if !name.starts_with(char::is_uppercase) || !after_value.starts_with(']') {
            return None;
        }
    }
    Some((name, after_quote))
}

/// If `text` starts as a tag does: the tag's name, and then its value and what follows, unless the tag
/// is never closed. Other text in square brackets is prose.
pub fn split_tag(text: &str) -> Option<(&str, Option<ValueAndRest<'_>>)> {
    match split_opening(text) {
        Some((name, after_quote)) => Some((name, split_value(after_quote))),
        None => split_unquoted_tag(text),
    }
}

/// Splits `text` as [`split_tag`] does, if it starts with a well-known tag that lacks the usual quotes,
/// such as `[Round 1]`.
fn split_unquoted_tag(text: &str) -> Option<(&str, Option<ValueAndRest<'_>>)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(SPACES);
    let after_name = inside.trim_start_matches(is_in_name);
    let name = &inside[..inside.len() - after_name.len()];
    let is_well_known = WELL_KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name));
    if !is_well_known && !name.starts_with("Plyboard") {
        return None;
    }
    let value_end = after_name.find([']', '\n']).unwrap_or(after_name.len());
    let value = after_name[..value_end].trim().trim_matches(['\'', '"', '“', '”']);
    let rest = after_name[value_end..].strip_prefix(']');
    Some((name, rest.map(|rest| (value, rest))))
}

/// Splits the `text` after a tag's opening quote into the value and what follows the tag.
///
/// Files have bare quotes inside values, and values such as `C:\games\` whose last backslash is no
/// escape. So this searches for the first unescaped quote before a `]`, and failing that takes the last
/// escaped one. It is one scan that stops at the next tag or line: O(n) time and O(1) space.
fn split_value(text: &str) -> Option<ValueAndRest<'_>> {
    let mut at_escaped_quote = None;
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate() {
        if byte == b'\n' || (byte == b'[' && starts_another_tag(&text[index..])) {
            break;
        }
        if byte == b'"'
            && let Some(rest) = text[index + 1..].trim_start_matches(SPACES).strip_prefix(']')
        {
            if !is_escaped {
                return Some((&text[..index], rest));
            }
            at_escaped_quote = Some((&text[..index], rest));
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    at_escaped_quote
}

/// Whether `text`, which is found inside a tag's value, starts another tag. In `[Event "a [b"]` it does
/// not, since the quote after `[b` closes the value.
fn starts_another_tag(text: &str) -> bool {
    split_opening(text).is_some_and(|(_name, after_quote)| !after_quote.starts_with(']'))
}

/// Rewrites a tag's `name` as the standard allows it: a capital, and then ASCII letters, digits and `_`.
pub fn standard_name(name: &str) -> String {
    let name = deunicode::deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(char::is_alphabetic) {
        name[..1].to_uppercase() + &name[1..]
    } else {
        format!("X{name}")
    }
}

/// A tag's `raw` value with `\"` and `\\` unescaped. Any other backslash stands for itself.
pub fn unescaped(raw: &str) -> String {
    let pieces: Vec<String> = raw.split(r"\\").map(|piece| piece.replace(r#"\""#, "\"")).collect();
    pieces.join(r"\")
}
