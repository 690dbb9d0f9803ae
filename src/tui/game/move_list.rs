//! The move list of a study, with its variations set in.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::game::annotation::{Mark, after_move};
use crate::game::scoresheet::{ListedMove, scoresheet};
use crate::game::study::{Step, Study};
use crate::tui::board::Board;
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, BAD, MUTED, PLAIN, SELECTED};

/// The deepest variation that is set in further than the one around it.
const DEEPEST: usize = 4;

/// One move: its number, itself with its marks, and a sign if it has a comment. A hole's number
/// alone does not say whose it is, so there each turn has its side's name.
fn cell<G: Board>(study: &Study<G>, item: &ListedMove, canvas: &Canvas) -> Line<'static> {
    let record = study.session.record();
    let Some((before, mv)) = record.played(item.node) else { return Line::default() };
    let (written, named) =
        (record.annotation(item.node), study.judgement(item.node).filter(|note| note.is_named()));
    let mut marks = written.marks.clone();
    if let Some(note) = named
        && !marks.iter().any(|mark| mark.is_strength())
    {
        marks.insert(0, Mark::of(note));
    }
    let style = match item.depth {
        _ if item.node == study.node() => SELECTED,
        _ if named.is_some() => BAD,
        0 => PLAIN,
        _ => PLAIN.italic(),
    };
    let is_named = G::MOVES_ARE_NUMBERS && (item.starts_turn || item.starts_paragraph);
    let name = if is_named { format!("{} ", before.mover()) } else { String::new() };
    let sign = written.texts().next().map_or(String::new(), |_| canvas.allowed("…"));
    Line::from(vec![
        Span::styled(item.prefix(false) + &name, MUTED),
        Span::styled(before.write_move(mv) + &after_move(&marks, Mark::to_string), style),
        Span::styled(sign, ACCENT),
    ])
}

/// Draws the rows of the list around the current move, with each move clickable.
pub fn draw<G: Board>(study: &Study<G>, area: Rect, canvas: &mut Canvas) {
    let (items, width) = (scoresheet(study.session.record()), usize::from(area.width));
    if items.is_empty() {
        return canvas.paragraph(area, "None yet. Move either side.", MUTED);
    }
    // The depth of each row, and its moves with their indices and columns.
    let mut rows: Vec<(usize, Vec<_>)> = Vec::new();
    let (mut column, mut current) = (0, 0);
    for (index, item) in items.iter().enumerate() {
        let (cell, depth) = (cell(study, item, canvas), item.depth.min(DEEPEST).min(width / 8));
        // A wider gap before a number keeps it apart from moves that are numbers too.
        column += usize::from(!item.prefix(false).is_empty());
        if item.starts_paragraph || column + cell.width() > width {
            rows.push((depth, Vec::new()));
            column = 2 * depth;
        }
        let (start, row) = (column, rows.len() - 1);
        column += cell.width() + 1;
        current = if item.node == study.node() { row } else { current };
        rows[row].1.push((index, start, cell));
    }
    let first = first_shown(current, rows.len(), area.height);
    for (row, (depth, cells)) in area.rows().zip(rows.into_iter().skip(first)) {
        let is_head = cells
            .first()
            .is_some_and(|&(at, ..)| study.session.record().is_variation(items[at].node));
        let rails =
            "│ ".repeat(depth.saturating_sub(is_head.into())) + if is_head { "├ " } else { "" };
        canvas.line(row, Span::styled(rails, MUTED));
        for (index, column, cell) in cells {
            let place = Rect::new(row.x + column as u16, row.y, cell.width().min(width) as u16, 1);
            canvas.line(place.intersection(row), cell);
            canvas.target(place.intersection(row), Input::Step(Step::Node(items[index].node)));
        }
    }
}
