//! Making text fit to show: no control characters, ASCII on request, and counts in words.

use std::time::{Duration, SystemTime};

/// `text` with every character that could steer a terminal replaced by a visible mark.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let safe = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(safe).collect()
}

/// [`printable`], and cut to `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A path as it may be shown.
pub fn shown(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

/// `text` with a stand-in for every character beyond ASCII. Pictures keep their width.
pub fn ascii(text: &str) -> String {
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
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii() {
            plain.push(c);
        } else {
            plain +=
                STAND_INS.iter().find(|(fancy, _)| fancy.contains(c)).map_or("?", |(_, to)| to);
        }
    }
    plain
}

/// Whether `c` is a dash of any kind.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
}

/// A `time` in UTC, as `2026-12-25T09:30:00Z`.
pub fn timestamp(time: SystemTime) -> String {
    let last = SystemTime::UNIX_EPOCH + Duration::from_secs(200_000_000_000);
    humantime::format_rfc3339_seconds(time.clamp(SystemTime::UNIX_EPOCH, last)).to_string()
}

/// Reads a number of any type.
pub fn number<T: std::str::FromStr>(text: &str) -> anyhow::Result<T> {
    text.parse().map_err(|_| anyhow::anyhow!("\"{}\" is not a number in range", clipped(text, 32)))
}

/// Today's date in UTC, as a PDN tag has it.
pub fn today() -> String {
    timestamp(SystemTime::now())[..10].replace('-', ".")
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun: `1 ply`, `3 plies`, `2 beans`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match (count.try_into().unwrap_or(u64::MAX), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "ply") => format!("{} plies", grouped(count)),
        (count, "loss") => format!("{} losses", grouped(count)),
        (count, _) => format!("{} {noun}s", grouped(count)),
    }
}

/// `items` as a list in a sentence, with a `joint` before the last: `a, b and c`.
pub fn listed(items: &[String], joint: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {joint} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// `text` as a sentence: a capital first and a full stop last.
pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    format!("{}{rest}.", first.to_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_and_direction_characters_are_made_visible() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a\u{fffd}[2J\u{fffd}\u{fffd} b");
    }

    #[test]
    fn counts_read_naturally() {
        assert_eq!(counted(1, "ply"), "1 ply");
        assert_eq!(counted(1_002_003, "node"), "1,002,003 nodes");
        assert_eq!(ascii("≤ +3 é"), "<= +3 ?");
    }
}
