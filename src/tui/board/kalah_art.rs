//! The picture of one Kalah pit, with its beans and their count.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::{Highlight, INK, WOOD};
use crate::tui::canvas::Canvas;

const GRAIN: Style = Style::new().fg(Color::Indexed(94));
const HOLLOW: Style = Style::new().bg(Color::Indexed(236));
const BEAN_COLOURS: [u8; 5] = [229, 114, 216, 153, 222];

/// What one hole or pot shows. A highlight is a sign as well as a colour.
pub struct Bowl {
    pub beans: u8,
    pub(super) highlight: Option<Highlight>,
}

impl Bowl {
    /// Draws it in `area`, with its count on the top edge or the bottom one. One row has room for
    /// the count only.
    pub fn draw(&self, area: Rect, counts_on_top: bool, canvas: &mut Canvas) {
        let plain = (WOOD, if area.height == 1 { ["(", ")"] } else { [" "; 2] });
        let (colour, [left, right]) = self.highlight.map_or(plain, Highlight::look);
        canvas.fill(area, " ", Style::new().bg(colour));
        let padded = format!("{:>2}", self.beans);
        let count = match usize::from(area.width).saturating_sub(padded.len()) {
            _ if area.height > 1 => format!("{left}{}{right}", self.beans),
            2.. => format!("{left}{padded}{right}"),
            _ if self.highlight.is_some() => format!("{left}{padded}"),
            _ => padded,
        };
        if area.height > 1 {
            let has_cursor = self.highlight == Some(Highlight::Cursor);
            canvas.outline(area, if has_cursor { INK } else { GRAIN });
            let hollow = area.inner(Margin::new(1, 1));
            canvas.fill(hollow, " ", HOLLOW);
            heap(self.beans, hollow, canvas);
        }
        let y = if counts_on_top { area.y } else { area.bottom() - 1 };
        canvas.line(Rect { y, height: 1, ..area }, Line::from(Span::styled(count, INK)).centered());
    }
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
    let colours = BEAN_COLOURS.into_iter().cycle().take(beans.into());
    for ((x, y), colour) in places.into_iter().skip(skipped).zip(colours) {
        canvas.put(area.x + x, area.y + y, "●", Style::new().fg(Color::Indexed(colour)));
    }
}
