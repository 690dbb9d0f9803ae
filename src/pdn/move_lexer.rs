//! Finding where a move, a result, a sign or a set-up ends in PDN text.

use crate::text::is_dash;

/// More squares than any move has. Without this cap, a long chain of squares that turns out to be no
/// move would be read again from each of its links.
const MOST_SQUARES: usize = 20;

/// Whether `c` may join two squares of a move.
pub fn is_separator(c: char) -> bool {
    is_dash(c) || matches!(c, 'x' | 'X' | '×' | ':')
}

/// The number of digits that `text` starts with.
pub fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether `word` starts as a move does: with a digit, a separator or a square such as `c3`.
pub fn looks_like_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9' | b'-' | b'x', ..] | [_, b'0'..=b'9' | b'-', ..])
}

/// What follows the square, such as `11` or `c3`, that `text` starts with, if it starts with one.
fn after_square(text: &str) -> Option<&str> {
    if let [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] = text.as_bytes() {
        return Some(&text[2..]);
    }
    match leading_digits(text) {
        length @ (1 | 2) => Some(&text[length..]),
        _ => None,
    }
}

/// The length of the move that `text` starts with, if it starts with one.
pub fn move_length(text: &str) -> Option<usize> {
    let is_numeric = leading_digits(text) > 0;
    let mut rest = after_square(text)?;
    for squares_read in 1..=MOST_SQUARES {
        let after_separator = rest.trim_start_matches(' ').strip_prefix(is_separator);
        let after_next_square = match after_separator {
            Some(after) => after_square(after.trim_start()),
            None if is_numeric => None,
            // Squares with letters need no separator, as in `c3d4`.
            None => after_square(rest),
        };
        if let Some(after) = after_next_square {
            rest = after;
            continue;
        }
        // A number that is too long for a square makes the whole a date, say, or a damaged move.
        let runs_into_number = after_separator.is_some_and(|after| leading_digits(after) > 0);
        if runs_into_number || squares_read == 1 {
            return None;
        }
        return Some(text.len() - rest.len());
    }
    None
}

/// What follows the `1/2` or `½` that `text` starts with, if it starts with one.
fn after_half(text: &str) -> Option<&str> {
    text.strip_prefix("1/2").or(text.strip_prefix('½'))
}

/// The length of the result `1/2-1/2`, in any of its spellings, if `text` starts with that.
pub fn draw_length(text: &str) -> Option<usize> {
    let after_first = after_half(text)?.trim_start_matches(' ');
    let after_dash = after_first.strip_prefix(is_dash)?.trim_start_matches(' ');
    let rest = after_half(after_dash)?;
    Some(text.len() - rest.len())
}

/// Whether `c` is found in signs such as `+=`. The range holds Unicode's arrows, mathematical signs
/// and shapes.
fn is_symbol(c: char) -> bool {
    "+=/~±<>#‼⁇⁈⁉".contains(c) || ('←'..='\u{2bff}').contains(&c)
}

/// The length of the sign, such as `+-` or `∞`, that `text` starts with, if it starts with one.
/// Dashes alone are no sign, since they may be what is left of a damaged move.
pub fn sign_length(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches(|c| is_symbol(c) || is_dash(c));
    let sign = &text[..text.len() - rest.len()];
    let starts_a_word = rest.starts_with(char::is_alphanumeric);
    if sign.contains(is_symbol) && !starts_a_word { Some(sign.len()) } else { None }
}

/// If `text` starts with a set-up, which is `/FEN "..."/`: its position, and what follows it.
pub fn split_set_up(text: &str) -> Option<(&str, &str)> {
    let after_name = text.strip_prefix('/')?.trim_start().strip_prefix("FEN")?;
    let inside = after_name.trim_start().strip_prefix('"')?;
    let (fen, after_fen) = inside.split_at(inside.find(['"', '\n'])?);
    let rest = after_fen.strip_prefix('"')?.trim_start().strip_prefix('/')?;
    Some((fen, rest))
}
