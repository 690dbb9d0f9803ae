//! Working out what one square of a checkers scene shows: its piece and its highlight.

use plyboard::{Checkers, CheckersMove, Piece, Square};
use ratatui::layout::Rect;

use super::piece::PieceLook;
use super::tile::{Halves, Tile};
use crate::rules::Playable;
use crate::rules::setup::Content;
use crate::tui::board::highlight::Highlight;
use crate::tui::board::{Board, Scene};
use crate::tui::input::Spot;

/// The spot at which `square` is picked.
pub fn spot_of(square: Square) -> Spot {
    Spot { column: square.file(), row: square.row() }
}

/// The square that is picked at `spot`, if there is one.
pub fn square_at(spot: Spot) -> Option<Square> {
    Square::new(spot.column, spot.row)
}

/// Everything that `square` shows in `scene`, ready to be drawn in `area`.
pub fn tile_of(scene: &Scene<Checkers>, square: Square, area: Rect) -> Tile {
    let board = scene.position.rules().size();
    let is_dark = board.is_playable(square);
    let is_numbered = scene.position.has_square_numbers() && is_dark;
    let look = |piece| PieceLook::of(&scene.position, piece);
    Tile {
        area,
        is_dark,
        piece: piece_on(scene, square).map(look),
        taken: piece_taken_from(scene, square).map(look),
        number: if is_numbered { Some(square.number()) } else { None },
        highlights: halves_of(scene, square),
        has_cursor: scene.cursor == Some(spot_of(square)),
    }
}

/// The squares that a piece has been on so far, in a move that is being animated or entered.
fn path_so_far(scene: &Scene<Checkers>) -> Vec<Spot> {
    match scene.moving {
        Some((mv, jumps_made)) => mv.path().take(jumps_made + 1).map(spot_of).collect(),
        None => scene.picked.to_vec(),
    }
}

/// The piece to show on `square`. In the middle of a multi-jump, the jumps so far are shown as made.
fn piece_on(scene: &Scene<Checkers>, square: Square) -> Option<Piece> {
    let spot = spot_of(square);
    if let Some(setup) = scene.setup {
        return match setup.get(&(spot.column, spot.row)) {
            Some(&Content::Piece(piece)) => Some(piece),
            _ => None,
        };
    }
    let path = path_so_far(scene);
    if let [start, .., reached] = path[..] {
        if spot == reached {
            return scene.position.piece_at(square_at(start)?);
        }
        let was_jumped = path.windows(2).any(|jump| is_between(spot, jump[0], jump[1]));
        if spot == start || was_jumped {
            return None;
        }
    }
    scene.position.piece_at(square)
}

/// Whether `spot` lies on the diagonal that goes `from` one spot `to` another, and is neither of them.
fn is_between(spot: Spot, from: Spot, to: Spot) -> bool {
    let is_inside = |value: u8, one_end: u8, other_end: u8| {
        one_end.min(other_end) < value && value < one_end.max(other_end)
    };
    let is_on_diagonal = spot.row.abs_diff(from.row) == spot.column.abs_diff(from.column);
    is_on_diagonal
        && is_inside(spot.row, from.row, to.row)
        && is_inside(spot.column, from.column, to.column)
}

/// The piece that the last move captured on `square`, if it captured one there.
fn piece_taken_from(scene: &Scene<Checkers>, square: Square) -> Option<Piece> {
    let (before, mv) = scene.last?;
    let is_empty_now = piece_on(scene, square).is_none();
    if is_empty_now && square != mv.from() { before.piece_at(square) } else { None }
}

/// Whether `mv` starts on `square` or lands on it.
fn visits(mv: CheckersMove, square: Square) -> bool {
    mv.path().any(|stop| stop == square)
}

/// The most important of the highlights that apply to `square`, if any does.
fn highlight_of(scene: &Scene<Checkers>, square: Square) -> Option<Highlight> {
    let spot = spot_of(square);
    let continuations = scene.position.continuations(scene.picked);
    let can_be_picked_next =
        continuations.iter().any(|(_, spots)| spots.get(scene.picked.len()) == Some(&spot));
    let is_choosing_move = scene.cursor.is_some() && scene.setup.is_none();
    let is_in_last_move = scene.last.is_some_and(|(_, mv)| visits(mv, square));

    if scene.picked.last() == Some(&spot) {
        Some(Highlight::Picked)
    } else if can_be_picked_next && !scene.picked.is_empty() {
        Some(Highlight::Target)
    } else if scene.suggestion.is_some_and(|mv| visits(mv, square)) {
        Some(Highlight::Suggested)
    } else if scene.blunder.is_some_and(|mv| visits(mv, square)) {
        Some(Highlight::Blunder)
    } else if can_be_picked_next && is_choosing_move && scene.position.must_capture() {
        Some(Highlight::Obliged)
    } else if is_in_last_move || path_so_far(scene).contains(&spot) {
        Some(Highlight::Last)
    } else {
        None
    }
}

/// The highlights of the left and the right half of `square`. They differ only where a mistake and
/// the suggested move share the square, and each then gets the half on its own side.
fn halves_of(scene: &Scene<Checkers>, square: Square) -> Option<Halves> {
    let highlight = highlight_of(scene, square)?;
    if highlight == Highlight::Suggested
        && let Some(suggestion) = scene.suggestion
        && let Some(blunder) = scene.blunder
        && visits(blunder, square)
    {
        if is_left_of(blunder, suggestion, scene.flipped) {
            return Some(Halves { left: Highlight::Blunder, right: Highlight::Suggested });
        }
        return Some(Halves { left: Highlight::Suggested, right: Highlight::Blunder });
    }
    Some(Halves { left: highlight, right: highlight })
}

/// Whether `mv` lies left of the `other` move on the screen, going by the files of their ends.
fn is_left_of(mv: CheckersMove, other: CheckersMove, flipped: bool) -> bool {
    let files = |mv: CheckersMove| mv.from().file() + mv.to().file();
    if flipped { files(mv) >= files(other) } else { files(mv) < files(other) }
}
