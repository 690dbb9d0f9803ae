//! The picture of a checkers piece, at any size, with or without colour.

use plyboard::{Checkers, Piece, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::Board;
use crate::rules::checkers::letter;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Hue, STRONG};

/// The colours of one side's pieces.
pub struct Paint {
    pub face: Color,
    crown: Color,
}

/// The colours of `side`. One side is far lighter than the dark squares and the other far darker,
/// so that they differ to a player who cannot tell red from green.
pub fn paint(position: &Checkers, side: Side) -> Paint {
    let [face, crown] = match position.hue(side) {
        Hue::Green => [120, 22],
        Hue::Red => [124, 220],
        Hue::Black => [234, 220],
        _ => [231, 130],
    };
    Paint { face: Color::Indexed(face), crown: Color::Indexed(crown) }
}

/// Draws `piece` on a `square` whose colour is `ground`.
pub fn draw(position: &Checkers, piece: Piece, square: Rect, ground: Color, canvas: &mut Canvas) {
    let (Piece::Man(side) | Piece::King(side)) = piece;
    let (paint, is_king) = (paint(position, side), piece == Piece::King(side));
    if !canvas.theme.colour || canvas.theme.ascii {
        let style = STRONG.fg(paint.crown).bg(paint.face);
        return line_art(
            &letter(position, piece),
            piece,
            square.inner(Margin::new(1, 0)),
            style,
            canvas,
        );
    }
    if square.height == 1 {
        let glyph = if is_king { "♛" } else { "●" };
        return canvas.put(square.x + square.width / 2, square.y, glyph, STRONG.fg(paint.face));
    }
    disc(square, paint.face, ground, canvas);
    if is_king {
        crown(square, STRONG.fg(paint.crown).bg(paint.face), canvas);
    }
}

/// Paints a circle. Each column ends in a lower block as tall as the circle is there, with the
/// two colours swapped in the bottom half.
fn disc(square: Rect, face: Color, ground: Color, canvas: &mut Canvas) {
    const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let middle = f32::from(square.height) / 2.0;
    // In rows. A cell is half as wide as it is tall.
    let radius = if square.height == 2 { 0.95 } else { 0.9 * middle };
    let step = if canvas.theme.eighths { 1.0 } else { 4.0 };
    for x in 0..square.width {
        let across = (f32::from(x) + 0.5 - f32::from(square.width) / 2.0) / 2.0;
        let reach = (radius * radius - across * across).max(0.0).sqrt();
        for y in 0..square.height {
            let (top, bottom) = (f32::from(y), f32::from(y + 1));
            let covered = (bottom.min(middle + reach) - top.max(middle - reach)).max(0.0);
            let eighths = ((8.0 * covered / step).round() * step) as usize;
            let is_middle = top < middle && middle < bottom;
            let (block, style) = match eighths {
                0 => continue,
                1..4 if is_middle => continue,
                _ if eighths == 8 || is_middle => (" ", Style::new().bg(face)),
                _ if bottom <= middle => (BLOCKS[eighths], Style::new().fg(face).bg(ground)),
                _ => (BLOCKS[8 - eighths], Style::new().fg(ground).bg(face)),
            };
            canvas.put(square.x + x, square.y + y, block, style);
        }
    }
}

/// Draws the largest crown that fits on the disc in `square`.
fn crown(square: Rect, style: Style, canvas: &mut Canvas) {
    let rows: &[&str] = match (square.height, canvas.theme.eighths) {
        (2, _) => &["♛♛"],
        (3, true) => &["▙█▟"],
        (3, false) => &["█▄█"],
        (4, true) => &["▅▁▅▁▅", "▀▀▀▀▀"],
        (4..=6, _) => &["▄ ▄ ▄", "█████"],
        (7..=9, _) => &["▄   ▄   ▄", "██▄███▄██", "▀███████▀"],
        _ => &["▄     ▄     ▄", "██▄ ▄███▄ ▄██", "█████████████", " ▀▀▀▀▀▀▀▀▀▀▀ "],
    };
    let top = square.y + (square.height - rows.len() as u16) / 2;
    for (y, row) in (top..).zip(rows) {
        canvas.put(square.x + (square.width - row.chars().count() as u16) / 2, y, row, style);
    }
}

/// Draws a piece in characters, with its `letter`: round for the first side and pointed for the second.
fn line_art(letter: &str, piece: Piece, area: Rect, style: Style, canvas: &mut Canvas) {
    let (top, sides, bottom) = match piece {
        Piece::Man(Side::First) | Piece::King(Side::First) => {
            ([".", "-", "."], ["(", " ", ")"], ["'", "-", "'"])
        }
        _ => (["/", "=", "\\"], ["|", " ", "|"], ["\\", "=", "/"]),
    };
    for y in 0..area.height {
        let [left, middle, right] = match y {
            _ if area.height == 1 => [" "; 3],
            _ if area.height == 2 => sides,
            0 => top,
            _ if y == area.height - 1 => bottom,
            _ => sides,
        };
        let row =
            format!("{left}{}{right}", middle.repeat(usize::from(area.width.saturating_sub(2))));
        canvas.put(area.x, area.y + y, &row, style);
    }
    let (x, y) = (area.x + (area.width - 1) / 2, area.y + area.height / 2);
    canvas.put(x, y, letter, style);
    let crown = if canvas.theme.ascii { "^" } else { "♛" };
    match piece {
        Piece::King(_) if area.height > 3 => canvas.put(x - 1, y - 1, &crown.repeat(3), style),
        Piece::King(_) => canvas.put(x + 1, y, crown, style),
        Piece::Man(_) => {}
    }
}
