//! The picture of one Kalah pit, at any size. A highlight is a sign as well as a colour.

use plyboard::Side;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::contents::Contents;
use super::heap::{self, Bean, HOLLOW};
use super::score;
use crate::preferences::theme::Paint;
use crate::tui::board::highlight::Highlight;
use crate::tui::board::{INK, WOOD};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::style::{STRONG, painted};

const RIM: Style = Style::new().fg(painted(Paint::Rim));
/// What lies between the edge of a pit and its hollow.
const RIM_WIDTH: Margin = Margin::new(1, 1);

/// The edge of a hole on which its count of beans is written.
#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Bottom,
}

/// Draws a hole with these `contents` in `area`. An area of one row has room only for the count.
pub fn draw_hole(contents: Contents, area: Rect, count_edge: Edge, canvas: &mut Canvas) {
    if area.height <= 1 {
        draw_ground(contents, area, canvas);
        draw_centred(&compact_count(contents, area.width), area, INK, canvas);
        return;
    }
    let hollow = draw_empty_pit(contents, area, canvas);
    let bean = Bean::for_hole(contents.beans, hollow.as_size(), canvas);
    heap::draw(contents.beans, bean, hollow, canvas);

    let y = match count_edge {
        Edge::Top => area.y,
        Edge::Bottom => area.bottom() - 1,
    };
    draw_centred(&full_count(contents), Rect { y, height: 1, ..area }, INK, canvas);
}

/// Draws the pot of `side` in `area`: its count, which is the score, above beans as large as those
/// of a `hole`.
pub fn draw_pot(contents: Contents, side: Side, area: Rect, hole: Rect, canvas: &mut Canvas) {
    let hollow = draw_empty_pit(contents, area, canvas);
    if let Some(highlight) = contents.highlight {
        let signs = format!("{} {}", highlight.sign(), highlight.closing_sign());
        draw_centred(&signs, area, INK, canvas);
    }
    let score_rows = if score::fits(contents.beans, hollow, canvas) {
        score::draw(contents.beans, hollow, score_style(side), canvas);
        score::ROWS
    } else {
        draw_centred(&contents.beans.to_string(), hollow, score_style(side), canvas);
        1
    };
    let below = Rect { y: hollow.y + score_rows, height: hollow.height - score_rows, ..hollow };
    let bean = Bean::for_hole(0, hole.inner(RIM_WIDTH).as_size(), canvas);
    heap::draw(contents.beans, bean, below, canvas);
}

/// Draws the pot of `side` in the `area` of a compact picture, which has room only for its count.
pub fn draw_compact_pot(contents: Contents, side: Side, area: Rect, canvas: &mut Canvas) {
    let middle_row = centred(area, Size::new(area.width, 1));
    let count = compact_count(contents, area.width);
    if contents.highlight.is_some() {
        draw_ground(contents, area, canvas);
        draw_centred(&count, middle_row, INK, canvas);
    } else {
        canvas.fill(area, " ", Style::new().bg(HOLLOW));
        draw_centred(&count, middle_row, score_style(side), canvas);
    }
}

/// The style of the score of `side`.
fn score_style(side: Side) -> Style {
    let paint = if side == Side::First { Paint::SouthScore } else { Paint::NorthScore };
    STRONG.fg(painted(paint))
}

/// Fills `area` with the colour of any highlight of these `contents`, or else that of the plank.
fn draw_ground(contents: Contents, area: Rect, canvas: &mut Canvas) {
    let colour = contents.highlight.map_or(WOOD, Highlight::colour);
    canvas.fill(area, " ", Style::new().bg(colour));
}

/// Draws the rim and the hollow of a pit in `area`, and returns the area of the hollow.
fn draw_empty_pit(contents: Contents, area: Rect, canvas: &mut Canvas) -> Rect {
    draw_ground(contents, area, canvas);
    let has_cursor = contents.highlight == Some(Highlight::Cursor);
    canvas.outline(area, if has_cursor { INK } else { RIM });
    let hollow = area.inner(RIM_WIDTH);
    canvas.fill(hollow, " ", Style::new().bg(HOLLOW));
    hollow
}

/// Writes `text` in the middle of the top row of `area`.
fn draw_centred(text: &str, area: Rect, style: Style, canvas: &mut Canvas) {
    canvas.strip(area, Line::from(Span::styled(text, style)).centered());
}

/// The count of a hole that has a rim, between the signs of any highlight.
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
