//! The picture of one checkers square. A mark is a colour, or without colour a sign.

use plyboard::{Checkers, Piece};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::piece;
use crate::tui::canvas::Canvas;
use crate::tui::theme::STRONG;

/// Why a square stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Picked,
    Target,
    Suggested,
    /// Part of a move that was a mistake.
    Blunder,
    /// Its piece can make a compulsory capture.
    Obliged,
    Last,
}

/// What one square shows.
pub struct Tile {
    pub is_dark: bool,
    pub piece: Option<Piece>,
    /// The piece that the last move captured here.
    pub taken: Option<Piece>,
    pub number: Option<u8>,
    pub mark: Option<Mark>,
    pub has_cursor: bool,
}

const LIGHT_SQUARE: Color = Color::Indexed(223);
const DARK_SQUARE: Color = Color::Indexed(137);
/// The squares' numbers.
const FAINT: Color = Color::Indexed(238);
const INK: Style = STRONG.fg(Color::Indexed(16));

impl Mark {
    /// Its colour and its sign.
    fn look(self) -> (u8, &'static str) {
        match self {
            Mark::Picked => (33, "›"),
            Mark::Target => (110, "●"),
            Mark::Suggested => (140, "◆"),
            Mark::Blunder => (174, "?"),
            Mark::Obliged => (208, "!"),
            Mark::Last => (143, "·"),
        }
    }
}

impl Tile {
    /// The colour behind the piece.
    fn ground(&self) -> Color {
        match self.mark {
            None | Some(Mark::Last) if self.has_cursor => Color::Indexed(178),
            Some(mark) => Color::Indexed(mark.look().0),
            None if self.is_dark => DARK_SQUARE,
            None => LIGHT_SQUARE,
        }
    }
}

/// Draws `tile` in `area`.
pub fn draw(position: &Checkers, tile: &Tile, area: Rect, canvas: &mut Canvas) {
    let (ground, has_colour) = (Style::new().bg(tile.ground()), canvas.theme.colour);
    // Without colour it is the unused squares that are shaded, which leaves the pieces clear.
    canvas.fill(area, if has_colour || tile.is_dark { " " } else { "░" }, ground);
    let (middle_x, middle_y) = (area.x + area.width / 2, area.y + area.height / 2);
    let is_roomy = area.height > 3 && has_colour && !canvas.theme.ascii;
    let is_bare = tile.piece.is_none() && (area.height > 1 || tile.taken.is_none());
    let number = tile.number.filter(|_| is_bare || is_roomy);
    if let Some(piece) = tile.piece {
        piece::draw(position, piece, area, tile.ground(), canvas);
    } else if let Some(Piece::Man(side) | Piece::King(side)) = tile.taken {
        canvas.put(middle_x, middle_y, "×", STRONG.fg(piece::paint(position, side).face));
    }
    if let Some(number) = number {
        let x = area.x + u16::from(area.height == 1 || tile.has_cursor);
        canvas.put(x, area.y, &number.to_string(), ground.fg(FAINT));
    }

    // A sign goes in the middle of an empty square, and otherwise in its margins.
    let is_free = tile.piece.is_none() && (number.is_none() || area.height > 1);
    let sign = tile.mark.filter(|_| !has_colour).map(|mark| mark.look().1);
    if let Some(sign) = sign.filter(|_| is_free) {
        canvas.put(middle_x, middle_y, sign, INK);
    } else if let Some(sign) = sign {
        canvas.put(area.x, middle_y, sign, INK);
        canvas.put(
            area.right() - 1,
            middle_y,
            if tile.mark == Some(Mark::Picked) { "‹" } else { sign },
            INK,
        );
    }
    let corners =
        if area.height == 1 { ["[", "]", "[", "]"] } else { ["┏", "┓", "┗", "┛"] };
    for (index, corner) in corners.into_iter().enumerate().filter(|_| tile.has_cursor) {
        let (x, y) =
            ([area.x, area.right() - 1][index % 2], [area.y, area.bottom() - 1][index / 2]);
        // A small square has no room for both, so the sign keeps its left margin.
        if (x, y) != (area.x, middle_y)
            || is_free
            || sign.is_none()
            || tile.mark == Some(Mark::Last)
        {
            canvas.put(x, y, corner, INK.bg(tile.ground()));
        }
    }
}
