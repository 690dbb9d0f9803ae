//! The top-down picture on the screen, in colour and panned to the selected node.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::lesson::labels::Labelled;
use crate::lesson::picture::{Look, Part, Picture, Stroke, Tone};
use crate::lesson::walk::TreeRow;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::theme::{ACCENT, BAD, GOOD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// The style of a `part` of a tree in this `tone`.
pub fn style(tone: Tone, part: Part) -> Style {
    match (tone, part) {
        (Tone::Best, _) => GOOD,
        (Tone::Open, _) => NOTICE,
        (Tone::Cut, Part::Node(_)) => BAD,
        (Tone::Cut, Part::Move(_)) => MUTED.crossed_out(),
        (Tone::Cut | Tone::Waiting, _) => MUTED,
        (Tone::Done, Part::Node(_)) => STRONG,
        (Tone::Done, _) => PLAIN,
    }
}

/// What to add to a coordinate of a picture `size` long, to centre it in `room`, or else to bring
/// `focus` as near the middle as the picture allows.
fn shift(size: usize, room: u16, focus: usize) -> i32 {
    let (spare, room) = (i32::from(room) - size as i32, i32::from(room));
    if spare >= 0 { spare / 2 } else { (room / 2 - focus as i32).clamp(spare, 0) }
}

/// Draws `rows` with their `looks` in `area`, around the `selected` one. Each of the `asides` goes
/// beside the row with its index, if there is room.
pub fn draw<G: Labelled>(
    rows: &[TreeRow<G>],
    looks: &[Option<Look>],
    selected: Option<usize>,
    asides: &[(usize, String)],
    area: Rect,
    canvas: &mut Canvas,
) {
    let picture = Picture::fitted(rows, area.width.into(), area.height.into(), canvas.theme.ascii);
    let (x, y) = picture.place(selected.unwrap_or(0));
    let (right, down) =
        (shift(picture.width, area.width, x), shift(picture.height(), area.height, y + 1));
    let beyond = [
        (right < 0, "←"),
        (down < 0, "↑"),
        (picture.height() as i32 + down > area.height.into(), "↓"),
        (picture.width as i32 + right > area.width.into(), "→"),
    ];
    let arrows: String =
        beyond.iter().filter(|(is_more, _)| *is_more).map(|(_, arrow)| *arrow).collect();
    let sign = if arrows.is_empty() { arrows } else { format!("more {arrows} ") };
    let strokes = picture.strokes(looks);
    let span = |stroke: &Stroke| {
        let left = stroke.x as i32 + right;
        left..left + stroke.text.chars().count() as i32
    };
    let place = |columns: std::ops::Range<i32>, y: usize| {
        let y = u16::try_from(y as i32 + down).ok().filter(|&y| y < area.height)?;
        let x = u16::try_from(columns.start).ok().filter(|_| columns.end <= area.width.into())?;
        let is_clear = y > 0 || usize::from(x) >= sign.chars().count();
        is_clear.then(|| Rect::new(area.x + x, area.y + y, columns.len() as u16, 1))
    };
    for stroke in &strokes {
        // A number that is cut in half would be another number, so it is left out whole.
        let Some(at) = place(span(stroke), stroke.y) else { continue };
        let is_selected = selected.is_some_and(|index| stroke.part == Part::Node(index));
        let style = style(stroke.tone, stroke.part);
        canvas.put(
            at.x,
            at.y,
            &stroke.text,
            if is_selected { style.patch(SELECTED) } else { style },
        );
        if let Part::Node(index) | Part::Move(index) = stroke.part {
            canvas.target(at, Input::Item(index));
        }
    }
    for (index, text) in asides {
        let Some(node) = strokes.iter().find(|stroke| stroke.part == Part::Node(*index)) else {
            continue;
        };
        let (own, width) = (span(node), canvas.allowed(text).chars().count() as i32);
        let is_free = |columns: &std::ops::Range<i32>| {
            let mut others =
                strokes.iter().filter(|other| other.y == node.y && other.part != node.part);
            others.all(|other| {
                span(other).end + 2 <= columns.start || columns.end + 2 <= span(other).start
            })
        };
        let sides = [own.end + 2..own.end + 2 + width, own.start - 2 - width..own.start - 2];
        if let Some(at) = sides.into_iter().filter(is_free).find_map(|side| place(side, node.y)) {
            canvas.put(at.x, at.y, text, ACCENT);
        }
    }
    canvas.line(area, Span::styled(&sign, MUTED));
}
