//! The move list of a study, with its variations indented.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::annotation::{Mark, after_move};
use crate::game::record::NodeId;
use crate::game::scoresheet::{ListedMove, scoresheet};
use crate::game::study::{Step, Study};
use crate::tui::board::Board;
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, BAD, MUTED, PLAIN, SELECTED};

/// The columns by which a variation is indented from the line around it.
const INDENT: usize = 2;
/// The deepest variation that is indented further than the one around it.
const DEEPEST: usize = 4;

/// One row of the list.
struct Row {
    /// How many times the row is indented.
    depth: usize,
    moves: Vec<PlacedMove>,
}

/// A move in its place in a row.
struct PlacedMove {
    node: NodeId,
    column: usize,
    text: Line<'static>,
}

/// Draws the rows of the study's moves around the current one in `area`, with each move clickable.
pub fn draw<G: Board>(study: &Study<G>, area: Rect, canvas: &mut Canvas) {
    let rows = lay_out(study, area.width.into(), canvas);
    if rows.is_empty() {
        canvas.paragraph(area, "No moves yet. You may move for either side.", MUTED);
        return;
    }
    let has_current = |row: &Row| row.moves.iter().any(|placed| placed.node == study.node());
    let current = rows.iter().position(has_current).unwrap_or(0);
    let first = first_shown(current, rows.len(), area.height);
    for (row, place) in rows.into_iter().skip(first).zip(area.rows()) {
        draw_row(study, row, place, canvas);
    }
}

/// Breaks all the moves of `study` into rows of `width` cells. Each variation starts a new row, and so
/// does the line that goes on after it.
fn lay_out<G: Board>(study: &Study<G>, width: usize, canvas: &Canvas) -> Vec<Row> {
    // Indents never take more than a quarter of the width.
    let deepest = DEEPEST.min(width / 4 / INDENT);
    let mut rows = Vec::new();
    let mut column = 0;
    for listed in scoresheet(study.session.record()) {
        let text = move_text(study, &listed, canvas);
        // A wider gap before a number keeps it apart from moves that are numbers too.
        if !listed.prefix(false).is_empty() {
            column += 1;
        }
        if listed.starts_paragraph || column + text.width() > width {
            let depth = listed.depth.min(deepest);
            rows.push(Row { depth, moves: Vec::new() });
            column = INDENT * depth;
        }
        let next_column = column + text.width() + 1;
        if let Some(row) = rows.last_mut() {
            row.moves.push(PlacedMove { node: listed.node, column, text });
        }
        column = next_column;
    }
    rows
}

/// Draws `row` in `area`. Its indent has a rail for each variation that it is in, with a branch if the
/// row starts one.
fn draw_row<G: Board>(study: &Study<G>, row: Row, area: Rect, canvas: &mut Canvas) {
    let starts_variation = study.session.record().is_variation(row.moves[0].node);
    let rails = if starts_variation {
        "│ ".repeat(row.depth.saturating_sub(1)) + "├ "
    } else {
        "│ ".repeat(row.depth)
    };
    canvas.strip(area, Span::styled(rails, MUTED));
    for PlacedMove { node, column, text } in row.moves {
        let width = text.width().min(area.width.into()) as u16;
        let place = Rect::new(area.x + column as u16, area.y, width, 1).intersection(area);
        canvas.line(place, text);
        canvas.target(place, Input::Step(Step::Node(node)));
    }
}

/// The text of the `listed` move: its number, the move with its marks, and `…` if it has a comment.
fn move_text<G: Board>(study: &Study<G>, listed: &ListedMove, canvas: &Canvas) -> Line<'static> {
    let record = study.session.record();
    let Some((before, mv)) = record.played(listed.node) else { return Line::default() };
    let mut prefix = listed.prefix(false);
    // A hole's number alone does not say whose it is, so each turn has its side's name.
    if G::MOVES_ARE_NUMBERS && (listed.starts_turn || listed.starts_paragraph) {
        prefix += &format!("{} ", before.mover());
    }
    let marked = before.write_move(mv) + &after_move(&marks(study, listed.node), Mark::to_string);

    let mut text = Line::from(Span::styled(prefix, MUTED));
    text.push_span(Span::styled(marked, move_style(study, listed)));
    if record.annotation(listed.node).texts().next().is_some() {
        text.push_span(Span::styled(canvas.allowed("…"), ACCENT));
    }
    text
}

/// The mark that the review gives the move to `node`, if it finds that a mistake or a doubt.
fn review_mark<G: Board>(study: &Study<G>, node: NodeId) -> Option<Mark> {
    let judgement = study.judgement(node)?;
    if judgement.is_named() { Some(Mark::of(judgement)) } else { None }
}

/// The marks to show after the move to `node`: those that people wrote, and the review's unless a
/// person has said how strong the move is.
fn marks<G: Board>(study: &Study<G>, node: NodeId) -> Vec<Mark> {
    let mut marks = study.session.record().annotation(node).marks.clone();
    let has_strength = marks.iter().any(|mark| mark.is_strength());
    if !has_strength && let Some(mark) = review_mark(study, node) {
        marks.insert(0, mark);
    }
    marks
}

/// The style of the `listed` move: lit if it is the current one, red if it is a mistake or a doubt, and
/// slanted in a variation.
fn move_style<G: Board>(study: &Study<G>, listed: &ListedMove) -> Style {
    if listed.node == study.node() {
        SELECTED
    } else if review_mark(study, listed.node).is_some() {
        BAD
    } else if listed.depth > 0 {
        PLAIN.italic()
    } else {
        PLAIN
    }
}
