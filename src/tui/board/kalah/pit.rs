//! The picture of one Kalah pit, at any size. A highlight is a sign as well as a colour.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::contents::Contents;
use crate::preferences::theme::Paint;
use crate::tui::board::highlight::Highlight;
use crate::tui::board::{INK, WOOD};
use crate::tui::canvas::Canvas;
use crate::tui::style::painted;

const RIM: Style = Style::new().fg(painted(Paint::Rim));
const HOLLOW: Style = Style::new().bg(painted(Paint::Hollow));
/// The beans of a pit take these colours in turn.
const BEAN_PAINTS: [Paint; 5] =
    [Paint::Bean1, Paint::Bean2, Paint::Bean3, Paint::Bean4, Paint::Bean5];

/// The edge of a pit on which its count of beans is written.
#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Bottom,
}

/// Draws a pit with these `contents` in `area`. An area of one row has room only for the count.
pub fn draw(contents: Contents, area: Rect, count_edge: Edge, canvas: &mut Canvas) {
    let colour = contents.highlight.map_or(WOOD, Highlight::colour);
    canvas.fill(area, " ", Style::new().bg(colour));
    if area.height <= 1 {
        draw_count(&compact_count(contents, area.width), area, canvas);
        return;
    }

    let has_cursor = contents.highlight == Some(Highlight::Cursor);
    canvas.outline(area, if has_cursor { INK } else { RIM });
    let hollow = area.inner(Margin::new(1, 1));
    canvas.fill(hollow, " ", HOLLOW);
    draw_beans(contents.beans, hollow, canvas);

    let y = match count_edge {
        Edge::Top => area.y,
        Edge::Bottom => area.bottom() - 1,
    };
    draw_count(&full_count(contents), Rect { y, height: 1, ..area }, canvas);
}

/// Writes the text of a pit's `count` in the middle of `row`.
fn draw_count(count: &str, row: Rect, canvas: &mut Canvas) {
    canvas.line(row, Line::from(Span::styled(count, INK)).centered());
}

/// The count of a pit that has a rim, between the signs of any highlight.
fn full_count(contents: Contents) -> String {
    let beans = contents.beans;
    match contents.highlight {
        Some(highlight) => format!("{}{beans}{}", highlight.sign(), highlight.closing_sign()),
        None => format!(" {beans} "),
    }
}

/// The count of a pit of one row, with as many of its signs or brackets as fit in `width`.
fn compact_count(contents: Contents, width: u16) -> String {
    let beans = format!("{:>2}", contents.beans);
    let has_room_for_both = beans.len() + 2 <= width.into();
    match contents.highlight {
        Some(highlight) if has_room_for_both => {
            format!("{}{beans}{}", highlight.sign(), highlight.closing_sign())
        }
        Some(highlight) => format!("{}{beans}", highlight.sign()),
        None if has_room_for_both => format!("({beans})"),
        None => beans,
    }
}

/// Draws a heap of `beans` in `hollow`, or as many of them as fit.
fn draw_beans(beans: u8, hollow: Rect, canvas: &mut Canvas) {
    let mut cells = cells_in_filling_order(hollow);
    // Like the spots on a die, a small even heap leaves the middle free.
    if matches!(beans, 2 | 4 | 6) && cells.len() > 6 {
        cells.remove(0);
    }
    cells.truncate(beans.into());
    for (index, cell) in cells.into_iter().enumerate() {
        let paint = BEAN_PAINTS[index % BEAN_PAINTS.len()];
        canvas.put(cell.x, cell.y, "●", Style::new().fg(painted(paint)));
    }
}

/// The cells of `hollow`, in the order in which beans fill them. Every other cell comes first, so
/// that beans do not touch until they have to.
///
/// Sorting by distance from the middle makes the heap round: O(c log c) time and O(c) space for c
/// cells.
fn cells_in_filling_order(hollow: Rect) -> Vec<Position> {
    let mut cells: Vec<Position> = hollow.positions().collect();
    cells.sort_by_key(|cell| {
        let x = cell.x - hollow.x;
        let y = cell.y - hollow.y;
        // As on a chessboard, this is 0 for the colour of the middle cell and 1 for the other.
        let colour = (x + y + hollow.width / 2 + hollow.height / 2) % 2;
        // These are doubled, so that they are whole even when the middle is between two cells.
        let across = (2 * x + 1).abs_diff(hollow.width);
        let down = (2 * y + 1).abs_diff(hollow.height);
        // A cell is taller than it is wide, so a step down counts for more.
        let distance = across * across + 2 * down * down;
        (colour, distance)
    });
    cells
}
