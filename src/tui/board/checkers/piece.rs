//! How a checkers piece looks: its crown, and the ways to draw it where a disc will not do.

use plyboard::{Checkers, Piece, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use crate::preferences::theme::Paint;
use crate::rules::checkers::letter;
use crate::tui::board::Board;
use crate::tui::canvas::Canvas;
use crate::tui::style::{Hue, STRONG, painted};

/// The top, middle and bottom rows of the first side's outline. The middle character of each row is
/// repeated to make the outline wider.
const ROUND_OUTLINE: [&str; 3] = [".-.", "( )", "'-'"];
/// The top, middle and bottom rows of the second side's outline.
const POINTED_OUTLINE: [&str; 3] = ["/=\\", "| |", "\\=/"];

/// The letter and the colours of one piece.
pub struct PieceLook {
    side: Side,
    letter: String,
    pub is_king: bool,
    pub face_colour: Color,
    crown_colour: Color,
}

impl PieceLook {
    /// How `piece` looks on the board of `position`.
    pub fn of(position: &Checkers, piece: Piece) -> PieceLook {
        let (Piece::Man(side) | Piece::King(side)) = piece;
        let hue = position.hue(side);
        let crown = match hue {
            Hue::Green => Paint::GreenCrown,
            Hue::Red => Paint::RedCrown,
            Hue::Black => Paint::BlackCrown,
            _ => Paint::WhiteCrown,
        };
        PieceLook {
            side,
            letter: letter(position, piece),
            is_king: matches!(piece, Piece::King(_)),
            face_colour: painted(hue.paint()),
            crown_colour: painted(crown),
        }
    }

    /// The style of a crown or a letter on the face of this piece.
    fn style(&self) -> Style {
        STRONG.fg(self.crown_colour).bg(self.face_colour)
    }

    /// Draws the largest crown that fits on the piece, when that is a disc in `square`.
    pub fn draw_crown(&self, square: Rect, canvas: &mut Canvas) {
        let has_eighths = canvas.features.eighths;
        let rows: &[&str] = match square.height {
            2 if square.width.is_multiple_of(2) => &["♛♛"],
            2 => &["♛"],
            3 if has_eighths => &["▙█▟"],
            3 => &["█▄█"],
            4 if has_eighths => &["▅▁▅▁▅", "▀▀▀▀▀"],
            4..=6 => &["▄ ▄ ▄", "█████"],
            7..=9 => &["▄   ▄   ▄", "██▄███▄██", "▀███████▀"],
            _ => &["▄     ▄     ▄", "██▄ ▄███▄ ▄██", "█████████████", " ▀▀▀▀▀▀▀▀▀▀▀ "],
        };
        let top = square.y + (square.height - rows.len() as u16) / 2;
        for (y, row) in (top..).zip(rows) {
            let x = square.x + (square.width - row.chars().count() as u16) / 2;
            canvas.put(x, y, row, self.style());
        }
    }

    /// Draws the piece as a coloured dot, or a king as a crown, in a `square` of one row.
    pub fn draw_as_dot(&self, square: Rect, canvas: &mut Canvas) {
        let symbol = if self.is_king { "♛" } else { "●" };
        canvas.put(square.x + square.width / 2, square.y, symbol, STRONG.fg(self.face_colour));
    }

    /// Draws the piece in the two middle cells of a `square` of one row: its colour, and any crown. If
    /// there can be no discs, it has its letter too.
    pub fn draw_as_chip(&self, square: Rect, canvas: &mut Canvas) {
        let letter = if canvas.has_discs() { " " } else { &self.letter };
        let crown = if self.is_king { small_crown(canvas) } else { " " };
        canvas.put(square.x + 1, square.y, &format!("{letter}{crown}"), self.style());
    }

    /// Draws the piece in `square` as its letter inside an outline. The first side's outline is
    /// round and the second's is pointed, so that they differ without colour.
    pub fn draw_as_outline(&self, square: Rect, canvas: &mut Canvas) {
        let area = square.inner(Margin::new(1, 0));
        let [top, middle, bottom] =
            if self.side == Side::First { ROUND_OUTLINE } else { POINTED_OUTLINE };
        let has_top_and_bottom = area.height > 2;
        for y in area.top()..area.bottom() {
            let row = if has_top_and_bottom && y == area.top() {
                top
            } else if has_top_and_bottom && y == area.bottom() - 1 {
                bottom
            } else {
                middle
            };
            canvas.put(area.x, y, &stretched(row, area.width), self.style());
        }

        let x = area.x + (area.width - 1) / 2;
        let y = area.y + area.height / 2;
        canvas.put(x, y, &self.letter, self.style());
        if self.is_king {
            let crown = small_crown(canvas);
            let has_row_above_letter = area.height > 3;
            if has_row_above_letter {
                canvas.put(x - 1, y - 1, &crown.repeat(3), self.style());
            } else if has_top_and_bottom {
                canvas.put(x + 1, y, crown, self.style());
            } else {
                canvas.put(x, area.y, crown, self.style());
            }
        }
    }
}

/// A crown of one character that the terminal can show.
fn small_crown(canvas: &Canvas) -> &'static str {
    if canvas.features.ascii { "^" } else { "♛" }
}

/// A `row` of three ASCII characters, with the middle one repeated to make it `width` long.
fn stretched(row: &str, width: u16) -> String {
    let middle = row[1..2].repeat(width.saturating_sub(2).into());
    format!("{}{middle}{}", &row[..1], &row[2..])
}
