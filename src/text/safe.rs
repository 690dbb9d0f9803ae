//! Making text from a file or a bot safe to print: it must not be able to steer the terminal.

use std::path::Path;

/// `text` with every character that could steer a terminal replaced by a visible mark.
pub fn printable(text: &str) -> String {
    text.chars().map(harmless).collect()
}

/// The first `most` characters of `text`, made [`printable`], with `...` if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The name of `path`, made [`printable`].
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The character that is printed for `c`: itself, unless it could steer a terminal.
fn harmless(c: char) -> char {
    if c == '\t' {
        ' '
    } else if c.is_control() || rearranges_text(c) {
        char::REPLACEMENT_CHARACTER
    } else {
        c
    }
}

/// Whether `c` is one of Unicode's marks that break a line or change the direction of writing.
fn rearranges_text(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with spaces after it, up to this `width` in columns. Some characters are two columns wide.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(textwrap::core::display_width(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_and_direction_characters_are_made_visible() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a\u{fffd}[2J\u{fffd}\u{fffd} b");
    }
}
