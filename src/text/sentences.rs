//! Putting words together as sentences.

/// `items` as a list in a sentence, with a `conjunction` before the last: `a, b and c`.
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}

/// `text` as a sentence: a capital first and a full stop last.
pub fn sentence(text: &str) -> String {
    let mut sentence = format!("{text}.");
    // The name of a square, such as `c3`, keeps its case.
    let starts_with_square = text.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    if !starts_with_square && let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    sentence
}
