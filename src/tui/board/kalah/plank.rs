//! Where the pits of a Kalah board and their labels go.
//!
//! The near side's holes run from left to right along the bottom, toward its pot on the right. The
//! far side's run the other way along the top. Each side has a row of labels outside the plank.
//!
//! ```text
//! North   #3   #2   #1   ←
//!        ( 4) ( 4) ( 4)
//! ( 0)                  ( 0)
//!        ( 4) ( 4) ( 4)
//!   →     #1   #2   #3  South
//! ```

use plyboard::{Game, Kalah, Notation, Pit, Side};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::contents::{contents_of, spot_of};
use super::pit::{self, Edge};
use crate::tui::board::{Board, Scene, WOOD};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::MUTED;

/// The rows of the compact picture, in which a pit is only its count.
const COMPACT_HEIGHT: u16 = 5;
/// The rows of a full picture that hold no beans: for each side, its labels and two rows of rim.
const ROWS_WITHOUT_BEANS: u16 = 6;
/// The most rows of beans in a hole.
const MOST_BEAN_ROWS: u16 = 9;
/// The fewest columns of a hole in a full picture.
const NARROWEST_FULL_HOLE: u16 = 6;
/// The fewest columns of a pot in a full picture, which fit a score of two large digits.
const NARROWEST_FULL_POT: u16 = 11;
/// The narrowest hole whose label can be `hole 1` and still stand clear of the next.
const NARROWEST_WITH_LONG_LABEL: u16 = 9;

/// Whether the holes of `side` are the row at the bottom of the picture.
pub fn is_near(side: Side, flipped: bool) -> bool {
    let near_side = if flipped { Side::Second } else { Side::First };
    side == near_side
}

/// The size of the largest picture that fits in `room`, of a board with this many `holes` a side. If
/// no full picture fits, it is the size of a compact one.
pub fn largest_picture(holes: u16, room: Size) -> Size {
    let pits_across = holes + 2;
    let bean_rows = (room.height.saturating_sub(ROWS_WITHOUT_BEANS) / 2).min(MOST_BEAN_ROWS);
    let room_for_hole = full_hole_width(holes, room.width);
    if bean_rows == 0 || room_for_hole < NARROWEST_FULL_HOLE {
        let pit_width = (room.width / pits_across).clamp(3, 5);
        return Size::new(pits_across * pit_width, COMPACT_HEIGHT);
    }

    // A hole looks round when it has about twice as many columns as rows.
    let round_width = 2 * bean_rows.max(3) + 3;
    let mut hole_width = room_for_hole.min(round_width);
    // An odd width gives the hole a middle column.
    if hole_width > NARROWEST_FULL_HOLE && hole_width.is_multiple_of(2) {
        hole_width -= 1;
    }
    let pot_width = hole_width.max(NARROWEST_FULL_POT);
    Size::new(holes * hole_width + 2 * pot_width, 2 * bean_rows + ROWS_WITHOUT_BEANS)
}

/// The widest that each of a side's `holes` can be in a full picture of this `width`. A pot is at
/// least as wide as a hole.
fn full_hole_width(holes: u16, width: u16) -> u16 {
    let between_narrowest_pots = width.saturating_sub(2 * NARROWEST_FULL_POT) / holes;
    between_narrowest_pots.min(width / (holes + 2))
}

/// Draws the board of `scene` in `area`.
pub fn draw(scene: &Scene<Kalah>, area: Rect, canvas: &mut Canvas) {
    let plank = Rect { y: area.y + 1, height: area.height.saturating_sub(2), ..area };
    canvas.fill(plank, " ", Style::new().bg(WOOD));
    for side in Side::BOTH {
        let places = Places {
            plank,
            holes: scene.position.holes().len() as u16,
            is_near: is_near(side, scene.flipped),
            is_compact: area.height <= COMPACT_HEIGHT,
        };
        draw_holes(scene, side, &places, canvas);
        draw_end_labels(&scene.position, side, &places, canvas);
        draw_pot(scene, side, &places, canvas);
    }
}

