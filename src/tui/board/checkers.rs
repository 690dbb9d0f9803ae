//! Picking and marking squares on a checkers board.

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{BoardSize, Checkers, CheckersMove, Game, MoveError, Notation, Piece, Side, Square};
use ratatui::layout::{Rect, Size};

use super::checkers_art::Tile;
use super::{Board, Highlight, Scene};
use crate::rules::setup::Content;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Spot};
use crate::tui::style::{Hue, MUTED};

/// The columns left of the board and the rows below it, for the coordinates. On 8x8 the squares
/// carry their own numbers.
fn margin(size: BoardSize) -> Size {
    if size == BoardSize::Eight { Size::ZERO } else { Size::new(2, 1) }
}

/// The spot of a square.
fn spot(square: Square) -> Spot {
    Spot { column: square.file(), row: square.row() }
}

/// The width of a square that is `height` rows tall: about twice that, so that it looks square.
fn square_width(height: u16) -> u16 {
    if height <= 2 { 2 * height + 2 } else { 2 * height + 1 }
}

impl Board for Checkers {
    const IS_WIDE: bool = false;

    /// The colours that the sides are named for.
    fn hue(&self, side: Side) -> Hue {
        match self.rules().size() {
            BoardSize::Eight => [Hue::Black, Hue::White][side as usize],
            _ => [Hue::Green, Hue::Red][side as usize],
        }
    }

    /// Tries square heights from the largest down; there are only twelve.
    fn picture_size(&self, room: Size) -> Size {
        let size = self.rules().size();
        let (count, margin) = (u16::from(size.width()), margin(size));
        let width = |height| margin.width + count * square_width(height);
        let whole = |height| Size::new(width(height), margin.height + count * height);
        let fits = |size: &Size| size.width <= room.width && size.height <= room.height;
        (2..=12).rev().map(whole).find(fits).unwrap_or(whole(1))
    }

    /// Draws each square, with any coordinates on the left and below.
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas) {
        let size = scene.position.rules().size();
        let (count, margin) = (size.width(), margin(size));
        let height = (area.height.saturating_sub(margin.height) / u16::from(count)).max(1);
        let (width, last) = (square_width(height), count - 1);
        for square in (0..count * count).filter_map(|at| Square::new(at % count, at / count)) {
            let (file, row) = (square.file(), square.row());
            let (across, down) =
                if scene.flipped { (last - file, row) } else { (file, last - row) };
            let x = area.x + margin.width + u16::from(across) * width;
            let cell = Rect::new(x, area.y + u16::from(down) * height, width, height);
            tile(scene, square, cell).draw(canvas);
            canvas.target(cell, Input::Spot(spot(square)));
            let name = square.to_string();
            if across == 0 && margin.width > 0 {
                canvas.put(area.x, cell.y + (height - 1) / 2, &name[1..], MUTED);
            }
            if down == last && margin.height > 0 {
                canvas.put(x + (width - 1) / 2, cell.bottom(), &name[..1], MUTED);
            }
        }
    }

    /// The piece, and then each square that it lands on.
    fn spots(&self, mv: CheckersMove) -> Vec<Spot> {
        mv.path().map(spot).collect()
    }

    /// One square at a time, stopping at the edge.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot {
        let ahead = if flipped { -1 } else { 1 };
        let (right, up) = match arrow {
            KeyCode::Left => (-ahead, 0),
            KeyCode::Right => (ahead, 0),
            KeyCode::Up => (0, ahead),
            _ => (0, -ahead),
        };
        let step = |at: u8, by| at.saturating_add_signed(by).min(self.rules().size().width() - 1);
        Spot { column: step(cursor.column, right), row: step(cursor.row, up) }
    }

    /// Reads the squares as a typed move, so that both are refused in the same words.
    fn read_spots(&self, spots: &[Spot]) -> Result<CheckersMove, MoveError> {
        let squares = spots.iter().filter_map(|at| Square::new(at.column, at.row));
        self.parse_move(&squares.map(|square| square.to_string()).collect::<Vec<_>>().join("-"))
    }

    /// The computer's multi-jump pauses on each square along the way.
    fn animation(&self, mv: CheckersMove, by_person: bool) -> (usize, Duration) {
        (if by_person { 0 } else { mv.jumps().saturating_sub(1) }, Duration::from_millis(380))
    }

    /// Shows how to type a move, with a legal one as the example.
    fn guidance(&self, _: Spot) -> String {
        // The last in reading order, since the first move of 4x4 in that order loses.
        let example = self.legal_moves().last().map_or(String::new(), |&mv| self.write_move(mv));
        format!("Pick a piece, or type a move like {example}.")
    }

    /// Names each highlight by its colour and its sign.
    fn legend() -> &'static str {
        "A king wears a crown, brackets mark the cursor and × a piece just taken. Squares are blue (● without colour) where the picked piece can go, orange (!) under one that must capture, olive (·) for the last move and purple (◆) for a suggested one."
    }
}

