//! The ASCII that stands in for other characters.

/// Each entry is some characters, and what is printed for any one of them.
const STAND_INS: &[(&str, &str)] = &[
    ("≤", "<="),
    ("≥", ">="),
    ("∞", "inf"),
    ("√", "sqrt"),
    ("\u{a0}", " "),
    ("α", "a"),
    ("β", "b"),
    ("…", "..."),
    ("─━–—", "-"),
    ("═", "="),
    ("│┃║", "|"),
    ("╌", "."),
    ("╎", ":"),
    ("┏┗", "["),
    ("┓┛", "]"),
    ("╭╮╰╯├└┌┐┬┴╔╗╚╝┼", "+"),
    ("▸›→", ">"),
    ("‹←", "<"),
    ("▲△↑", "^"),
    ("▼▽↓", "v"),
    ("█▀▄", "#"),
    ("░", ":"),
    ("·", "."),
    ("●", "o"),
    ("★◆▾", "*"),
    ("♛", "K"),
    ("×✗", "x"),
];

/// `text` with a stand-in for every character beyond ASCII. A character that draws a box or a board
/// has a stand-in of one character, so pictures keep their width.
pub fn ascii(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii() {
            plain.push(c);
        } else {
            plain.push_str(stand_in(c));
        }
    }
    plain
}

/// The ASCII that is printed for `c`, or `?` if there is none.
///
/// The table is short, so it is scanned: O(n) time for its n characters, and O(1) space.
fn stand_in(c: char) -> &'static str {
    match STAND_INS.iter().find(|(originals, _)| originals.contains(c)) {
        Some((_, plain)) => plain,
        None => "?",
    }
}

/// Whether `c` is a dash of any kind, and so may be read as the ASCII one.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_with_no_stand_in_is_a_question_mark() {
        assert_eq!(ascii("≤ +3 é"), "<= +3 ?");
    }
}
