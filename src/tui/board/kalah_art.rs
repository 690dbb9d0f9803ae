//! The picture of one Kalah pit, with its beans and their count.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::tui::canvas::Canvas;
use crate::tui::theme::STRONG;

/// Why a pit stands out. Each has a sign as well as a colour.
#[derive(Clone, Copy)]
pub enum Mark {
    Cursor,
    /// The last bean lands here.
    Landing,
    Suggested,
    Blunder,
    Last,
}

/// What one hole or pot shows.
pub struct Bowl {
    pub beans: u8,
    pub mark: Option<Mark>,
}

const WOOD: u8 = 137;
const GRAIN: Color = Color::Indexed(94);
const HOLLOW: Color = Color::Indexed(236);
const BEAN_COLOURS: [u8; 5] = [229, 114, 216, 153, 222];

/// Paints the wood that the pits are cut into.
pub fn plank(area: Rect, canvas: &mut Canvas) {
    canvas.fill(area, " ", Style::new().bg(Color::Indexed(WOOD)));
}

/// Draws `bowl` in `area`, with its count on the top edge or the bottom one. One row has room for the count only.
pub fn draw(bowl: &Bowl, area: Rect, counts_on_top: bool, canvas: &mut Canvas) {
    let (left, right, colour) = match bowl.mark {
        Some(Mark::Cursor) => ("[", "]", 221),
        Some(Mark::Landing) => ("★", "★", 110),
        Some(Mark::Suggested) => ("◆", "◆", 140),
        Some(Mark::Blunder) => ("?", "?", 174),
        Some(Mark::Last) => ("·", "·", 143),
        None if area.height == 1 => ("(", ")", WOOD),
        None => (" ", " ", WOOD),
    };
    canvas.fill(area, " ", Style::new().bg(Color::Indexed(colour)));
    let ink = STRONG.fg(Color::Indexed(16));
    let span = |text: &str| Span::styled(text.to_owned(), ink);
    if area.height == 1 {
        let text = format!("{:>2}", bowl.beans);
        let room = usize::from(area.width).saturating_sub(text.len());
        let (left, right) = (
            if room > 1 || bowl.mark.is_some() { left } else { "" },
            if room > 1 { right } else { "" },
        );
        return canvas.line(area, Line::from(Vec::from([left, &text, right].map(span))).centered());
    }
    canvas.outline(
        area,
        if matches!(bowl.mark, Some(Mark::Cursor)) { ink } else { Style::new().fg(GRAIN) },
    );
    let edge =
        Rect { y: if counts_on_top { area.y } else { area.bottom() - 1 }, height: 1, ..area };
    canvas.line(
        edge,
        Line::from(Vec::from([left, &bowl.beans.to_string(), right].map(span))).centered(),
    );
    let hollow = area.inner(Margin::new(1, 1));
    canvas.fill(hollow, " ", Style::new().bg(HOLLOW));
    heap(bowl.beans, hollow, canvas);
}

/// Draws as many of the beans as fit, spaced out if there is room.
///
/// Sorting the c places by their distance from the middle makes a round heap: O(c log c) time
/// and O(c) space.
fn heap(beans: u8, area: Rect, canvas: &mut Canvas) {
    let is_spaced = |x: u16, y: u16| (x + y + area.width / 2 + area.height / 2).is_multiple_of(2);
    let mut places: Vec<_> =
        (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))).collect();
    places.sort_by_key(|&(x, y)| {
        let (across, down) = ((2 * x + 1).abs_diff(area.width), (2 * y + 1).abs_diff(area.height));
        (!is_spaced(x, y), across * across + 2 * down * down)
    });
    // Like the spots on a die, a small even heap leaves the middle free.
    let skipped = usize::from(matches!(beans, 2 | 4 | 6) && places.len() > 6);
    for ((x, y), colour) in
        places.into_iter().skip(skipped).zip(BEAN_COLOURS.into_iter().cycle()).take(beans.into())
    {
        canvas.put(area.x + x, area.y + y, "●", Style::new().fg(Color::Indexed(colour)));
    }
}
