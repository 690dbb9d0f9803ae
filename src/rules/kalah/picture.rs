//! A Kalah board as lines of ASCII, and as SVG shapes. The near side's holes run along the bottom
//! from left to right, and the far side's along the top from right to left.

use plyboard::{Hole, Kalah, Notation, Side};

use crate::rules::svg::{CELL, Drawing, MARGIN, frame, text};

/// The gap between the edge of the board and its cells, and between the edge of a cell and its pit.
const GAP: u16 = 5;
/// The height of the board: two rows of cells, with a gap above and below.
const HEIGHT: u16 = 2 * CELL + 2 * GAP;
/// The room below the board for the near side's labels.
const LABEL_HEIGHT: u16 = 14;

/// The board of `position` in ASCII, with the `near` side at the bottom.
pub fn diagram(position: &Kalah, near: Side) -> String {
    let near_holes: Vec<Hole> = position.holes().collect();
    let far_holes: Vec<Hole> = position.holes().rev().collect();
    let lines = [
        numbers_line(&far_holes),
        beans_line(position, near.other(), &far_holes),
        beans_line(position, near, &near_holes),
        numbers_line(&near_holes),
    ];
    lines.join("\n")
}

/// The line of a diagram that numbers these `holes`.
fn numbers_line(holes: &[Hole]) -> String {
    let mut line = String::from(" hole");
    for hole in holes {
        line += &format!("{:>4}", hole.number());
    }
    line
}

/// The line of a diagram with the name of `side`, the beans in these `holes` of its, and its pot.
fn beans_line(position: &Kalah, side: Side, holes: &[Hole]) -> String {
    let mut cells = String::new();
    for &hole in holes {
        cells += &format!("({:>2})", position.beans(side, hole));
    }
    format!("{} {cells}  pot {}", position.side_name(side), position.pot(side))
}

/// The board of `position` as SVG shapes, with the `near` side at the bottom.
pub fn drawing(position: &Kalah, near: Side) -> Drawing {
    // There is a column for each hole, and one at each end for a pot.
    let columns = position.holes().len() as u16 + 2;
    let width = CELL * columns + 2 * GAP;
    let mut shapes = frame(MARGIN, MARGIN, width, HEIGHT, 20);
    for side in Side::BOTH {
        shapes += &side_shapes(position, side, side == near);
    }
    Drawing { shapes, width, height: HEIGHT + LABEL_HEIGHT, mover_key: None }
}

/// Draws the holes and the pot of `side`, each with its count of beans and its label.
fn side_shapes(position: &Kalah, side: Side, is_near: bool) -> String {
    // A side's pits are numbered in sowing order, so its pot comes after its last hole.
    let pot_number = position.holes().len() as u16 + 1;
    let left_of = |number: u16| {
        let column = if is_near { number } else { pot_number - number };
        MARGIN + GAP + CELL * column
    };
    let top = if is_near { MARGIN + GAP + CELL } else { MARGIN + GAP };
    let label_y = if is_near { MARGIN + HEIGHT + 16 } else { MARGIN - 7 };
    let pit_width = CELL - 2 * GAP;
    let radius = pit_width / 2;

    let mut shapes = String::new();
    for hole in position.holes() {
        let left = left_of(hole.number().into());
        shapes += &frame(left + GAP, top + GAP, pit_width, pit_width, radius);
        shapes += &text(left + CELL / 2, top + CELL / 2 + 8, 22, position.beans(side, hole));
        shapes += &text(left + CELL / 2, label_y, 12, hole.number());
    }
    let left = left_of(pot_number);
    shapes += &frame(left + GAP, MARGIN + 2 * GAP, pit_width, 2 * CELL - 2 * GAP, radius);
    shapes += &text(left + CELL / 2, MARGIN + CELL + 13, 22, position.pot(side));
    shapes += &text(left + CELL / 2, label_y, 14, position.side_name(side));
    shapes
}
