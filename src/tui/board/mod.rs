//! The one thing that differs by game on the screen: the board's picture, and picking on it.

mod checkers;
mod checkers_art;
mod kalah;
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
use crate::rules::setup::{Editable, Setup};

/// The dark squares of checkers, and the plank of Kalah.
const WOOD: Color = painted(Paint::DarkSquare);
/// The signs and counts on a board.
const INK: Style = STRONG.fg(painted(Paint::Ink));

/// Why a square or a pit stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Highlight {
    Cursor,
    Picked,
    /// The picked piece can go here.
    Target,
    /// The last bean lands here.
    Landing,
    Suggested,
    Blunder,
    /// Its piece can make a compulsory capture.
    Obliged,
    Last,
}

impl Highlight {
    /// The first of `ranked` that applies.
    fn first(ranked: &[(bool, Highlight)]) -> Option<Highlight> {
        ranked.iter().find_map(|&(applies, highlight)| applies.then_some(highlight))
    }

    /// Its colour, and its signs for the left and the right.
    fn look(self) -> (Color, [&'static str; 2]) {
        let (paint, signs) = match self {
            Highlight::Cursor => (Paint::CursorHole, ["[", "]"]),
            Highlight::Picked => (Paint::Picked, ["›", "‹"]),
            Highlight::Target => (Paint::Target, ["●"; 2]),
            Highlight::Landing => (Paint::Target, ["★"; 2]),
            Highlight::Suggested => (Paint::Suggested, ["◆"; 2]),
            Highlight::Blunder => (Paint::Blunder, ["?"; 2]),
            Highlight::Obliged => (Paint::Obliged, ["!"; 2]),
            Highlight::Last => (Paint::Last, ["·"; 2]),
        };
        (painted(paint), signs)
    }
}

/// A position with everything that is marked on it.
pub struct Scene<'a, G: Board> {
    pub position: G,
    /// Whether the second side is at the bottom.
    pub flipped: bool,
    /// Present while a person is choosing a move.
    pub cursor: Option<Spot>,
    /// The spots of a move that is being entered.
    pub picked: &'a [Spot],
    /// The move that led here, and the position that it was played in.
    pub last: Option<(G, G::Move)>,
    /// A move from `position` to recommend: a hint, or the better move of a review.
    pub suggestion: Option<G::Move>,
    /// A board being set up, to show in place of the position's.
    pub setup: Option<&'a Setup>,
    /// A move from `position` to mark as a mistake.
    pub blunder: Option<G::Move>,
    /// The whole turn that ended with `last`, where that is known. In Kalah it may be several moves.
    pub turn: Vec<(G, G::Move)>,
    /// A move from `position` that is under way, and the frame that it has reached, from 1.
    pub moving: Option<(G::Move, usize)>,
}

impl<G: Board> Scene<'_, G> {
    /// The bare position.
    pub fn of(position: G) -> Self {
        Scene {
            position,
            flipped: false,
            cursor: None,
            picked: &[],
            last: None,
            suggestion: None,
            setup: None,
            blunder: None,
            turn: Vec::new(),
            moving: None,
        }
    }
}

/// A game that can be shown and played on the screen.
pub trait Board: Editable {
    /// Whether panels go below the board and not beside it.
    const IS_WIDE: bool;

    /// The colour of `side`.
    fn hue(&self, side: Side) -> Hue;

    /// The size of the largest picture that fits in `room`, or else of the smallest.
    fn picture_size(&self, room: Size) -> Size;

    /// Draws `scene` in an `area` of a [`picture_size`](Self::picture_size).
    fn draw(scene: &Scene<Self>, area: Rect, canvas: &mut Canvas);

    /// The spots that a player picks, in order, to enter `mv`.
    fn spots(&self, mv: Self::Move) -> Vec<Spot>;

    /// Where an arrow key takes the cursor.
    fn moved(&self, cursor: Spot, arrow: KeyCode, flipped: bool) -> Spot;

    /// Where an arrow key takes the cursor while a position is set up, when it can reach every place.
    fn moved_anywhere(&self, cursor: Spot, arrow: KeyCode) -> Spot {
        self.moved(cursor, arrow, false)
    }

    /// Reads `spots` as a whole move, or says why they are not one.
    fn read_spots(&self, spots: &[Spot]) -> Result<Self::Move, MoveError>;

    /// How many frames come before the position after `mv`, and how long each lasts.
    fn animation(&self, mv: Self::Move, by_person: bool) -> (usize, Duration);

    /// How to enter a move, or what the move under the cursor would do.
    fn guidance(&self, cursor: Spot) -> String;

    /// What the marks on the board mean.
    fn legend() -> &'static str;

    /// The legal moves whose spots start with `picked`, with those spots.
    fn continuations(&self, picked: &[Spot]) -> Vec<(Self::Move, Vec<Spot>)> {
        let all = self.legal_moves().into_iter().map(|mv| (mv, self.spots(mv)));
        all.filter(|(_, spots)| spots.starts_with(picked)).collect()
    }
}
