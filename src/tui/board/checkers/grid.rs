//! Where the squares of a checkers board and their coordinates go.

use plyboard::{BoardSize, Checkers, CheckersRules, Square};
use ratatui::layout::{Rect, Size};

use super::contents::{spot_of, tile_of};
use super::tile::NARROW_SQUARE;
use crate::tui::board::Scene;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::style::MUTED;

/// The most rows of the screen that one square takes.
const TALLEST_SQUARE: u16 = 12;
/// The smallest square: two cells for a piece or a number, between the cursor's brackets.
const SMALLEST_SQUARE: Size = Size::new(4, 1);

/// The size of the largest picture of the board of `rules` that fits in `room`, or else of the smallest.
///
/// A square has only a few possible sizes, so each is tried, from the largest down: O(s) time and
/// space for s sizes.
pub fn largest_picture(rules: CheckersRules, room: Size) -> Size {
    for square in square_sizes() {
        let size = picture_size(rules, square);
        if size.width <= room.width && size.height <= room.height {
            return size;
        }
    }
    picture_size(rules, SMALLEST_SQUARE)
}

/// The sizes that a square can have, the largest first. Each has about twice as many columns as rows,
/// so that it looks square.
fn square_sizes() -> Vec<Size> {
    let mut sizes = Vec::new();
    for height in (3..=TALLEST_SQUARE).rev() {
        sizes.push(Size::new(2 * height + 1, height));
    }
    sizes.extend([Size::new(6, 2), NARROW_SQUARE, SMALLEST_SQUARE]);
    sizes
}

/// The size of the picture of the board of `rules`, whose squares each have the size `square`.
fn picture_size(rules: CheckersRules, square: Size) -> Size {
    let squares = u16::from(rules.size().width());
    let margin = margin(rules);
    let width = margin.width + squares * square.width;
    let height = margin.height + squares * square.height;
    Size::new(width, height)
}

/// The columns left of the board of `rules`, and the rows below it, that are kept for the coordinates.
/// A numbered board has none, as its squares carry their own numbers.
fn margin(rules: CheckersRules) -> Size {
    if rules.is_numbered() { Size::ZERO } else { Size::new(2, 1) }
}

/// Draws every square of `scene` in `area`, with any coordinates on the left and below.
pub fn draw(scene: &Scene<Checkers>, area: Rect, canvas: &mut Canvas) {
    let board = scene.position.rules().size();
    let margin = margin(scene.position.rules());
    let has_coordinates = margin != Size::ZERO;
    let squares = u16::from(board.width());
    let width = (area.width.saturating_sub(margin.width) / squares).max(SMALLEST_SQUARE.width);
    let height = (area.height.saturating_sub(margin.height) / squares).max(SMALLEST_SQUARE.height);
    let last = board.width() - 1;

    for square in all_squares(board) {
        // These count squares from the top left corner of the picture.
        let across = if scene.flipped { last - square.file() } else { square.file() };
        let down = if scene.flipped { square.row() } else { last - square.row() };
        let x = area.x + margin.width + u16::from(across) * width;
        let y = area.y + u16::from(down) * height;
        let place = Rect::new(x, y, width, height);
        tile_of(scene, square, place).draw(canvas);
        canvas.target(place, Input::Spot(spot_of(square)));

        let name = square.to_string();
        let (file_letter, row_number) = name.split_at(1);
        if has_coordinates && across == 0 {
            canvas.put(area.x, y + (height - 1) / 2, row_number, MUTED);
        }
        if has_coordinates && down == last {
            canvas.put(x + (width - 1) / 2, place.bottom(), file_letter, MUTED);
        }
    }
}

/// The dark and the light squares of a `board`, row by row.
fn all_squares(board: BoardSize) -> Vec<Square> {
    let mut squares = Vec::new();
    for row in 0..board.width() {
        for file in 0..board.width() {
            squares.extend(Square::new(file, row));
        }
    }
    squares
}
