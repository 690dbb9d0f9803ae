//! The picture of one checkers square and its piece, at any size. A highlight is a colour, or
//! without colour a sign.

use plyboard::{Checkers, Piece, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::{Board, Highlight, INK, WOOD};
use crate::preferences::theme::Paint;
use crate::rules::checkers::letter;
use crate::tui::canvas::Canvas;
use crate::tui::style::{Hue, STRONG, painted};

const LIGHT_SQUARE: Color = painted(Paint::LightSquare);
const UNDER_CURSOR: Color = painted(Paint::CursorSquare);
/// The squares' numbers, and those that are on a black piece.
const FAINT: Color = painted(Paint::Number);
const PALE: Color = painted(Paint::PaleNumber);

/// What one square of `position` shows, and where.
pub struct Tile {
    pub position: Checkers,
    pub area: Rect,
    pub is_dark: bool,
    pub piece: Option<Piece>,
    /// The piece that the last move captured here.
    pub taken: Option<Piece>,
    pub number: Option<u8>,
    /// The highlights of its left half and its right, which differ where two moves meet.
    pub(super) halves: Option<[Highlight; 2]>,
    pub has_cursor: bool,
}

impl Tile {
    /// Draws the square, and all that is on it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (area, has_colour) = (self.area, canvas.features.colour);
        // Without colour it is the unused squares that are shaded, which leaves the pieces clear.
        let shade = if has_colour || self.is_dark { " " } else { "░" };
        for column in area.columns() {
            canvas.fill(column, shade, Style::new().bg(self.ground(column.x)));
        }
        let (middle_x, middle_y) = (area.x + area.width / 2, area.y + area.height / 2);
        let has_discs = has_colour && !canvas.features.ascii;
        match (self.piece, self.taken) {
            (Some(piece), _) if area.height == 1 => self.token(piece, has_discs, canvas),
            (Some(piece), _) if has_discs => self.disc(piece, canvas),
            (Some(piece), _) => self.line_art(piece, canvas),
            (_, Some(taken)) => canvas.put(middle_x, middle_y, "×", STRONG.fg(self.paint(taken).0)),
            _ => {}
        }

        // A sign goes in the middle of an empty square, and otherwise in its margins.
        let is_free = self.piece.is_none() && (self.number.is_none() || area.height > 1);
        let signed = if has_colour { None } else { self.halves };
        if let Some([left, right]) = signed {
            if is_free && left == right {
                canvas.put(middle_x, middle_y, left.look().1[0], INK);
            } else {
                canvas.put(area.x, middle_y, left.look().1[0], INK);
                canvas.put(area.right() - 1, middle_y, right.look().1[1], INK);
            }
        }
        self.draw_number(has_discs, canvas);
        if self.has_cursor {
            let corners =
                if area.height == 1 { [["[", "]"]; 2] } else { [["┏", "┓"], ["┗", "┛"]] };
            // A small square has no room for both, so the sign keeps its left margin.
            let keeps_sign = !is_free && signed.is_some_and(|[left, _]| left != Highlight::Last);
            for (y, [left, right]) in [area.y, area.bottom() - 1].into_iter().zip(corners) {
                if !keeps_sign || y != middle_y {
                    canvas.put(area.x, y, left, INK.bg(self.ground(area.x)));
                }
                canvas.put(area.right() - 1, y, right, INK.bg(self.ground(area.right())));
            }
        }
    }

    /// Writes the square's number, if it has one: in the corner, or on a piece that covers that.
    fn draw_number(&self, has_discs: bool, canvas: &mut Canvas) {
        let Some(number) = self.number else { return };
        let (Rect { x, y, width, height }, text) = (self.area, number.to_string());
        let corner = x + u16::from(self.has_cursor);
        let faint = Style::new().fg(FAINT).bg(self.ground(x));
        let is_split = self.halves.is_some_and(|[left, right]| left != right);
        let is_crowded = is_split || (self.has_cursor && self.piece.or(self.taken).is_some());
        match self.piece {
            // One row has no room for a number, a piece, and a sign on either side.
            _ if height == 1 && is_crowded => {}
            _ if height == 1 => canvas.put(corner, y, &format!("{text:>2}"), faint),
            Some(piece) if height <= 3 || !has_discs => {
                let (Piece::Man(side) | Piece::King(side), (face, _)) = (piece, self.paint(piece));
                let ink = if self.position.hue(side) == Hue::Black { PALE } else { FAINT };
                let below_crown = u16::from(matches!(piece, Piece::King(_)));
                let down = if has_discs { (height - 1) / 2 + below_crown } else { 0 };
                let across = (width - text.len() as u16) / 2;
                canvas.put(x + across, y + down, &text, Style::new().fg(ink).bg(face));
            }
            _ => canvas.put(corner, y, &text, faint),
        }
    }

    /// The colour behind the piece, in column `x` of the screen.
    fn ground(&self, x: u16) -> Color {
        let half = usize::from(x >= self.area.x + self.area.width / 2);
        match self.halves.map(|halves| halves[half]) {
            None | Some(Highlight::Last) if self.has_cursor => UNDER_CURSOR,
            Some(highlight) => highlight.look().0,
            None if self.is_dark => WOOD,
            None => LIGHT_SQUARE,
        }
    }

    /// The colours of `piece` and of its crown.
    fn paint(&self, (Piece::Man(side) | Piece::King(side)): Piece) -> (Color, Color) {
        let (face, crown) = match self.position.hue(side) {
            Hue::Green => (Paint::Green, Paint::GreenCrown),
            Hue::Red => (Paint::Red, Paint::RedCrown),
            Hue::Black => (Paint::Black, Paint::BlackCrown),
            _ => (Paint::White, Paint::WhiteCrown),
        };
        (painted(face), painted(crown))
    }

    /// Draws `piece` in a square of one row: as a dot or a crown, or else as its letter.
    fn token(&self, piece: Piece, has_discs: bool, canvas: &mut Canvas) {
        let (Rect { x, y, .. }, (face, gold)) = (self.area, self.paint(piece));
        let (letter, style) = (letter(&self.position, piece), STRONG.fg(gold).bg(face));
        let is_king = matches!(piece, Piece::King(_));
        let crown = if canvas.features.ascii { "^" } else { "♛" };
        match self.number {
            _ if has_discs && is_king => canvas.put(x + 2, y, crown, STRONG.fg(face)),
            _ if has_discs => canvas.put(x + 2, y, "●", STRONG.fg(face)),
            Some(_) => canvas.put(x + 2, y, &letter, style),
            None => canvas.put(x + 1, y, &(letter + if is_king { crown } else { " " }), style),
        }
    }

    /// Paints `piece` as a circle. Each column ends in a lower block as tall as the circle is there,
    /// with the two colours swapped in the bottom half.
    fn disc(&self, piece: Piece, canvas: &mut Canvas) {
        const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
        let (square, (face, gold)) = (self.area, self.paint(piece));
        let middle = f32::from(square.height) / 2.0;
        // In rows. A cell is half as wide as it is tall.
        let radius = if square.height == 2 { 0.95 } else { 0.9 * middle };
        let step = if canvas.features.eighths { 1.0 } else { 4.0 };
        for x in 0..square.width {
            let across = (f32::from(x) + 0.5 - f32::from(square.width) / 2.0) / 2.0;
            let reach = (radius * radius - across * across).max(0.0).sqrt();
            let ground = self.ground(square.x + x);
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
        if matches!(piece, Piece::King(_)) {
            crown(square, STRONG.fg(gold).bg(face), canvas);
        }
    }

    /// Draws `piece` as a letter in an outline: round for the first side, pointed for the second.
    fn line_art(&self, piece: Piece, canvas: &mut Canvas) {
        let (area, (face, gold)) = (self.area.inner(Margin::new(1, 0)), self.paint(piece));
        let style = STRONG.fg(gold).bg(face);
        let [top, sides, bottom] = match piece {
            Piece::Man(Side::First) | Piece::King(Side::First) => [".-.", "( )", "'-'"],
            _ => ["/=\\", "| |", "\\=/"],
        };
        for y in 0..area.height {
            let row = match y {
                0 if area.height > 2 => top,
                _ if area.height > 2 && y == area.height - 1 => bottom,
                _ => sides,
            };
            let middle = row[1..2].repeat(area.width.saturating_sub(2).into());
            canvas.put(area.x, area.y + y, &[&row[..1], &middle, &row[2..]].concat(), style);
        }
        let (x, y) = (area.x + (area.width - 1) / 2, area.y + area.height / 2);
        canvas.put(x, y, &letter(&self.position, piece), style);
        let crown = if canvas.features.ascii { "^" } else { "♛" };
        match piece {
            Piece::King(_) if area.height > 3 => canvas.put(x - 1, y - 1, &crown.repeat(3), style),
            Piece::King(_) => canvas.put(x + 1, y, crown, style),
            Piece::Man(_) => {}
        }
    }
}

/// Draws the largest crown that fits on the disc in `square`.
fn crown(square: Rect, style: Style, canvas: &mut Canvas) {
    let rows: &[&str] = match (square.height, canvas.features.eighths) {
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
