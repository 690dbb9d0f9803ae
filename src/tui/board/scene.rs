//! What the picture of a board is to show.

use plyboard::Game;

use crate::rules::setup::Setup;
use crate::tui::input::Spot;

/// A position with everything that is marked on it.
pub struct Scene<'a, G: Game> {
    pub position: G,
    /// Whether the second side is at the bottom.
    pub flipped: bool,
    /// Where the cursor is, while a person is choosing a move.
    pub cursor: Option<Spot>,
    /// The spots picked so far, of a move that is being entered.
    pub picked: &'a [Spot],
    /// The position before this one, and the move that led from there to here.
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

impl<G: Game> Scene<'_, G> {
    /// A scene of `position` with nothing marked on it.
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
