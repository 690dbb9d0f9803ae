//! The picture of one checkers square, at any size. A highlight is a colour, or without colour a sign.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::piece::PieceLook;
use crate::preferences::theme::Paint;
use crate::tui::board::disc::Disc;
use crate::tui::board::highlight::Highlight;
use crate::tui::board::{INK, WOOD};
use crate::tui::canvas::Canvas;
use crate::tui::style::{STRONG, painted};

const LIGHT_SQUARE: Color = painted(Paint::LightSquare);
const UNDER_CURSOR: Color = painted(Paint::CursorSquare);
const NUMBER: Color = painted(Paint::Number);
/// The smallest square that has a disc.
pub const NARROW_SQUARE: Size = Size::new(5, 2);

/// What one square shows, and where.
pub struct Tile {
    pub area: Rect,
    pub is_dark: bool,
    pub piece: Option<PieceLook>,
    /// The piece that the last move captured here.
    pub taken: Option<PieceLook>,
    /// The square's standard number, on an 8x8 board.
    pub number: Option<u8>,
    pub highlights: Option<Halves>,
    pub has_cursor: bool,
}

/// The highlights of the two halves of a square, which differ where two moves meet.
#[derive(Clone, Copy)]
pub struct Halves {
    pub left: Highlight,
    pub right: Highlight,
}

