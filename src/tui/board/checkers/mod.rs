//! Checkers on the screen.
//!
//! This file picks moves. To draw the board, `grid` places the squares, `contents` works out what
//! each one shows, and `tile` draws that, with `piece` for the piece on it.

mod contents;
mod grid;
mod piece;
mod tile;

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{Checkers, CheckersMove, Game, MoveError, Notation, Side, Square};
use ratatui::layout::{Rect, Size};

use super::{Board, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::input::Spot;
use crate::tui::style::Hue;
use contents::{spot_of, square_at};

/// How long a piece rests on each square in the middle of a multi-jump.
const PAUSE_BETWEEN_JUMPS: Duration = Duration::from_millis(380);

impl Board for Checkers {
    const IS_WIDE: bool = false;

    /// The colour that `side` is named for.
    fn hue(&self, side: Side) -> Hue {
        match self.side_name(side) {
            "Black" => Hue::Black,
            "White" => Hue::White,
            "Green" => Hue::Green,
            _ => Hue::Red,
        }
    }

    /// The size of the largest checkers board that fits in `room`, or else of the smallest.
    fn picture_size(&self, room: Size) -> Size {
        grid::largest_picture(self.rules(), room)
    }

    /// Draws the checkers board of `scene` in `area`.
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas) {
        grid::draw(scene, area, canvas);
    }

    /// The squares to pick for `mv`: that of the piece, and then each one that it lands on.
    fn spots(&self, mv: CheckersMove) -> Vec<Spot> {
        mv.path().map(spot_of).collect()
    }

    /// The squares of each path that makes `mv`. A flying king may have a choice of landings on its way.
    fn ways_to_pick(&self, mv: CheckersMove) -> Vec<Vec<Spot>> {
        let spots_of = |path: Vec<Square>| path.into_iter().map(spot_of).collect();
        self.paths_of(mv).into_iter().map(spots_of).collect()
    }

    /// The square next to the `cursor` in the direction of `arrow`. The cursor stops at the edge.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot {
        let last = self.rules().size().width() - 1;
        // Columns count rightward and rows upward, unless the board is flipped.
        let step = if flipped { -1 } else { 1 };
        let Spot { mut column, mut row } = cursor;
        match arrow {
            KeyCode::Right => column = column.saturating_add_signed(step),
            KeyCode::Left => column = column.saturating_add_signed(-step),
            KeyCode::Up => row = row.saturating_add_signed(step),
            _ => row = row.saturating_add_signed(-step),
        }
        Spot { column: column.min(last), row: row.min(last) }
    }

    /// Reads the picked squares as if they had been typed, so that a picked move and a typed one are
    /// refused in the same words.
    fn read_spots(&self, spots: &[Spot]) -> Result<CheckersMove, MoveError> {
        let squares = spots.iter().copied().filter_map(square_at);
        let names: Vec<String> = squares.map(|square| square.to_string()).collect();
        self.parse_move(&names.join("-"))
    }

    /// The frames of `mv`, and how long each lasts. The computer's multi-jump has one for each square
    /// along the way, and any other move has none.
    fn animation(&self, mv: CheckersMove, by_person: bool) -> (usize, Duration) {
        let frames = if by_person { 0 } else { mv.jumps().saturating_sub(1) };
        (frames, PAUSE_BETWEEN_JUMPS)
    }

    /// A sentence on how to enter a checkers move, with a legal one as the example.
    fn guidance(&self, _cursor: Spot) -> String {
        // The example is the last legal move, because at the start of 4x4 the first one loses.
        let example = self.legal_moves().last().map_or(String::new(), |&mv| self.write_move(mv));
        format!("Pick a piece, or type a move like {example}.")
    }

    /// What the marks on a checkers board mean, with each highlight's colour and sign.
    fn legend() -> &'static str {
        "A king wears a crown. Brackets mark the cursor, and × a piece just taken.\n\
        A square's colour, or without colour its sign, says why it stands out:\n\
        Blue (●): the picked piece can go there.\n\
        Orange (!): the piece there has a capture, and you must capture.\n\
        Olive (·): it is part of the last move.\n\
        Purple (◆): it is part of a suggested move."
    }
}
