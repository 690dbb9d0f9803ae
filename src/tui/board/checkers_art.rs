//! The picture of one checkers square, at any size, with or without colour.

use plyboard::{Checkers, Piece, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::Board;
use crate::play::games::checkers::letter;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Hue, STRONG};

/// Why a square stands out. Each has a sign as well as a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Picked,
    Target,
    Suggested,
    /// Its piece can make a compulsory capture.
    Obliged,
    Last,
}

/// What one square shows.
pub struct Tile {
    pub is_dark: bool,
    pub piece: Option<Piece>,
    pub number: Option<u8>,
    pub mark: Option<Mark>,
    pub has_cursor: bool,
}

const LIGHT_SQUARE: Color = Color::Indexed(223);
const DARK_SQUARE: Color = Color::Indexed(137);
/// The numbers on empty squares.
const FAINT: Color = Color::Indexed(236);
const GOLD: Color = Color::Indexed(220);

const BLACK: Color = Color::Indexed(16);

/// The colours of one side's pieces.
struct Paint {
    face: Color,
    /// The lower edge, in shadow.
    rim: Color,
    ink: Color,
}

/// The colours of a side's pieces.
fn paint(position: &Checkers, side: Side) -> Paint {
    let [face, rim, ink] = match position.hue(side) {
        Hue::Green => [28, 22, 231],
        Hue::Red => [160, 88, 231],
        Hue::Black => [235, 16, 250],
        _ => [231, 250, 238],
    };
    Paint { face: Color::Indexed(face), rim: Color::Indexed(rim), ink: Color::Indexed(ink) }
}

impl Tile {
    /// The colour behind the piece.
    fn ground(&self) -> Color {
        match self.mark {
            Some(Mark::Picked) => Color::Indexed(75),
            _ if self.has_cursor => Color::Indexed(221),
            Some(Mark::Target) => Color::Indexed(110),
            Some(Mark::Suggested) => Color::Indexed(140),
            Some(Mark::Obliged) => Color::Indexed(209),
            Some(Mark::Last) => Color::Indexed(143),
            None if self.is_dark => DARK_SQUARE,
            None => LIGHT_SQUARE,
        }
    }

    /// The mark's sign.
    fn sign(&self) -> Option<&'static str> {
        self.mark.map(|mark| match mark {
            Mark::Picked => "›",
            Mark::Target => "●",
            Mark::Suggested => "◆",
            Mark::Obliged => "!",
            Mark::Last => "·",
        })
    }
}

