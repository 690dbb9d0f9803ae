//! Finding the extent and the value of a PDN tag, such as `[Event "Glasgow"]`.

/// Whether `c` is found in the names of tags, which is more than the standard allows.
fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-./#&+'".contains(c)
}

/// If `text` starts like a tag: its name, and what follows the opening quote.
///
/// A name of several words may be prose, so it needs a capital, and a value that ends the tag.
pub fn opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let (name, rest) = inside.split_at(inside.find(|c| !is_in_name(c) && !" \t".contains(c))?);
    let (name, value) =
        (name.trim(), rest.trim_start_matches([':', '=']).trim_start().strip_prefix('"')?);
    let is_closed = || value.split_once('"').is_some_and(|(_, after)| after.starts_with(']'));
    let is_name =
        !name.contains([' ', '\t']) || (name.starts_with(char::is_uppercase) && is_closed());
    (is_name && !name.is_empty()).then_some((name, value))
}

/// If `text` starts like a tag: its name, and if it is closed its raw value and what follows it.
///
/// A well-known tag may lack its quotes or have curly ones. Other text in brackets is prose.
pub fn tag(text: &str) -> Option<(&str, Option<(&str, &str)>)> {
    const KNOWN: [&str; 10] =
        ["Event", "Site", "Date", "Round", "Black", "White", "Result", "SetUp", "FEN", "GameType"];
    if let Some((name, inside)) = opening(text) {
        return Some((name, closing(inside)));
    }
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let rest = inside.trim_start_matches(is_in_name);
    let name = &inside[..inside.len() - rest.len()];
    if !name.starts_with("Plyboard") && !KNOWN.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        return None;
    }
    let (value, after) = rest.split_at(rest.find([']', '\n']).unwrap_or(rest.len()));
    let value = value.trim().trim_matches(['\'', '"', '“', '”']);
    Some((name, after.strip_prefix(']').map(|after| (value, after))))
}

/// `name` as the standard allows it: a capital, and then ASCII letters, digits and `_`.
pub fn standard_name(name: &str) -> String {
    let name = deunicode::deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match name.split_at_checked(1) {
        Some((first, rest)) if name.starts_with(char::is_alphabetic) => first.to_uppercase() + rest,
        _ => format!("X{name}"),
    }
}

/// Splits what follows an opening quote into the raw value and what follows the tag.
///
/// Files have bare quotes inside values, and values such as `C:\games\` whose last backslash is
/// no escape. So the value ends at the first unescaped quote before a `]`, or failing that at an
/// escaped one. One scan that stops at the next tag or line: O(n) time and O(1) space.
fn closing(text: &str) -> Option<(&str, &str)> {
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
