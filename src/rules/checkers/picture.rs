//! A checkers board as lines of ASCII, and as SVG shapes.

use plyboard::{BoardSize, Checkers, Game, Notation, Piece, Side, Square};

use crate::rules::svg::{CELL, Drawing, MARGIN, frame, text};

/// The letter of a piece: its side's initial, in upper case for a king.
pub fn letter(position: &Checkers, piece: Piece) -> String {
    match piece {
        Piece::Man(side) => position.side_name(side)[..1].to_lowercase(),
        Piece::King(side) => position.side_name(side)[..1].to_owned(),
    }
}

/// The letter of a `file`, from `A`.
fn file_letter(file: u8) -> char {
    char::from(b'A' + file)
}

/// The board of `position` in ASCII, with the `near` side at the bottom. A piece is a letter and an
/// empty square a dot. If it `has_numbers`, those of 8x8 stand to the right.
pub fn diagram(position: &Checkers, near: Side, has_numbers: bool) -> String {
    let size = position.rules().size();
    // The files from left to right, which are also the rows from the bottom up.
    let mut order: Vec<u8> = (0..size.width()).collect();
    if near == Side::Second {
        order.reverse();
    }
    let mut lines = String::from("   ");
    for &file in &order {
        lines += &format!(" {}", file_letter(file));
    }
    for &row in order.iter().rev() {
        let squares: Vec<Square> =
            order.iter().filter_map(|&file| Square::new(file, row)).collect();
        lines += &format!("\n {} ", row + 1);
        for &square in &squares {
            match position.piece_at(square) {
                Some(piece) => lines += &format!(" {}", letter(position, piece)),
                None => lines += " .",
            }
        }
        if has_numbers {
            lines += &format!("     {}", square_numbers(&squares));
        }
    }
    lines
}

/// The numbers of a row of `squares` of 8x8, with a gap for each light square.
fn square_numbers(squares: &[Square]) -> String {
    let mut numbers = String::new();
    for &square in squares {
        if BoardSize::Eight.is_playable(square) {
            numbers += &format!("{:2}", square.number());
        } else {
            numbers += "  ";
        }
    }
    numbers.trim_end().into()
}

/// The board of `position` as SVG shapes, with the `near` side at the bottom.
pub fn drawing(position: &Checkers, near: Side) -> Drawing {
    let size = position.rules().size();
    let mut shapes = String::new();
    for row in 0..size.width() {
        for square in (0..size.width()).filter_map(|file| Square::new(file, row)) {
            shapes += &square_shapes(position, square, near);
        }
    }
    let length = CELL * u16::from(size.width());
    shapes += &frame(MARGIN, MARGIN, length, length, 0);
    // Sides that are called Green and Red need a key to the black and white pieces.
    let mover_key = if matches!(position.side_name(Side::First), "Black" | "White") {
        None
    } else if position.turn() == Side::First {
        Some("black pieces")
    } else {
        Some("white pieces")
    };
    Drawing { shapes, width: length, height: length, mover_key }
}

/// Draws one `square` with its piece and its labels. A numbered board has the numbers on its dark
/// squares, and any other has its coordinates along the left edge and the top.
fn square_shapes(position: &Checkers, square: Square, near: Side) -> String {
    let size = position.rules().size();
    let is_numbered = position.rules().is_numbered();
    let last = size.width() - 1;
    let across = if near == Side::First { square.file() } else { last - square.file() };
    let down = if near == Side::First { last - square.row() } else { square.row() };
    let x = MARGIN + CELL * u16::from(across);
    let y = MARGIN + CELL * u16::from(down);

    let mut shapes = String::new();
    if size.is_playable(square) {
        shapes += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#cccccc\"/>\n"
        );
        if is_numbered {
            shapes += &text(x + 9, y + 12, 12, square.number());
        }
        if let Some(piece) = position.piece_at(square) {
            let (Piece::Man(side) | Piece::King(side)) = piece;
            let is_black = (side == Side::First) != position.rules().variant().white_starts();
            shapes += &disc(x + CELL / 2 + 1, y + CELL / 2 + 2, piece, is_black);
        }
    }
    if !is_numbered && across == 0 {
        shapes += &text(MARGIN / 2, y + CELL / 2 + 5, 14, square.row() + 1);
    }
    if !is_numbered && down == 0 {
        shapes += &text(x + CELL / 2, MARGIN - 9, 14, file_letter(square.file()));
    }
    shapes
}

/// Draws `piece` around a point, in black or in white, with a ring on a man and a crown on a king.
fn disc(x: u16, y: u16, piece: Piece, is_black: bool) -> String {
    let face = if is_black { "black" } else { "white" };
    let ink = if is_black { "white" } else { "black" };
    let emblem = match piece {
        Piece::Man(_) => {
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"13\" fill=\"none\" stroke=\"{ink}\"/>")
        }
        Piece::King(_) => {
            format!("<path d=\"M{x} {y}m-11 9h22l3-17-8 7-6-11-6 11-8-7z\" fill=\"{ink}\"/>")
        }
    };
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"21\" fill=\"{face}\" stroke=\"black\" \
         stroke-width=\"2\"/>{emblem}\n"
    )
}
