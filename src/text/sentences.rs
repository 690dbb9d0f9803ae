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
    if let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    sentence
}
