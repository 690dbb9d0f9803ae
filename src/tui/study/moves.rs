//! The move list, with its variations set in.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Page;
use super::actions::Click;
use crate::game::annotation::Marks;
use crate::game::study::sheet::{Item, sheet};
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::screen::Shown;
use crate::tui::theme::{ACCENT, BAD, MUTED, PLAIN, SELECTED};

/// The deepest variation that is set in further than the one around it.
const DEEPEST: usize = 4;

impl<G: Shown> Page<'_, G> {
    /// One move: its number, itself with its marks, and a sign if it has a comment.
    fn cell(&self, item: &Item, canvas: &Canvas) -> Line<'static> {
        let record = &self.session.record;
        let (written, is_mistake) =
            (record.annotation(item.node), self.study.mistake(item.node).is_some());
        let marks = match written.marks[..] {
            [] if is_mistake => "?".into(),
            _ => Marks(&written.marks).to_string(),
        };
        let style = match item.depth {
            _ if item.node == self.study.node() => SELECTED,
            _ if is_mistake => BAD,
            0 => PLAIN,
            _ => PLAIN.italic(),
        };
        let sign = written.texts().next().map_or(String::new(), |_| canvas.allowed("…"));
        Line::from(vec![
            Span::styled(item.prefix(record), MUTED),
            Span::styled(item.text(record) + &marks, style),
            Span::styled(sign, ACCENT),
        ])
    }

    /// Draws the rows of the list around the current move, with each move clickable.
    pub(super) fn draw_moves(&self, area: Rect, canvas: &mut Canvas) {
        let (items, width) = (sheet(&self.session.record), usize::from(area.width));
        if items.is_empty() {
            return canvas.paragraph(area, "None yet. Move either side.", MUTED);
        }
        // The depth of each row, and its moves with their indices and columns.
        let mut rows: Vec<(usize, Vec<_>)> = Vec::new();
        let (mut column, mut current) = (0, 0);
        for (index, item) in items.iter().enumerate() {
            let (cell, depth) = (self.cell(item, canvas), item.depth.min(DEEPEST).min(width / 8));
            // A wider gap before a number keeps it apart from moves that are numbers too.
            column += usize::from(!item.prefix(&self.session.record).is_empty());
            if item.starts_paragraph || column + cell.width() > width {
                rows.push((depth, Vec::new()));
                column = 2 * depth;
            }
            let (start, row) = (column, rows.len() - 1);
            column += cell.width() + 1;
            current = if item.node == self.study.node() { row } else { current };
            rows[row].1.push((index, start, cell));
        }
        let first = first_shown(current, rows.len(), area.height);
        for (row, (depth, cells)) in area.rows().zip(rows.into_iter().skip(first)) {
            let is_head = cells
                .first()
                .is_some_and(|&(at, ..)| self.session.record.is_variation(items[at].node));
            let rails = "│ ".repeat(depth.saturating_sub(is_head.into()))
                + if is_head { "├ " } else { "" };
            canvas.line(row, Span::styled(rails, MUTED));
            for (index, column, cell) in cells {
                let place =
                    Rect::new(row.x + column as u16, row.y, cell.width().min(width) as u16, 1);
                canvas.line(place.intersection(row), cell);
                canvas.target(place.intersection(row), Click::Move(index).input());
            }
        }
    }
}
