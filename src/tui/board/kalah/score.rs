//! The count of a pot, in large digits made of block characters.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::canvas::Canvas;

/// The rows that a large digit takes.
pub const ROWS: u16 = 3;

/// The rows of each digit from 0 to 9.
#[rustfmt::skip]
const DIGITS: [[&str; 10]; ROWS as usize] = [
    ["▄▄▄", "▄▄ ", "▄▄▄", "▄▄▄", "▄ ▄", "▄▄▄", "▄▄▄", "▄▄▄", "▄▄▄", "▄▄▄"],
    ["█ █", " █ ", "▄▄█", " ▄█", "█▄█", "█▄▄", "█▄▄", "  █", "█▄█", "█▄█"],
    ["█▄█", "▄█▄", "█▄▄", "▄▄█", "  █", "▄▄█", "█▄█", "  █", "█▄█", "▄▄█"],
];

/// Whether a count of `beans` can be written large in `area`.
pub fn fits(beans: u8, area: Rect, canvas: &Canvas) -> bool {
    let width = row_text(beans, 0).chars().count();
    !canvas.features.ascii && width <= area.width.into() && ROWS <= area.height
}

/// Writes a count of `beans` in large digits, at the top of `area`.
pub fn draw(beans: u8, area: Rect, style: Style, canvas: &mut Canvas) {
    let lines = (0..DIGITS.len()).map(|row| Span::styled(row_text(beans, row), style));
    canvas.lines(area, lines.map(|text| Line::from(text).centered()));
}

/// One `row` of the large digits of `number`.
fn row_text(number: u8, row: usize) -> String {
    let mut parts = Vec::new();
    for digit in number.to_string().bytes() {
        parts.push(DIGITS[row][usize::from(digit - b'0')]);
    }
    parts.join(" ")
}
