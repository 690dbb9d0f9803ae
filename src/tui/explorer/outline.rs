//! A tree on the screen as an outline: an indented list, with a line for each node.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::marks::{Marks, style_of};
use crate::classroom::labels::{Labelled, title};
use crate::classroom::picture::{Look, Part, Tone};
use crate::classroom::walk::TreeRow;
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED};

/// The columns by which each ply is indented.
const INDENT: usize = 2;
/// The columns that are kept for the selected node's text, however deep it is.
const TEXT_WIDTH: usize = 22;

/// Draws as many of `rows` as fit in `area`, around the selected one. Each can be clicked.
pub fn draw<G: Labelled>(rows: &[TreeRow<G>], marks: &Marks, area: Rect, canvas: &mut Canvas) {
    let selected = marks.selected.unwrap_or(0);
    // If the selected node is deep in the tree, the whole outline shifts left by some plies.
    let plies_that_fit = usize::from(area.width).saturating_sub(TEXT_WIDTH) / INDENT;
    let plies_hidden = rows[selected].path.len().saturating_sub(plies_that_fit);

    let mut listed = Vec::new();
    for (index, look) in marks.looks.iter().enumerate() {
        if let Some(look) = look {
            listed.push((index, look));
        }
    }
    let lines_above_selected = marks.looks[..selected].iter().flatten().count();
    let first = first_shown(lines_above_selected, listed.len(), area.height);

    for (place, &(index, look)) in area.rows().zip(&listed[first..]) {
        let row = &rows[index];
        let branches: String = row.branches(INDENT).skip(plies_hidden).collect();
        let style = style_of(look.tone, Part::Move(index), index == selected);
        let mut line = Span::styled(branches, MUTED) + Span::styled(node_text(row, look), style);
        if let Some(window) = marks.windows.get(&index) {
            add_window_if_it_fits(&mut line, window, area.width, canvas);
        }
        canvas.line(place, line);
        canvas.target(place, Input::Item(index));
    }
}

/// The text of the node of `row`: its name, its value, and a star if it is on the best line.
fn node_text<G: Labelled>(row: &TreeRow<G>, look: &Look) -> String {
    let star = if look.tone == Tone::Best { " ★" } else { "" };
    format!("{}  {}{star}", title(&row.node, row.played_by), look.text)
}

/// Adds the text of a node's α and β to its `line`, unless that would make it wider than `width`.
fn add_window_if_it_fits(line: &mut Line, window: &str, width: u16, canvas: &Canvas) {
    let window = format!("  {window}");
    let needed = canvas.allowed(&format!("{line}{window}")).chars().count();
    if needed <= width.into() {
        line.push_span(Span::styled(window, ACCENT));
    }
}
