//! Fitting text, lists and boxes into the room that there is.

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;

/// A space at which a line is never broken.
const NO_BREAK: &str = "\u{a0}";

/// `text` broken into lines of at most `width` cells.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let width = usize::from(width.max(1));
    // A move such as B1-C2 must not be broken at its hyphen.
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// A `text` of the form `label: words`, broken into lines of at most `width` cells. If it needs more
/// than one, the label has a line to itself, and a number stays with the word after it.
pub fn labelled(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    if text.len() <= width.into() {
        return wrapped(text, width, style);
    }
    let mut joined = String::new();
    for word in text.replacen(": ", ":\n", 1).split(' ') {
        joined += word;
        joined += if word.ends_with(|c: char| c.is_ascii_digit()) { NO_BREAK } else { " " };
    }
    let lines = wrapped(joined.trim_end(), width, style);
    lines.iter().map(|line| Line::styled(line.to_string().replace(NO_BREAK, " "), style)).collect()
}

/// `line` as it is if its text fits in `width` cells. Otherwise it is ended with `ellipsis`, after as
/// many whole words as fit.
pub fn shortened<'l>(mut line: Line<'l>, width: u16, ellipsis: &'static str) -> Line<'l> {
    let width = usize::from(width);
    let text = line.to_string();
    if cells_of(text.trim_end()) <= width {
        return line;
    }
    let room = width.saturating_sub(cells_of(ellipsis));
    let mut bytes_left = words_that_fit(&text, room).len();
    for mut span in std::mem::take(&mut line.spans) {
        if span.content.len() >= bytes_left {
            span.content = format!("{}{ellipsis}", &span.content[..bytes_left]).into();
            line.push_span(span);
            break;
        }
        bytes_left -= span.content.len();
        line.push_span(span);
    }
    line
}

/// The whole words at the start of `text` that fit in `room` cells. If not even one does, as with a
/// long file name, it is as much of that word as fits.
fn words_that_fit(text: &str, room: usize) -> &str {
    let mut words = "";
    let mut cells = 0;
    for (byte, letter) in text.grapheme_indices(true) {
        if letter == " " {
            words = text[..byte].trim_end();
        }
        cells += cells_of(letter);
        if cells > room {
            return if words.is_empty() { &text[..byte] } else { words };
        }
    }
    text
}

/// How many cells of the screen `text` takes.
fn cells_of(text: &str) -> usize {
    Span::raw(text).width()
}

/// The index of the first of `count` items to show in `height` rows, so that the `selected` item is
/// as near the middle as it can be.
pub fn first_shown(selected: usize, count: usize, height: u16) -> usize {
    let height = usize::from(height);
    let when_centred = selected.saturating_sub(height / 2);
    let when_scrolled_to_end = count.saturating_sub(height);
    when_centred.min(when_scrolled_to_end)
}

/// An area of at most `size` in the middle of `area`.
pub fn centred(area: Rect, size: Size) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_stays_with_its_word() {
        let lines = labelled("Against easy: 0 won, 0 drawn, 0 lost.", 22, Style::new());
        let texts: Vec<String> = lines.iter().map(Line::to_string).collect();
        assert_eq!(texts, ["Against easy:", "0 won, 0 drawn,", "0 lost."]);
    }

    #[test]
    fn a_line_is_shortened_between_its_words() {
        let line = || Line::from(vec![Span::raw("▸ Play "), Span::raw("from here  ")]);
        let text = |width| shortened(line(), width, "…").to_string();
        assert_eq!(text(16), "▸ Play from here  ");
        assert_eq!(text(15), "▸ Play from…");
        assert_eq!(text(12), "▸ Play from…");
        assert_eq!(text(11), "▸ Play…");
        assert_eq!(shortened(line(), 13, "...").to_string(), "▸ Play...");
        assert_eq!(shortened("棋譜棋譜.pdn".into(), 6, "…").to_string(), "棋譜…");
    }
}
