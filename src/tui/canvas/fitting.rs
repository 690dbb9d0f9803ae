//! Fitting text, lists and boxes into the room that there is.

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use textwrap::{Options, WordSplitter};

/// `text` broken into lines of at most `width` cells.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let width = usize::from(width.max(1));
    // A move such as B1-C2 must not be broken at its hyphen.
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// A `text` of the form `label: words`, broken into lines of at most `width` cells. If it needs more
/// than one, the label has a line to itself.
pub fn labelled(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    if text.len() <= width.into() {
        return wrapped(text, width, style);
    }
    wrapped(&text.replacen(": ", ":\n", 1), width, style)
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
