//! Drawing the row of suggestions below the prompt.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::suggestion::Suggestion;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED, SELECTED};

/// The blank columns before the first suggestion, which put it under the prompt's text.
const INDENT: u16 = 2;
/// The blank columns after each suggestion.
const GAP: u16 = 3;
/// The most columns that one suggestion takes.
const WIDEST: usize = 200;

/// Draws the `suggestions` along `row`, each clickable, from as early as leaves the `highlighted` one
/// in sight. Each has its help if there is room for all of that, and otherwise only the highlighted one.
pub fn draw(
    suggestions: &[Suggestion],
    highlighted: Option<usize>,
    row: Rect,
    canvas: &mut Canvas,
) {
    let mut items = labels(suggestions, highlighted, true);
    if !fit_in(&items, row) {
        items = labels(suggestions, highlighted, false);
    }
    // Every suggestion but the last leaves a column for the sign that more follow.
    let sign_width = |index: usize| if index + 1 < suggestions.len() { 1 } else { 0 };
    let last_needed = highlighted.unwrap_or(0);
    let mut first = 0;
    let before_sign = Rect { width: row.width - sign_width(last_needed), ..row };
    while first < last_needed && !fit_in(&items[first..=last_needed], before_sign) {
        first += 1;
    }

    let mut x = row.x + INDENT;
    for (index, item) in items.into_iter().enumerate().skip(first) {
        let place = Rect { x, width: item.width().min(WIDEST) as u16, ..row };
        let is_cut_off = place.right() + sign_width(index) > row.right() + GAP;
        if is_cut_off && index > first {
            canvas.put(x.min(row.right() - 1), row.y, "›", MUTED);
            return;
        }
        canvas.line(place.intersection(row), item);
        canvas.target(place, Input::Choice(index));
        x = place.right();
    }
}

/// The text of each of the `suggestions`, with the gap after it. The `highlighted` one always has its
/// help, and the others only if `all_have_help`.
fn labels(
    suggestions: &[Suggestion],
    highlighted: Option<usize>,
    all_have_help: bool,
) -> Vec<Line<'static>> {
    let mut labels = Vec::new();
    for (index, Suggestion { name, help, .. }) in suggestions.iter().enumerate() {
        let is_highlighted = highlighted == Some(index);
        let style = if is_highlighted { SELECTED } else { ACCENT };
        let mut label = Line::from(Span::styled(name.clone(), style));
        if (all_have_help || is_highlighted) && !help.is_empty() {
            // Help that starts with the name does not say it twice.
            let help = help.trim_start_matches(name).trim_start();
            label.push_span(Span::styled(format!(" {help}"), MUTED));
        }
        label.push_span(" ".repeat(GAP.into()));
        labels.push(label);
    }
    labels
}

/// Whether all the `labels` fit in `row`, after the indent. The gap after the last need not fit.
fn fit_in(labels: &[Line], row: Rect) -> bool {
    let width: usize = labels.iter().map(Line::width).sum();
    usize::from(INDENT) + width <= usize::from(row.width + GAP)
}
