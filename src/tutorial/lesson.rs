//! One lesson: a position, a sentence, and a move to find.

use plyboard::{History, Level};
use serde::Deserialize;

use crate::game::origin::Origin;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::rules::Playable;

/// The level at which the computer answers. Its tree is small enough for a beginner to read.
const LEVEL: Level = Level::Depth(2);

/// What a lesson says and does, on whichever board it is set.
#[derive(Clone, Deserialize)]
pub struct Script {
    /// The name under which the player's progress is stored, so it cannot change.
    pub name: String,
    pub title: String,
    /// The sentence that says what to find.
    pub task: String,
    /// What is said once a right move has been shown to work.
    pub if_right: String,
    /// What is said once a wrong move has been shown to fail. It is empty if no move is wrong.
    #[serde(default)]
    pub if_wrong: String,
    /// How many plies the computer plays after a right move, for either side, to show its point.
    #[serde(default)]
    pub plays_on: usize,
    /// Whether the lesson ends by opening the tree behind the computer's answer.
    #[serde(default)]
    pub opens_tree: bool,
}

/// A lesson on one board.
pub struct Lesson<G: Playable> {
    pub script: Script,
    /// The position, in which the player is to move.
    pub start: G,
    /// The right moves, of which there is at least one.
    pub answers: Vec<G::Move>,
}

/// How far a try at a lesson has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The player has still to move.
    Asking,
    /// The computer is showing what the player's move leads to.
    Showing,
    /// A wrong move has been shown to fail.
    Failed,
    /// A right move has been shown to work.
    Done,
}

impl<G: Playable> Lesson<G> {
    /// A new try at this lesson, as a game that is neither rated nor saved. Its seed is always the same,
    /// so the computer gives just the answers that the tests have checked.
    pub fn session(&self) -> Session<G> {
        let seating = Seating::Versus(self.start.turn());
        let settings = Settings { level: LEVEL, seating, ..Settings::default() };
        Session::new(&History::new(self.start), settings).with_origin(Origin::Exercise)
    }

    /// How far the try in `game` has come. A wrong move is answered with the opponent's whole turn.
    pub fn stage(&self, game: &History<G>) -> Stage {
        let Some((players_move, later_moves)) = game.moves().split_first() else {
            return Stage::Asking;
        };
        let can_go_on = game.outcome().is_none();
        if self.answers.contains(players_move) {
            let has_more_to_show = later_moves.len() < self.script.plays_on;
            if can_go_on && has_more_to_show { Stage::Showing } else { Stage::Done }
        } else {
            let is_opponents_turn = game.position().turn() != self.start.turn();
            if can_go_on && is_opponents_turn { Stage::Showing } else { Stage::Failed }
        }
    }
}
