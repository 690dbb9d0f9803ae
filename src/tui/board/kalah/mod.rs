//! Kalah on the screen. A pit is either one of a side's holes, or its pot.
//!
//! This file picks moves. To draw the board, `plank` places the pits, `contents` works out what each
//! one shows, and `pit` draws that, with `heap` for its beans and `score` for the count in a pot.

mod contents;
mod heap;
mod pit;
mod plank;
mod score;

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{Game, Hole, Kalah, MoveError, Notation, Pit, Side};
use ratatui::layout::{Rect, Size};

use super::{Board, Scene};
use crate::text::counted;
use crate::tui::canvas::Canvas;
use crate::tui::input::Spot;
use crate::tui::style::Hue;
use contents::spot_of;

/// How long it takes to sow one bean, unless there are many.
const TIME_FOR_BEAN: Duration = Duration::from_millis(140);
/// The longest that it takes to sow a whole hole.
const LONGEST_SOWING: Duration = Duration::from_millis(1200);

impl Board for Kalah {
    const IS_WIDE: bool = true;

    /// The colour of `side`: blue for South, and orange for North.
    fn hue(&self, side: Side) -> Hue {
        match side {
            Side::First => Hue::Blue,
            Side::Second => Hue::Orange,
        }
    }

    /// The size of the largest Kalah board that fits in `room`, or else of the smallest.
    fn picture_size(&self, room: Size) -> Size {
        plank::largest_picture(self.holes().len() as u16, room)
    }

    /// Draws the Kalah board of `scene` in `area`.
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas) {
        plank::draw(scene, area, canvas);
    }

    /// The one spot to pick in order to sow `hole`.
    fn spots(&self, hole: Hole) -> Vec<Spot> {
        vec![spot_of(self, Pit::Hole(self.turn(), hole))]
    }

    /// The mover's hole next to the `cursor` in the direction of `arrow`. Up and down do nothing.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot {
        let mover = self.turn();
        let step = step_along_row(arrow, plank::is_near(mover, flipped));
        let last_hole = self.holes().len() as u8 - 1;
        let column = cursor.column.saturating_add_signed(step).min(last_hole);
        Spot { column, row: mover as u8 }
    }

    /// The pit that `arrow` takes the `cursor` to in a set-up: along its row as far as the pot, or
    /// across to the hole opposite.
    fn moved_anywhere(&self, cursor: Spot, arrow: KeyCode) -> Spot {
        let pot_column = self.holes().len() as u8;
        let is_near = cursor.row == Side::First as u8;
        let arrow_across = if is_near { KeyCode::Up } else { KeyCode::Down };
        if arrow == arrow_across {
            let last_hole = pot_column - 1;
            return Spot { column: last_hole.saturating_sub(cursor.column), row: 1 - cursor.row };
        }
        let step = step_along_row(arrow, is_near);
        let column = cursor.column.saturating_add_signed(step).min(pot_column);
        Spot { column, row: cursor.row }
    }

    /// Reads the picked hole as if its number had been typed, so that a picked move and a typed one
    /// are refused in the same words.
    fn read_spots(&self, spots: &[Spot]) -> Result<Hole, MoveError> {
        if let [spot] = spots
            && spot.row == self.turn() as u8
        {
            let number = spot.column + 1;
            return self.parse_move(&number.to_string());
        }
        let opponent = self.side_name(self.turn().other());
        Err(MoveError::Illegal(format!("that hole is {opponent}'s")))
    }

    /// The frames of the sowing of `hole`, one for each bean, and how long each lasts. They are
    /// quicker when there are many.
    fn animation(&self, hole: Hole, _by_person: bool) -> (usize, Duration) {
        let beans = self.beans(self.turn(), hole);
        let longest_frame = LONGEST_SOWING / u32::from(beans.max(1));
        (beans.into(), TIME_FOR_BEAN.min(longest_frame))
    }

    /// A sentence on how the sowing of the hole under the `cursor` would end.
    fn guidance(&self, cursor: Spot) -> String {
        let Ok(hole) = self.read_spots(&[cursor]) else {
            return "Pick a hole with beans, or type its number.".into();
        };
        let sowing = self.sowing(hole);
        let ending = match sowing.path().last() {
            Some(Pit::Hole(..)) if sowing.captured() > 0 => {
                format!("captures {}", counted(sowing.captured(), "bean"))
            }
            Some(&Pit::Hole(side, last)) => {
                format!("ends in {}'s hole {}", self.side_name(side), last.number())
            }
            _ => "ends in the pot, for an extra move".into(),
        };
        format!("Hole {} {ending}.", hole.number())
    }

    /// What the signs on a Kalah board mean.
    fn legend() -> &'static str {
        "Brackets mark the hole under the cursor.\n\
        ★ shows where the last bean from that hole would land.\n\
        · marks each hole that was played in the last turn.\n\
        ◆ marks a suggested hole."
    }
}

/// How an `arrow` key changes the number of the hole under the cursor. The numbers rise to the right
/// in the near row, and to the left in the far one.
fn step_along_row(arrow: KeyCode, is_near: bool) -> i8 {
    let rightward = if is_near { 1 } else { -1 };
    match arrow {
        KeyCode::Right => rightward,
        KeyCode::Left => -rightward,
        _ => 0,
    }
}
