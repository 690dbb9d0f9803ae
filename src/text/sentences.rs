//! Putting words together as sentences.

/// `items` as a list in a sentence, with a `joint` before the last: `a, b and c`.
pub fn listed(items: &[String], joint: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {joint} {last}", earlier.join(", ")),
    }
}

/// `text` as a sentence: a capital first and a full stop last.
pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    format!("{}{rest}.", first.to_uppercase())
}
