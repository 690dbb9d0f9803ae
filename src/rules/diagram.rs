//! A position as an SVG picture, for print: black, white and one grey.

use plyboard::{BoardSize, Checkers, Kalah, Notation, Piece, Side, Square};

use super::Playable;
use super::any::Any;

/// The side of a square or of a hole's place, and the margin around a board.
const CELL: u16 = 60;
const MARGIN: u16 = 30;
/// The room for the caption.
const CAPTION: u16 = 36;

/// `words` of this `size`, centred on `x` and standing on `y`.
fn text(x: u16, y: u16, size: u16, words: impl std::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{words}</text>\n")
}

/// A box with a black edge, with corners of this `radius`.
fn frame([x, y, width, height]: [u16; 4], radius: u16) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"none\" stroke=\"black\" stroke-width=\"2\"/>\n"
    )
}

/// `piece` around a point: black for the first side and white for the second, with a crown on a king.
fn disc(x: u16, y: u16, piece: Piece) -> String {
    let (Piece::Man(side) | Piece::King(side)) = piece;
    let (face, ink) = [("black", "white"), ("white", "black")][side as usize];
    let inner = match piece {
        Piece::Man(_) => {
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"13\" fill=\"none\" stroke=\"{ink}\"/>")
        }
        Piece::King(_) => {
            format!("<path d=\"M{x} {y}m-11 9h22l3-17-8 7-6-11-6 11-8-7z\" fill=\"{ink}\"/>")
        }
    };
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"21\" fill=\"{face}\" stroke=\"black\" stroke-width=\"2\"/>{inner}\n"
    )
}

/// A checkers board, with its width and height. 8x8 has its square numbers, and the others coordinates.
fn checkers(position: &Checkers, near: Side) -> (String, u16, u16) {
    let (size, mut shapes) = (position.rules().size(), String::new());
    let (count, side) = (size.width(), CELL * u16::from(size.width()));
    for square in (0..count * count).filter_map(|at| Square::new(at % count, at / count)) {
        let (file, row, last) = (square.file(), square.row(), count - 1);
        let (across, down) =
            if near == Side::First { (file, last - row) } else { (last - file, row) };
        let [x, y] = [across, down].map(|at| MARGIN + CELL * u16::from(at));
        if size.is_playable(square) {
            shapes += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#cccccc\"/>\n"
            );
            shapes.extend(
                (size == BoardSize::Eight).then(|| text(x + 9, y + 12, 12, square.number())),
            );
            shapes.extend(
                position
                    .piece_at(square)
                    .map(|piece| disc(x + CELL / 2 + 1, y + CELL / 2 + 2, piece)),
            );
        }
        if size != BoardSize::Eight {
            shapes.extend((across == 0).then(|| text(MARGIN / 2, y + CELL / 2 + 5, 14, row + 1)));
            shapes.extend(
                (down == 0).then(|| text(x + CELL / 2, MARGIN - 9, 14, char::from(b'A' + file))),
            );
        }
    }
    (shapes + &frame([MARGIN, MARGIN, side, side], 0), side, side)
}

/// A Kalah board, with its width and height. The near side's holes run along the bottom toward its pot.
fn kalah(position: &Kalah, near: Side) -> (String, u16, u16) {
    let holes = position.holes().len() as u16;
    let (width, height) = (CELL * (holes + 2) + 10, 2 * CELL + 10);
    let mut shapes = frame([MARGIN, MARGIN, width, height], 20);
    for side in Side::BOTH {
        let x =
            |place: u16| MARGIN + 5 + CELL * if side == near { place } else { holes + 1 - place };
        let (y, label) = if side == near {
            (MARGIN + 5 + CELL, MARGIN + height + 16)
        } else {
            (MARGIN + 5, MARGIN - 7)
        };
        for hole in position.holes() {
            let x = x(hole.number().into());
            shapes += &frame([x + 5, y + 5, CELL - 10, CELL - 10], CELL / 2 - 5);
            shapes += &(text(x + CELL / 2, y + CELL / 2 + 8, 22, position.beans(side, hole))
                + &text(x + CELL / 2, label, 12, hole.number()));
        }
        let x = x(holes + 1);
        shapes += &frame([x + 5, MARGIN + 10, CELL - 10, 2 * CELL - 10], CELL / 2 - 5);
        shapes += &(text(x + CELL / 2, MARGIN + CELL + 13, 22, position.pot(side))
            + &text(x + CELL / 2, label, 14, position.side_name(side)));
    }
    (shapes, width, height + 14)
}

/// The whole picture of `position`, with the `near` side at the bottom and the side to move below it.
pub fn svg<G: Playable>(position: &G, near: Side) -> String {
    let (shapes, width, height) = match position.any() {
        Any::Checkers(board) => checkers(&board, near),
        Any::Kalah(board) => kalah(&board, near),
    };
    let key = match (position.side_name(Side::First), position.turn()) {
        ("Green", Side::First) => " (black pieces)",
        ("Green", Side::Second) => " (white pieces)",
        _ => "",
    };
    let caption = match position.outcome() {
        Some(_) => position.ending(),
        None => format!("{}{key} to move", position.mover()),
    };
    let (width, height) = (width + 2 * MARGIN, height + MARGIN + CAPTION + 8);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <title>{position}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{shapes}{}</svg>\n",
        text(width / 2, height - 14, (width / 20).clamp(14, 24), caption)
    )
}