impl Tile {
    /// Draws the square, and all that is on it.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_background(canvas);
        if let Some(piece) = &self.piece {
            self.draw_piece(piece, canvas);
        }
        if let Some(taken) = &self.taken {
            let middle = self.middle();
            canvas.put(middle.x, middle.y, "×", STRONG.fg(taken.face_colour));
        }
        if let Some(halves) = self.signed_highlights(canvas) {
            self.draw_signs(halves, canvas);
        }
        if let Some(number) = self.shown_number(canvas) {
            // The first column is left for the cursor and for signs.
            canvas.put(self.area.x + 1, self.area.y, &number.to_string(), Style::new().fg(NUMBER));
        }
        if self.has_cursor {
            self.draw_cursor(canvas);
        }
    }

    /// The cell in the middle of the square.
    fn middle(&self) -> Position {
        Position::new(self.area.x + self.area.width / 2, self.area.y + self.area.height / 2)
    }

    /// The colour of the square itself, in column `x` of the screen.
    fn background_at(&self, x: u16) -> Color {
        let is_left = x < self.middle().x;
        let highlight =
            self.highlights.map(|halves| if is_left { halves.left } else { halves.right });
        match highlight {
            None | Some(Highlight::Last) if self.has_cursor => UNDER_CURSOR,
            Some(highlight) => highlight.colour(),
            None if self.is_dark => WOOD,
            None => LIGHT_SQUARE,
        }
    }

    /// Fills the square with its colour.
    fn draw_background(&self, canvas: &mut Canvas) {
        // Without colour it is the unused squares that are shaded, which leaves the pieces clear.
        let shade = if canvas.features.colour || self.is_dark { " " } else { "░" };
        for column in self.area.columns() {
            canvas.fill(column, shade, Style::new().bg(self.background_at(column.x)));
        }
    }

    /// Draws `piece` in the best way that the square's size and the terminal allow.
    fn draw_piece(&self, piece: &PieceLook, canvas: &mut Canvas) {
        let is_one_row = self.area.height == 1;
        // Among numbered squares a dot would be smaller than the numbers.
        if is_one_row && canvas.has_discs() && self.number.is_none() {
            piece.draw_as_dot(self.area, canvas);
        } else if is_one_row {
            piece.draw_as_chip(self.area, canvas);
        } else if canvas.has_discs() {
            self.draw_disc(piece, canvas);
        } else {
            piece.draw_as_outline(self.area, canvas);
        }
    }

    /// Draws `piece` as a disc, with a crown if it is a king.
    fn draw_disc(&self, piece: &PieceLook, canvas: &mut Canvas) {
        // A disc leaves a little of its square showing, and the corners free for the cursor.
        let diameter = match self.area.as_size() {
            NARROW_SQUARE => 1.8,
            Size { height: 2, .. } => 1.9,
            Size { height, .. } => 0.9 * f32::from(height),
        };
        let disc = Disc { diameter, colour: piece.face_colour };
        disc.draw(self.area, |x| self.background_at(x), canvas);
        if self.area.as_size() == NARROW_SQUARE && canvas.features.eighths && !self.has_cursor {
            self.round_off_sides(piece, canvas);
        }
        if piece.is_king {
            piece.draw_crown(self.area, canvas);
        }
    }

    /// Adds half a column to each side of the `piece` in a narrow square, where it would otherwise look
    /// square. The cursor's brackets need the same cells.
    fn round_off_sides(&self, piece: &PieceLook, canvas: &mut Canvas) {
        let style = Style::new().fg(piece.face_colour);
        for (row, (left, right)) in self.area.rows().zip([("▗", "▖"), ("▝", "▘")]) {
            canvas.put(row.x, row.y, left, style);
            canvas.put(row.right() - 1, row.y, right, style);
        }
    }

    /// The square's highlights, if they have to be shown as signs because there is no colour.
    fn signed_highlights(&self, canvas: &Canvas) -> Option<Halves> {
        if canvas.features.colour { None } else { self.highlights }
    }

    /// Whether the middle of the square has neither a piece nor a number in the way of a sign.
    fn is_middle_free(&self, canvas: &Canvas) -> bool {
        let has_number_in_way = self.shown_number(canvas).is_some() && self.area.height == 1;
        self.piece.is_none() && !has_number_in_way
    }

    /// Writes the signs of a square's highlights: one in the middle if that will do, and otherwise
    /// one at each side.
    fn draw_signs(&self, halves: Halves, canvas: &mut Canvas) {
        let middle = self.middle();
        if self.is_middle_free(canvas) && halves.left == halves.right {
            canvas.put(middle.x, middle.y, halves.left.sign(), INK);
        } else {
            canvas.put(self.area.x, middle.y, halves.left.sign(), INK);
            canvas.put(self.area.right() - 1, middle.y, halves.right.closing_sign(), INK);
        }
    }

    /// The number to write on the square. Only an empty square shows its number, and one of a single row
    /// has no room for it beside the cross of a capture.
    fn shown_number(&self, canvas: &Canvas) -> Option<u8> {
        let has_cross_in_way = self.taken.is_some() && self.area.height == 1;
        if canvas.hides_numbers || self.piece.is_some() || has_cross_in_way {
            return None;
        }
        self.number
    }

    /// Draws the cursor as brackets at the corners of the square.
    fn draw_cursor(&self, canvas: &mut Canvas) {
        if self.area.height == 1 {
            self.draw_brackets(self.area.y, "[", "]", canvas);
        } else {
            self.draw_brackets(self.area.y, "┏", "┓", canvas);
            self.draw_brackets(self.area.bottom() - 1, "┗", "┛", canvas);
        }
    }

    /// Writes the cursor's `left` and `right` brackets at the sides of the square, in row `y`.
    fn draw_brackets(&self, y: u16, left: &str, right: &str, canvas: &mut Canvas) {
        // In a small square the signs are in this same row. The left one then stays in place of its
        // bracket, unless it only marks the last move.
        let has_signs_here = y == self.middle().y && !self.is_middle_free(canvas);
        let sign_matters =
            self.signed_highlights(canvas).is_some_and(|halves| halves.left != Highlight::Last);
        let keeps_sign = has_signs_here && sign_matters;

        let left_x = self.area.x;
        let right_x = self.area.right() - 1;
        if !keeps_sign {
            canvas.put(left_x, y, left, INK.bg(self.background_at(left_x)));
        }
        canvas.put(right_x, y, right, INK.bg(self.background_at(right_x)));
    }
}