/// The squares that a piece in the middle of its move has been on so far.
fn journey(scene: &Scene<Checkers>) -> Vec<Spot> {
    match scene.moving {
        Some((mv, hops)) => mv.path().take(hops + 1).map(spot).collect(),
        None => scene.picked.to_vec(),
    }
}

/// What stands on `square` in the set-up, or else once the jump so far is made.
fn piece_on(scene: &Scene<Checkers>, square: Square) -> Option<Piece> {
    let (at, journey) = (spot(square), journey(scene));
    if let Some(setup) = scene.setup {
        let &Content::Piece(piece) = setup.get(&(at.column, at.row))? else { return None };
        return Some(piece);
    }
    let jumps_it = |hop: &[Spot]| {
        hop[0].column + hop[1].column == 2 * at.column && hop[0].row + hop[1].row == 2 * at.row
    };
    match journey[..] {
        [from, .., to] if at == to => scene.position.piece_at(Square::new(from.column, from.row)?),
        [from, _, ..] if at == from || journey.windows(2).any(jumps_it) => None,
        _ => scene.position.piece_at(square),
    }
}

/// Everything to draw in the `area` of `square`.
fn tile(scene: &Scene<Checkers>, square: Square, area: Rect) -> Tile {
    let Scene { position, picked, .. } = *scene;
    let (at, size) = (spot(square), position.rules().size());
    let visits = |mv: CheckersMove| mv.path().any(|stop| stop == square);
    let ways = position.continuations(picked);
    let is_next = ways.iter().any(|(_, spots)| spots.get(picked.len()) == Some(&at));
    let is_choosing = scene.cursor.is_some() && scene.setup.is_none();
    let is_last = scene.last.is_some_and(|(_, mv)| visits(mv)) || journey(scene).contains(&at);
    let highlights = [
        (picked.last() == Some(&at), Highlight::Picked),
        (is_next && !picked.is_empty(), Highlight::Target),
        (scene.suggestion.is_some_and(visits), Highlight::Suggested),
        (scene.blunder.is_some_and(visits), Highlight::Blunder),
        (is_next && is_choosing && position.must_capture(), Highlight::Obliged),
        (is_last, Highlight::Last),
    ];
    let first = Highlight::first(&highlights);
    // A square of both moves gives each the half that it heads for or comes from.
    let halves = match scene.blunder.filter(|&mv| visits(mv)).zip(scene.suggestion) {
        Some((blunder, better)) if first == Some(Highlight::Suggested) => {
            let [bad, good] = [blunder, better].map(|mv| mv.from().file() + mv.to().file());
            let mut halves = [Highlight::Blunder, Highlight::Suggested];
            halves.rotate_left(usize::from((bad < good) == scene.flipped));
            Some(halves)
        }
        _ => first.map(|highlight| [highlight; 2]),
    };
    let last = scene.last.filter(|(_, mv)| mv.from() != square);
    Tile {
        position,
        area,
        is_dark: size.is_playable(square),
        piece: piece_on(scene, square),
        taken: last.and_then(|(before, _)| before.piece_at(square)),
        number: (size == BoardSize::Eight && size.is_playable(square)).then(|| square.number()),
        halves,
        has_cursor: scene.cursor == Some(at),
    }
}
