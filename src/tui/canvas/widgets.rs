//! The parts that many views have: a title row, a panel, a list and a message.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::Canvas;
use super::fitting::first_shown;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED, PLAIN, SELECTED, STRONG};

/// What a title row starts with, if there is room.
const PROGRAM_NAME: &str = "plyboard  ";

impl Canvas<'_> {
    /// Writes a title row: the program's name, then `subject`, and `status` at the far end. A narrow
    /// row loses the name first, and then the end of the subject.
    pub fn title(&mut self, area: Rect, subject: &str, status: &str) {
        let subject = Span::styled(subject, STRONG);
        let status = Line::from(status).right_aligned();
        let room = usize::from(area.width).saturating_sub(status.width() + 1);
        let has_name = PROGRAM_NAME.len() + subject.width() <= room;

        let name = Span::styled(if has_name { PROGRAM_NAME } else { "" }, ACCENT);
        let left = Rect { width: room as u16, ..area };
        self.line(left, vec![name, subject]);
        self.line(area, status);
    }

    /// Draws an empty box with a `title`, and returns the room inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.clear(area);
        self.outline(area, MUTED);
        let title = Span::styled(format!(" {title} "), STRONG.fg(Color::Reset));
        self.line(area.inner(Margin::new(1, 0)), title);
        area.inner(Margin::new(2, 1))
    }

    /// Writes as many of `count` items as fit in `area`, around the `selected` one. Each can be
    /// clicked. `line` gives an item's text from its index and the style to write it in.
    pub fn list<'l>(
        &mut self,
        area: Rect,
        (selected, count): (usize, usize),
        line: impl Fn(usize, Style) -> Line<'l>,
    ) {
        let first = first_shown(selected, count, area.height);
        for (row, index) in area.rows().zip(first..count) {
            let style = if index == selected { SELECTED } else { PLAIN };
            self.line(row, line(index, style));
            self.target(row, Input::Item(index));
        }
    }

    /// Writes `lines` in `area`. If they need more rows, they cover as many as `overflow` above it.
    pub fn lines_growing_up(&mut self, area: Rect, overflow: u16, lines: Vec<Line>) {
        let rows_lacking = lines.len().saturating_sub(area.height.into());
        let rows_above = overflow.min(area.y);
        let extra = rows_lacking.min(rows_above.into()) as u16;
        let grown = Rect { y: area.y - extra, height: area.height + extra, ..area };
        self.clear(grown);
        self.lines(grown, lines);
    }
}
