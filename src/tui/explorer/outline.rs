//! The tree as an outline, with one node to a row.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::drawing::style;
use crate::lesson::labels::{Labelled, name};
use crate::lesson::picture::{Look, Part, Tone, is_folded};
use crate::lesson::walk::TreeRow;
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::input::Input;
use crate::tui::theme::{ACCENT, MUTED, SELECTED};

/// Draws the `rows` that have `looks` around the `selected` one, shifted left if that is deep in
/// the tree. Each of the `asides` follows the row with its index.
pub fn draw<G: Labelled>(
    rows: &[TreeRow<G>],
    looks: &[Option<Look>],
    selected: usize,
    asides: &[(usize, String)],
    area: Rect,
    canvas: &mut Canvas,
) {
    const TEXT_WIDTH: u16 = 22;
    let shown: Vec<_> = looks
        .iter()
        .enumerate()
        .filter_map(|(index, look)| Some((index, look.as_ref()?)))
        .collect();
    let shift = rows[selected]
        .path
        .len()
        .saturating_sub(usize::from(area.width.saturating_sub(TEXT_WIDTH) / 2));
    let first = first_shown(
        shown.partition_point(|(index, _)| *index < selected),
        shown.len(),
        area.height,
    );
    for (place, &(index, look)) in area.rows().zip(&shown[first..]) {
        let row = &rows[index];
        let handle = if is_folded(rows, index) { '+' } else { '─' };
        let branches: String = row.branches(2, handle).skip(shift).collect();
        let mover = row
            .played_by
            .map_or(String::new(), |side| format!("{} ", row.node.position().side_text(side)));
        let text = format!(
            "{mover}{}  {}{}",
            name(&row.node),
            look.text,
            if look.tone == Tone::Best { " ★" } else { "" }
        );
        let style = style(look.tone, Part::Move(index));
        let mut line = vec![
            Span::styled(branches, MUTED),
            Span::styled(text, if index == selected { style.patch(SELECTED) } else { style }),
        ];
        let aside = asides
            .iter()
            .find(|(at, _)| *at == index)
            .map(|(_, text)| canvas.allowed(&format!("  {text}")));
        let used: usize =
            line.iter().map(|span| canvas.allowed(&span.content).chars().count()).sum();
        line.extend(
            aside
                .filter(|text| used + text.chars().count() <= area.width.into())
                .map(|text| Span::styled(text, ACCENT)),
        );
        canvas.line(place, line);
        canvas.target(place, Input::Item(index));
    }
}
