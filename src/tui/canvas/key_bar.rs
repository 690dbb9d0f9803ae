//! The key bar: a row of hints such as `esc close`, each of which can be clicked.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::Canvas;
use crate::tui::input::Input;
use crate::tui::keys::KeyHint;
use crate::tui::style::{ACCENT, PLAIN};

/// The blank columns between two hints.
const GAP: u16 = 2;
/// How many hints at the end of a bar are never left out. As a rule they are the help and the way out.
const ALWAYS_SHOWN: usize = 2;

impl Canvas<'_> {
    /// Writes a key bar in the top row of `area`. Hints that do not fit are left out, the later ones
    /// first, but the last two always stay.
    pub fn key_bar(&mut self, area: Rect, hints: &[KeyHint]) {
        let mut shown = hints.to_vec();
        while shown.len() > ALWAYS_SHOWN && bar_width(&shown) > area.width {
            shown.remove(shown.len() - ALWAYS_SHOWN - 1);
        }
        let mut x = area.x;
        for hint in &shown {
            let place = Rect::new(x, area.y, hint_width(hint), 1).intersection(area);
            let name = Span::styled(&hint.name, ACCENT);
            let label = Span::styled(format!(" {}", hint.label), PLAIN);
            self.line(place, vec![name, label]);
            self.target(place, Input::Key(hint.key));
            x += hint_width(hint) + GAP;
        }
    }

    /// Writes a key bar in `area`. If that has a second row, hints that do not fit the first go there.
    pub fn keys_on_two_rows(&mut self, area: Rect, hints: &[KeyHint]) {
        let mut in_first_row = hints.len();
        if area.height >= 2 {
            while bar_width(&hints[..in_first_row]) > area.width {
                in_first_row -= 1;
            }
        }
        let (first_row, second_row) = hints.split_at(in_first_row);
        for (row, hints) in area.rows().zip([first_row, second_row]) {
            self.key_bar(row, hints);
        }
    }

    /// Writes a key bar into the bottom edge of the panel in `area`.
    pub fn edge_keys(&mut self, area: Rect, hints: &[KeyHint]) {
        let between_corners = area.width.saturating_sub(2);
        // The edge is blanked for one more column on either side of the bar.
        let width = (bar_width(hints) + 2).min(between_corners);
        let opening = Rect::new(area.x + 1, area.bottom().saturating_sub(1), width, 1);
        self.clear(opening);
        self.key_bar(opening.inner(Margin::new(1, 0)), hints);
    }
}

/// The columns that `hint` takes: its name, a space and its label.
fn hint_width(hint: &KeyHint) -> u16 {
    (hint.name.chars().count() + 1 + hint.label.chars().count()) as u16
}

/// The columns that `hints` take in one row, with the gaps between them.
fn bar_width(hints: &[KeyHint]) -> u16 {
    let with_last_gap: u16 = hints.iter().map(|hint| hint_width(hint) + GAP).sum();
    with_last_gap.saturating_sub(GAP)
}
