//! The one thing that differs by game on the screen: the board's picture, and picking a move on it.

mod checkers;
mod disc;
mod highlight;
mod kalah;
mod scene;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::KeyCode;
use plyboard::{MoveError, Side};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::input::Spot;
use super::style::{Hue, STRONG, painted};
use crate::preferences::theme::Paint;
use crate::rules::setup::Editable;
pub use scene::Scene;

/// The colour of the dark squares of checkers, and of the plank of Kalah.
const WOOD: Color = painted(Paint::DarkSquare);
/// The style of the signs and counts on a board.
const INK: Style = STRONG.fg(painted(Paint::Ink));

/// A game that can be shown and played on the screen.
///
/// A player enters a move by picking spots. A spot is a square in checkers, and a hole in Kalah.
pub trait Board: Editable {
    /// Whether panels go below the board and not beside it.
    const IS_WIDE: bool;

    /// The colour of `side`.
    fn hue(&self, side: Side) -> Hue;

    /// The size of the largest picture of the board that fits in `room`, or else of the smallest.
    fn picture_size(&self, room: Size) -> Size;

    /// Draws `scene` in `area`, whose size comes from [`picture_size`](Self::picture_size).
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas);

    /// The spots that a player picks, in order, to enter `mv`.
    fn spots(&self, mv: Self::Move) -> Vec<Spot>;

    /// The spot that an `arrow` key takes the `cursor` to while a move is chosen.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot;

    /// The spot that an `arrow` key takes the `cursor` to while a position is set up. It can then
    /// reach every spot of the board.
    fn moved_anywhere(&self, cursor: Spot, arrow: KeyCode) -> Spot {
        self.moved(cursor, arrow, false)
    }

    /// Every list of spots by which `mv` may be picked.
    fn ways_to_pick(&self, mv: Self::Move) -> Vec<Vec<Spot>> {
        vec![self.spots(mv)]
    }

    /// Reads `spots` as a whole move, or says why they are not one.
    fn read_spots(&self, spots: &[Spot]) -> Result<Self::Move, MoveError>;

    /// How many frames show `mv` under way, and how long each of them lasts.
    fn animation(&self, mv: Self::Move, by_person: bool) -> (usize, Duration);

    /// A sentence that says how to enter a move, or what the move under the `cursor` would do.
    fn guidance(&self, cursor: Spot) -> String;

    /// Sentences for the help, which say what the marks on the board mean.
    fn legend() -> &'static str;

    /// The legal moves that start with the `picked` spots, each with all of its spots.
    fn continuations(&self, picked: &[Spot]) -> Vec<(Self::Move, Vec<Spot>)> {
        let mut continuations = Vec::new();
        for mv in self.legal_moves() {
            for spots in self.ways_to_pick(mv) {
                if spots.starts_with(picked) {
                    continuations.push((mv, spots));
                }
            }
        }
        continuations
    }
}
