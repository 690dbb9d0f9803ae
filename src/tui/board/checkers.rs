//! Picking and marking squares on a checkers board.

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{BoardSize, Checkers, CheckersMove, Game, MoveError, Notation, Piece, Side, Square};
use ratatui::layout::{Rect, Size};

use super::checkers_art::{self as art, Mark, Tile};
use super::{Board, Scene};
use crate::rules::setup::Content;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Spot};
use crate::tui::theme::{Hue, MUTED};

/// The columns left of the board and the rows below it, for the coordinates. On 8x8 the squares
/// carry their own numbers.
fn margin(size: BoardSize) -> Size {
    if size == BoardSize::Eight { Size::ZERO } else { Size::new(2, 1) }
}

/// The spot of a square.
fn spot(square: Square) -> Spot {
    Spot { column: square.file(), row: square.row() }
}

/// The size of a square that is `height` rows tall: about twice as wide, so that it looks square.
fn square_size(height: u16) -> Size {
    Size::new(if height <= 2 { 2 * height + 2 } else { 2 * height + 1 }, height)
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
        let count = u16::from(self.rules().size().width());
        let margin = margin(self.rules().size());
        let whole = |height| {
            Size::new(
                margin.width + count * square_size(height).width,
                margin.height + count * height,
            )
        };
        (2..=12)
            .rev()
            .map(whole)
            .find(|size| size.width <= room.width && size.height <= room.height)
            .unwrap_or(whole(1))
    }

    /// Draws each square, with any coordinates on the left and below.
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas) {
        let count = scene.position.rules().size().width();
        let margin = margin(scene.position.rules().size());
        let size =
            square_size((area.height.saturating_sub(margin.height) / u16::from(count)).max(1));
        let marks = Marks::of(scene);
        for (across, down) in
            (0..count).flat_map(|down| (0..count).map(move |across| (across, down)))
        {
            let (file, row) =
                if scene.flipped { (count - 1 - across, down) } else { (across, count - 1 - down) };
            let Some(square) = Square::new(file, row) else { continue };
            let (x, y) = (
                area.x + margin.width + u16::from(across) * size.width,
                area.y + u16::from(down) * size.height,
            );
            let cell = Rect::new(x, y, size.width, size.height);
            art::draw(&scene.position, &marks.tile(scene, square), cell, canvas);
            canvas.target(cell, Input::Spot(spot(square)));
            let name = square.to_string();
            if across == 0 && margin.width > 0 {
                canvas.put(area.x, y + (size.height - 1) / 2, &name[1..], MUTED);
            }
            if down == count - 1 && margin.height > 0 {
                canvas.put(x + (size.width - 1) / 2, cell.bottom(), &name[..1], MUTED);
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
        let names = spots
            .iter()
            .filter_map(|at| Square::new(at.column, at.row))
            .map(|square| square.to_string());
        self.parse_move(&names.collect::<Vec<_>>().join("-"))
    }

    /// The computer's multi-jump pauses on each square along the way.
    fn animation(&self, mv: CheckersMove, by_person: bool) -> (usize, Duration) {
        (if by_person { 0 } else { mv.jumps().saturating_sub(1) }, Duration::from_millis(380))
    }

    /// Shows how to type a move, with a legal one as the example.
    fn guidance(&self, cursor: Spot) -> String {
        // The last in reading order, since the first move of 4x4 in that order loses.
        let moves = self.legal_moves();
        // On 8x8 a piece covers its square's number, so the example is for the one under the cursor.
        let is_covered = |mv: &&CheckersMove| {
            self.rules().size() == BoardSize::Eight && spot(mv.from()) == cursor
        };
        let example = moves
            .iter()
            .rfind(is_covered)
            .or(moves.last())
            .map_or(String::new(), |&mv| self.write_move(mv));
        format!("Pick a piece, or type a move like {example}.")
    }

    /// Names the marks of [`Mark`].
    fn legend() -> &'static str {
        "A king wears a crown, brackets mark the cursor and × a piece just taken. Squares are blue (● without colour) where the picked piece can go, orange (!) under one that must capture, olive (·) for the last move and purple (◆) for a suggested one."
    }
}

/// The squares that a scene marks.
struct Marks {
    /// A piece in the middle of a jump: the squares that it has been on so far.
    journey: Vec<Spot>,
    targets: Vec<Spot>,
    obliged: Vec<Spot>,
    last: Vec<Spot>,
    suggested: Vec<Spot>,
    blunder: Vec<Spot>,
}

impl Marks {
    /// Works out the marks of `scene`.
    fn of(scene: &Scene<Checkers>) -> Marks {
        let position = &scene.position;
        let spots = |mv: Option<CheckersMove>| mv.map_or(Vec::new(), |mv| position.spots(mv));
        let ways = position.continuations(scene.picked);
        let next: Vec<_> =
            ways.iter().filter_map(|(_, spots)| spots.get(scene.picked.len()).copied()).collect();
        let choosing = scene.cursor.is_some() && scene.picked.is_empty() && scene.draft.is_none();
        Marks {
            journey: scene.moving.map_or(scene.picked.to_vec(), |(mv, hops)| {
                spots(Some(mv)).into_iter().take(hops + 1).collect()
            }),
            obliged: if choosing && position.must_capture() { next.clone() } else { Vec::new() },
            targets: if scene.picked.is_empty() { Vec::new() } else { next },
            last: spots(scene.last.map(|(_, mv)| mv)),
            suggested: spots(scene.suggestion),
            blunder: spots(scene.blunder),
        }
    }

    /// What stands on `square` once the jump so far is made.
    fn piece(&self, position: &Checkers, square: Square) -> Option<Piece> {
        let at = spot(square);
        let [start, .., end] = self.journey[..] else {
            return position.piece_at(square);
        };
        let between = |hop: &[Spot]| Spot {
            column: (hop[0].column + hop[1].column) / 2,
            row: (hop[0].row + hop[1].row) / 2,
        };
        if at == end {
            position.piece_at(Square::new(start.column, start.row)?)
        } else {
            position
                .piece_at(square)
                .filter(|_| at != start && !self.journey.windows(2).any(|hop| between(hop) == at))
        }
    }

    /// Everything to draw on `square`.
    fn tile(&self, scene: &Scene<Checkers>, square: Square) -> Tile {
        let (at, size) = (spot(square), scene.position.rules().size());
        let marks = [
            (scene.picked.last() == Some(&at), Mark::Picked),
            (self.targets.contains(&at), Mark::Target),
            (self.suggested.contains(&at), Mark::Suggested),
            (self.blunder.contains(&at), Mark::Blunder),
            (self.obliged.contains(&at), Mark::Obliged),
            (self.last.contains(&at) || self.journey.contains(&at), Mark::Last),
        ];
        Tile {
            is_dark: size.is_playable(square),
            piece: match scene.draft.map(|draft| draft.get(&(at.column, at.row))) {
                None => self.piece(&scene.position, square),
                Some(Some(&Content::Piece(piece))) => Some(piece),
                Some(_) => None,
            },
            taken: scene
                .last
                .and_then(|(before, mv)| before.piece_at(square).filter(|_| square != mv.from())),
            number: (size == BoardSize::Eight && size.is_playable(square)).then(|| square.number()),
            mark: marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark)),
            has_cursor: scene.cursor == Some(at),
        }
    }
}
