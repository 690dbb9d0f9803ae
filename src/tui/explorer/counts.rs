//! The row of the explorer that compares how many nodes each variant of the search visits.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::state::Explorer;
use super::subject::{Explored, Subject};
use crate::classroom::variants::Variant;
use crate::text::with_commas;
use crate::tui::canvas::Canvas;
use crate::tui::style::{ACCENT, MUTED, PLAIN};

const MILLION: u64 = 1_000_000;

/// Draws the node counts side by side, with that of the search on show in brackets. A narrow `area`
/// loses the label, or else the other counts.
pub fn draw<G: Explored>(explorer: &Explorer<G>, area: Rect, canvas: &mut Canvas) {
    let label = Span::styled("Nodes ", MUTED);
    let mut with_label = Line::from(label.clone());
    let mut without_label = Line::default();
    let mut own_count_only = Line::from(label);
    for (index, &variant) in Subject::<G>::variants().iter().enumerate() {
        let text = format!("{} {}", variant.name(), count_text(explorer, index, variant));
        let is_on_show = variant == Variant::of(explorer.subject.settings);
        let span = if is_on_show {
            Span::styled(format!("[{text}]"), ACCENT)
        } else {
            Span::styled(format!(" {text} "), PLAIN)
        };
        if is_on_show {
            own_count_only.push_span(span.clone());
        }
        with_label.push_span(span.clone());
        without_label.push_span(span);
    }
    for line in [with_label, without_label, own_count_only] {
        if line.width() <= area.width.into() {
            canvas.line(area, line);
            return;
        }
    }
}

/// The node count of `variant` as text. `index` is its place in the explorer's list of counts.
fn count_text<G: Explored>(explorer: &Explorer<G>, index: usize, variant: Variant) -> String {
    // In a typed tree, the count of alpha-beta would give away how much is cut.
    if G::IS_BARE && variant != Variant::Minimax && !are_all_cuts_shown(explorer) {
        return "?".into();
    }
    let Some(count) = explorer.counts.get(index) else { return "…".into() };
    match count {
        Some(nodes) => with_commas(*nodes),
        None => format!(">{}M", Variant::MOST_COUNTED / MILLION),
    }
}

/// Whether the explorer shows an alpha-beta search that has reached its end.
fn are_all_cuts_shown<G: Explored>(explorer: &Explorer<G>) -> bool {
    let Some(focus) = &explorer.focus else { return false };
    focus.tree.settings().pruning() && focus.is_search_over()
}
