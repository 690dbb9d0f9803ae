//! What the coach shows: every legal move, labelled with its value.

use plyboard::Verdict;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::analyst::Valued;
use crate::analysis::value::Value;
use crate::tui::board::Board;
use crate::tui::canvas::wrapped;
use crate::tui::game::playing::Playing;
use crate::tui::input::Spot;
use crate::tui::style::{BAD, ESTIMATE, GOOD, MUTED, STRONG};

/// The most moves that are always listed in a single column.
const MOST_IN_ONE_COLUMN: usize = 4;

/// The lines of the coach's panel, at most `width` cells wide: what the labels count, and then every
/// legal move of `position` with its label.
pub fn lines<G: Board>(position: &G, playing: &Playing<G>, width: u16) -> Vec<Line<'static>> {
    let advice = playing.advice().unwrap_or_default();
    let Some((_, best)) = advice.first() else {
        let text = if playing.advice.is_some() { "thinking…" } else { "" };
        return vec![Line::styled(text, MUTED)];
    };
    let mut lines = wrapped(&best.legend::<G>(), width, MUTED);
    lines.extend(table(position, advice, width.into()));
    lines
}

/// The moves of `advice` with their labels, in as many columns as fit in `width` cells.
fn table<G: Board>(position: &G, advice: &[Valued<G>], width: usize) -> Vec<Line<'static>> {
    let mut move_width = 0;
    let mut label_width = 0;
    for &(mv, value) in advice {
        move_width = move_width.max(position.label_move(mv).len());
        label_width = label_width.max(value.label::<G>().len());
    }
    let column_width = move_width + 1 + label_width;
    // How many columns fit with a gap of this size. The last column needs none after it.
    let columns_with = |gap: usize| (width + gap) / (column_width + gap);
    let columns = if advice.len() <= MOST_IN_ONE_COLUMN { 1 } else { columns_with(1).max(1) };
    let gap = if columns_with(2) >= columns { "  " } else { " " };

    let mut lines = Vec::new();
    for row in advice.chunks(columns) {
        let mut line = Line::default();
        for &(mv, value) in row {
            let label = format!("{:<label_width$}{gap}", value.label::<G>());
            line.push_span(format!("{:<move_width$} ", position.label_move(mv)));
            line.push_span(Span::styled(label, value_style(value)));
        }
        lines.push(line);
    }
    lines
}

/// The style of the label of a move with this `value`.
fn value_style(value: Value) -> Style {
    match value {
        Value::Exact(exact) if exact.verdict() == Verdict::Win => GOOD,
        Value::Exact(exact) if exact.verdict() == Verdict::Loss => BAD,
        Value::Exact(_) => STRONG,
        Value::Estimate { .. } => ESTIMATE,
    }
}

/// The coach's labels as running text, for when its panel cannot show them all. The moves that start
/// under the `cursor` come first. There is no text unless the coach is on and has valued the moves.
///
/// A stable sort keeps the other moves in order of value: O(m log m) time and O(m) space for m moves.
pub fn running_text<G: Board>(position: &G, playing: &Playing<G>, cursor: Spot) -> Option<String> {
    if !playing.has_coach {
        return None;
    }
    let mut advice = playing.advice()?.to_vec();
    // `false` sorts before `true`.
    advice.sort_by_key(|&(mv, _)| position.spots(mv)[0] != cursor);
    let (_, first_value) = advice.first()?;

    let mut labels = Vec::new();
    for &(mv, value) in &advice {
        labels.push(format!("{} {}", position.label_move(mv), value.label::<G>()));
    }
    let text = format!("{} ({})", labels.join(", "), first_value.legend::<G>());
    match position.notice() {
        Some(notice) => Some(format!("{notice} {text}")),
        None => Some(text),
    }
}
