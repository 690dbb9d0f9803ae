//! A tree on the screen, in colour and around the selected node: top-down, or as an outline.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::lesson::labels::{Labelled, title};
use crate::lesson::picture::{Figure, Look, Part, Picture, Stroke, Tone, figures};
use crate::lesson::walk::TreeRow;
use crate::tui::canvas::{Canvas, first_shown};
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, BAD, GOOD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// Some rows of a tree, ready to be drawn.
pub struct Listing<'a, G: Labelled> {
    pub rows: Vec<TreeRow<'a, G>>,
    /// One for each row. A row without one is left out.
    pub looks: Vec<Option<Look>>,
    pub selected: Option<usize>,
    /// The α and β to write beside the row with each index, if there is room.
    pub windows: Vec<(usize, String)>,
}

/// A tree of any kind, ready to be drawn top-down. The fields are those of a [`Listing`].
pub struct Drawing {
    pub figures: Vec<Figure>,
    pub looks: Vec<Option<Look>>,
    pub selected: Option<usize>,
    pub windows: Vec<(usize, String)>,
}

impl Drawing {
    /// Draws it in `area`, panned to the selected node.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let (width, height) = (area.width.into(), area.height.into());
        let picture = Picture::fitted(&self.figures, width, height, canvas.features.ascii);
        let (x, y) = picture.place(self.selected.unwrap_or(0));
        let (right, [west, east]) = pan(picture.width, width, x, ["←", "→"]);
        let (down, [north, south]) = pan(picture.height(), height, y + 1, ["↑", "↓"]);
        let arrows = [west, north, south, east].concat();
        let sign = if arrows.is_empty() { arrows } else { format!("more {arrows} ") };
        let strokes = picture.strokes(&self.looks);
        let span = |stroke: &Stroke| {
            let left = stroke.x as i32 + right;
            left..left + Span::raw(&stroke.text).width() as i32
        };
        let place = |columns: Range<i32>, y: usize| {
            let y = u16::try_from(y as i32 + down).ok().filter(|&y| y < area.height)?;
            let x = u16::try_from(columns.start).ok()?;
            let is_clear =
                columns.end <= width as i32 && (y > 0 || usize::from(x) >= sign.chars().count());
            is_clear.then(|| Rect::new(area.x + x, area.y + y, columns.len() as u16, 1))
        };
        for stroke in &strokes {
            // A number that is cut in half would be another number, so it is left out whole.
            let Some(at) = place(span(stroke), stroke.y) else { continue };
            let is_selected = self.selected.map(Part::Node) == Some(stroke.part);
            canvas.put(at.x, at.y, &stroke.text, style(stroke.tone, stroke.part, is_selected));
            if let Part::Node(index) | Part::Move(index) = stroke.part {
                canvas.target(at, Input::Item(index));
            }
        }
        for (index, text) in &self.windows {
            let Some(node) = strokes.iter().find(|it| it.part == Part::Node(*index)) else {
                continue;
            };
            let (own, width) = (span(node), canvas.allowed(text).chars().count() as i32);
            let is_free = |side: &Range<i32>| {
                let mut others = strokes.iter().filter(|other| other.y == node.y).map(span);
                others.all(|other| other.end + 2 <= side.start || side.end + 2 <= other.start)
            };
            let sides = [own.end + 2, own.start - 2 - width].map(|left| left..left + width);
            if let Some(at) = sides.into_iter().filter(is_free).find_map(|it| place(it, node.y)) {
                canvas.put(at.x, at.y, text, ACCENT);
            }
        }
        canvas.line(area, Span::styled(&sign, MUTED));
    }
}

impl<G: Labelled> Listing<'_, G> {
    /// Draws the rows top-down in `area`.
    pub fn draw_picture(self, area: Rect, canvas: &mut Canvas) {
        let Listing { rows, looks, selected, windows } = self;
        Drawing { figures: figures(&rows, canvas.features.ascii), looks, selected, windows }
            .draw(area, canvas);
    }

    /// Draws one node to a row of `area`, shifted left if the selected one is deep in the tree.
    pub fn draw_outline(&self, area: Rect, canvas: &mut Canvas) {
        const TEXT_WIDTH: u16 = 22;
        let (selected, looks) = (self.selected.unwrap_or(0), self.looks.iter().enumerate());
        let shown: Vec<_> = looks.filter_map(|(at, look)| Some((at, look.as_ref()?))).collect();
        let most_plies = area.width.saturating_sub(TEXT_WIDTH) / 2;
        let shift = self.rows[selected].path.len().saturating_sub(most_plies.into());
        let above = shown.partition_point(|(index, _)| *index < selected);
        let first = first_shown(above, shown.len(), area.height);
        for (place, &(index, Look { text, tone })) in area.rows().zip(&shown[first..]) {
            let row @ TreeRow { node, played_by, .. } = &self.rows[index];
            let branches: String = row.branches(2).skip(shift).collect();
            let star = if *tone == Tone::Best { " ★" } else { "" };
            let text = format!("{}  {text}{star}", title(node, *played_by));
            let window = self.windows.iter().find(|(at, _)| *at == index);
            let window = window.map(|(_, window)| format!("  {window}")).unwrap_or_default();
            let needed = canvas.allowed(&format!("{branches}{text}{window}")).chars().count();
            let line = vec![
                Span::styled(branches, MUTED),
                Span::styled(text, style(*tone, Part::Move(index), index == selected)),
                Span::styled(if needed <= area.width.into() { &window } else { "" }, ACCENT),
            ];
            canvas.line(place, line);
            canvas.target(place, Input::Item(index));
        }
    }
}

/// The style of a `part` of a tree in this `tone`.
fn style(tone: Tone, part: Part, is_selected: bool) -> Style {
    let style = match (tone, part) {
        (Tone::Best, _) => GOOD,
        (Tone::Open, _) => NOTICE,
        (Tone::Cut, Part::Node(_)) => BAD,
        (Tone::Cut, Part::Move(_)) => MUTED.crossed_out(),
        (Tone::Given, Part::Node(_)) => PLAIN,
        (Tone::Cut | Tone::Waiting | Tone::Given, _) => MUTED,
        (Tone::Done, Part::Node(_)) => STRONG,
        (Tone::Done, _) => PLAIN,
    };
    if is_selected { style.patch(SELECTED) } else { style }
}

/// What to add to a coordinate of a picture `size` long, to centre it in `room`, or else to bring
/// `focus` as near the middle as it can; and those of the two `arrows` that point to more of it.
fn pan(size: usize, room: usize, focus: usize, arrows: [&str; 2]) -> (i32, [&str; 2]) {
    let (spare, [back, on]) = (room as i32 - size as i32, arrows);
    let shift =
        if spare >= 0 { spare / 2 } else { (room as i32 / 2 - focus as i32).clamp(spare, 0) };
    (shift, [if shift < 0 { back } else { "" }, if shift > spare { on } else { "" }])
}