/// Draws the holes of `side`, each with its number.
fn draw_holes(scene: &Scene<Kalah>, side: Side, places: &Places, canvas: &mut Canvas) {
    let position = &scene.position;
    let style = if side == position.turn() { position.hue(side).style() } else { MUTED };
    // The prefix keeps a hole's number from passing for a count of beans.
    let prefix = if places.hole_width() >= NARROWEST_WITH_LONG_LABEL { "hole " } else { "#" };
    // The count goes on the inner edge, far from the hole's number.
    let count_edge = if places.is_near { Edge::Top } else { Edge::Bottom };
    for hole in position.holes() {
        let pit = Pit::Hole(side, hole);
        let number = u16::from(hole.number());
        let label = places.label(number);
        let area = places.hole(number);
        canvas.line(label, Line::styled(format!("{prefix}{number}"), style).centered());
        pit::draw_hole(contents_of(scene, pit), area, count_edge, canvas);
        canvas.target(area.union(label), Input::Spot(spot_of(position, pit)));
    }
}

/// Writes the name of `side` by its pot, and at the other end an arrow for the way that it sows.
fn draw_end_labels(position: &Kalah, side: Side, places: &Places, canvas: &mut Canvas) {
    let mut name = position.side_name(side);
    // A name that filled its place would run into the next label.
    if name.len() >= places.pot_width().into() {
        name = &name[..1];
    }
    let name = Line::styled(name, position.hue(side).style());
    canvas.line(places.label(places.pot_slot()), name.centered());

    let arrow = if places.is_near { "→" } else { "←" };
    canvas.line(places.label(0), Line::styled(arrow, MUTED).centered());
}

/// Draws the pot of `side`. It can be clicked only while a position is set up.
fn draw_pot(scene: &Scene<Kalah>, side: Side, places: &Places, canvas: &mut Canvas) {
    let pit = Pit::Pot(side);
    let area = places.slot(places.pot_slot());
    if scene.setup.is_some() {
        canvas.target(area, Input::Spot(spot_of(&scene.position, pit)));
    }
    let contents = contents_of(scene, pit);
    if places.is_compact {
        pit::draw_compact_pot(contents, side, area, canvas);
    } else {
        pit::draw_pot(contents, side, area, places.hole(1), canvas);
    }
}

/// Where the pits and labels of one side go.
///
/// The plank is cut into slots, which each side numbers in the direction of its own
/// sowing. Slot 0 has the other side's pot, slot 1 has hole 1, and the last slot has the side's pot.
struct Places {
    plank: Rect,
    /// How many holes a side has.
    holes: u16,
    is_near: bool,
    is_compact: bool,
}

impl Places {
    /// The width of every hole.
    fn hole_width(&self) -> u16 {
        if self.is_compact {
            self.plank.width / (self.holes + 2)
        } else {
            full_hole_width(self.holes, self.plank.width)
        }
    }

    /// The width of either pot.
    fn pot_width(&self) -> u16 {
        (self.plank.width - self.holes * self.hole_width()) / 2
    }

    /// The number of the slot that has this side's pot.
    fn pot_slot(&self) -> u16 {
        self.holes + 1
    }

    /// The area of the slot with this `number`, from the top of the plank to its bottom.
    fn slot(&self, number: u16) -> Rect {
        let from_left = if self.is_near { number } else { self.pot_slot() - number };
        if from_left == 0 {
            return Rect { width: self.pot_width(), ..self.plank };
        }
        let x = self.plank.x + self.pot_width() + (from_left - 1) * self.hole_width();
        let is_pot = from_left == self.pot_slot();
        let width = if is_pot { self.pot_width() } else { self.hole_width() };
        Rect { x, width, ..self.plank }
    }

    /// The area of the hole with this `number`, which is this side's half of its slot.
    fn hole(&self, number: u16) -> Rect {
        let slot = self.slot(number);
        let height = slot.height / 2;
        let y = if self.is_near { slot.bottom() - height } else { slot.y };
        Rect { y, height, ..slot }
    }

    /// The area of this side's label for the slot with this `number`, just outside the plank.
    fn label(&self, number: u16) -> Rect {
        let slot = self.slot(number);
        let y = if self.is_near { slot.bottom() } else { slot.y - 1 };
        Rect { y, height: 1, ..slot }
    }
}