/// Draws `tile` in `area`.
pub fn draw(position: &Checkers, tile: &Tile, area: Rect, canvas: &mut Canvas) {
    let ground = Style::new().bg(tile.ground());
    // Without colour it is the unused squares that are shaded, which leaves the pieces clear.
    canvas.fill(area, if canvas.theme.colour || tile.is_dark { " " } else { "░" }, ground);
    let (middle_x, middle_y) = (area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
    let inside = area.inner(Margin::new(1, 0));
    match (tile.piece, tile.number) {
        (Some(piece), _) => draw_piece(position, piece, tile, inside, canvas),
        (None, Some(number)) => {
            canvas.put(middle_x, middle_y, &number.to_string(), ground.fg(FAINT))
        }
        (None, None) => {}
    }

    // A sign goes in the middle of an empty square, and otherwise in its margins.
    let ink = STRONG.fg(BLACK);
    let is_free = tile.piece.is_none() && (tile.number.is_none() || area.height > 1);
    match tile.sign() {
        Some(sign) if is_free => {
            canvas.put(middle_x, middle_y + u16::from(tile.number.is_some()), sign, ink)
        }
        Some(sign) => {
            canvas.put(area.x, middle_y, sign, ink);
            canvas.put(area.right() - 1, middle_y, if sign == "›" { "‹" } else { sign }, ink);
        }
        None => {}
    }
    if tile.has_cursor {
        let corners =
            if area.height == 1 { ["[", "]", "[", "]"] } else { ["┏", "┓", "┗", "┛"] };
        for (index, corner) in corners.into_iter().enumerate() {
            let (x, y) =
                ([area.x, area.right() - 1][index % 2], [area.y, area.bottom() - 1][index / 2]);
            // A small square has no room for both, so the sign keeps its left margin.
            if x != area.x
                || y != middle_y
                || is_free
                || tile.mark.is_none_or(|mark| mark == Mark::Last)
            {
                canvas.put(x, y, corner, ink);
            }
        }
    }
}

/// Draws a piece with its letter, its crown if it is a king, and its square's number if it has one.
fn draw_piece(position: &Checkers, piece: Piece, tile: &Tile, area: Rect, canvas: &mut Canvas) {
    let (Piece::Man(side) | Piece::King(side)) = piece;
    let paint = paint(position, side);
    if canvas.theme.colour && !canvas.theme.ascii && area.height > 1 {
        disc(area, &paint, tile.ground(), canvas);
    } else {
        ring(area, side, &paint, canvas);
    }

    let face = Style::new().fg(paint.ink).bg(paint.face);
    let is_king = piece == Piece::King(side);
    let crown = if canvas.theme.ascii { "^" } else { "♛" };
    let crown_style =
        if position.hue(side) == Hue::White { face.fg(Color::Indexed(130)) } else { face.fg(GOLD) };
    let (x, middle) = (area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
    // A large piece wears its crown above its letter, and a small one beside it.
    let is_large = area.height > 3;
    let y = middle
        + u16::from(if is_large {
            is_king && area.height == 4
        } else {
            area.height == 2 && tile.number.is_some()
        });
    canvas.put(x, y, &letter(position, piece), face.bold());
    if is_king && is_large {
        canvas.put(x - 1, y - 1, &crown.repeat(3), crown_style.bold());
    } else if is_king {
        canvas.put(x + 1, y, crown, crown_style.bold());
    }
    if let Some(number) = tile.number.filter(|_| area.height > 1) {
        let (x, y) = if !is_large {
            (x, y - 1)
        } else if area.height == 4 && is_king {
            (x + 1, y)
        } else {
            (x, y + 1)
        };
        canvas.put(x, y, &number.to_string(), face);
    }
}

/// Paints a round piece from half blocks, each of which is about square.
fn disc(area: Rect, paint: &Paint, ground: Color, canvas: &mut Canvas) {
    let (width, height) = (f32::from(area.width), f32::from(2 * area.height));
    let (radius_x, radius_y) =
        (width / 2.0, if area.height > 3 { height / 2.0 - 1.0 } else { height / 2.0 });
    let is_inside = |x: u16, y: u16| {
        let across = (f32::from(x) + 0.5 - width / 2.0) / radius_x;
        let down = (f32::from(y) + 0.5 - height / 2.0) / radius_y;
        across * across + down * down <= 1.05
    };
    let pixel = |x, y| match is_inside(x, y) {
        false => ground,
        true if area.height > 2 && y >= area.height && !is_inside(x, y + 1) => paint.rim,
        true => paint.face,
    };
    for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
        let (top, bottom) = (pixel(x, 2 * y), pixel(x, 2 * y + 1));
        canvas.put(
            area.x + x,
            area.y + y,
            if top == bottom { " " } else { "▀" },
            Style::new().fg(top).bg(bottom),
        );
    }
}

/// Draws a piece in line art: round for the first side and pointed for the second.
fn ring(area: Rect, side: Side, paint: &Paint, canvas: &mut Canvas) {
    let style = STRONG.fg(paint.ink).bg(paint.face);
    let (top, sides, bottom) = match side {
        Side::First => ([".", "-", "."], ["(", " ", ")"], ["'", "-", "'"]),
        Side::Second => (["/", "=", "\\"], ["|", " ", "|"], ["\\", "=", "/"]),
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
}
