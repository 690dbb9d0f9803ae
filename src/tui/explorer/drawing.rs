//! A tree on the screen, drawn from the top down and panned to the selected node.
//!
//! The [`Picture`] says where each piece of text goes. This file shows the part of it that fits.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::marks::{Marks, style_of};
use crate::classroom::picture::{Figure, Part, Picture, Stroke};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::{ACCENT, MUTED};

/// The blank columns on either side of a node's α and β.
const WINDOW_GAP: i32 = 2;

/// Draws the tree of these `figures` in `area`, with its `marks`. Each node can be clicked.
pub fn draw(figures: &[Figure], marks: &Marks, area: Rect, canvas: &mut Canvas) {
    let ascii = canvas.features.ascii;
    let picture = Picture::fitted(figures, area.width.into(), area.height.into(), ascii);
    let camera = Camera::aimed_at(&picture, marks.selected.unwrap_or(0), area);
    let strokes = picture.strokes(&marks.looks);

    for stroke in &strokes {
        // A number that is cut in half would be another number, so it is left out whole.
        let Some(place) = camera.on_screen(columns_of(stroke), stroke.y) else { continue };
        let is_selected = marks.selected.is_some_and(|index| stroke.part == Part::Node(index));
        canvas.put(place.x, place.y, &stroke.text, style_of(stroke.tone, stroke.part, is_selected));
        if let Part::Node(index) | Part::Move(index) = stroke.part {
            canvas.target(place, Input::Item(index));
        }
    }
    for (&index, window) in &marks.windows {
        let width = canvas.allowed(window).chars().count() as i32;
        if let Some(place) = place_beside_node(index, width, &strokes, &camera) {
            canvas.put(place.x, place.y, window, ACCENT);
        }
    }
    canvas.line(area, Span::styled(&camera.notice, MUTED));
}

/// The columns of the picture that `stroke` covers.
fn columns_of(stroke: &Stroke) -> Range<i32> {
    let left = stroke.x as i32;
    left..left + Span::raw(&stroke.text).width() as i32
}

/// A free place on the screen for text of this `width`, to the right of the node with this `index`
/// or else to its left.
///
/// Only the few nodes that the search is inside have such text, so the s `strokes` are scanned for
/// each: O(s) time and O(1) space.
fn place_beside_node(
    index: usize,
    width: i32,
    strokes: &[Stroke],
    camera: &Camera,
) -> Option<Rect> {
    let node = strokes.iter().find(|stroke| stroke.part == Part::Node(index))?;
    let node_columns = columns_of(node);
    let on_the_right = node_columns.end + WINDOW_GAP;
    let on_the_left = node_columns.start - WINDOW_GAP - width;
    for start in [on_the_right, on_the_left] {
        let columns = start..start + width;
        let mut same_row = strokes.iter().filter(|stroke| stroke.y == node.y);
        let is_free = same_row.all(|stroke| are_apart(&columns, &columns_of(stroke)));
        if is_free && let Some(place) = camera.on_screen(columns, node.y) {
            return Some(place);
        }
    }
    None
}

/// Whether two ranges of columns have at least [`WINDOW_GAP`] columns between them.
fn are_apart(one: &Range<i32>, other: &Range<i32>) -> bool {
    one.end + WINDOW_GAP <= other.start || other.end + WINDOW_GAP <= one.start
}

/// Which part of a picture is seen in an area of the screen.
struct Camera {
    area: Rect,
    across: Pan,
    down: Pan,
    /// The words in the top left corner that say where there is more of the picture, if anywhere.
    notice: String,
}

impl Camera {
    /// Looks at `picture` through `area`, with the node of this `index` as near the middle as it can be.
    fn aimed_at(picture: &Picture, index: usize, area: Rect) -> Camera {
        let (x, y) = picture.place(index);
        let across = Pan::new(picture.width, area.width, x);
        // Aiming a row below the node shows more of its children.
        let down = Pan::new(picture.height(), area.height, y + 1);

        let directions = [
            ('←', across.has_more_before),
            ('↑', down.has_more_before),
            ('↓', down.has_more_after),
            ('→', across.has_more_after),
        ];
        let mut arrows = String::new();
        for (arrow, has_more) in directions {
            if has_more {
                arrows.push(arrow);
            }
        }
        let notice = if arrows.is_empty() { String::new() } else { format!("more {arrows} ") };
        Camera { area, across, down, notice }
    }

    /// Where these `columns` of a `row` of the picture are on the screen, if all of them can be seen.
    fn on_screen(&self, columns: Range<i32>, row: usize) -> Option<Rect> {
        // Left of the area or above it, a coordinate is negative, and so is no `u16`.
        let x = u16::try_from(columns.start + self.across.shift).ok()?;
        let y = u16::try_from(row as i32 + self.down.shift).ok()?;
        let width = columns.len();
        let is_inside = usize::from(x) + width <= self.area.width.into() && y < self.area.height;
        let is_under_notice = y == 0 && usize::from(x) < self.notice.chars().count();
        if !is_inside || is_under_notice {
            return None;
        }
        Some(Rect::new(self.area.x + x, self.area.y + y, width as u16, 1))
    }
}

/// How a picture is moved along one axis, either across or down.
struct Pan {
    /// What to add to a coordinate of the picture to get one within the area on the screen.
    shift: i32,
    has_more_before: bool,
    has_more_after: bool,
}

impl Pan {
    /// Centres a picture that is `length` cells long in `room` cells. If it does not fit, brings the
    /// coordinate `aim` as near the middle as it can come without leaving a blank end.
    fn new(length: usize, room: u16, aim: usize) -> Pan {
        let room = i32::from(room);
        let spare = room - length as i32;
        if spare >= 0 {
            return Pan { shift: spare / 2, has_more_before: false, has_more_after: false };
        }
        let shift = (room / 2 - aim as i32).clamp(spare, 0);
        Pan { shift, has_more_before: shift < 0, has_more_after: shift > spare }
    }
}
