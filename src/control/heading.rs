//! What a game is called, and what is said before its first move.

use super::controller::Controller;
use crate::game::record::NodeId;
use crate::game::{exercise, narration};
use crate::rules::Playable;

impl<G: Playable> Controller<G> {
    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        let manner = if let Some(drill) = self.drill() {
            format!("drill, {}", drill.place())
        } else if let Some(puzzles) = self.puzzles() {
            format!("puzzle {}", puzzles.number())
        } else {
            narration::manner(self.session())
        };
        format!("{}, {manner}", self.session().position().game_name())
    }

    /// What the player should know before the first move: the task of a puzzle or a drill, or the ballot.
    pub fn briefing(&self) -> Option<String> {
        if let Some(puzzles) = self.puzzles() {
            return Some(puzzles.task().into());
        }
        let session = self.session();
        if let Some(drill) = self.drill() {
            let mut text = drill.task();
            if let Some(comment) = exercise::comment(session, NodeId::START) {
                text += &format!(" {comment}");
            }
            return Some(text);
        }
        let ballot = session.ballot()?;
        let text = if !ballot.moves().is_empty() {
            format!("The ballot is {}.", session.position().write_moves(ballot.moves()))
        } else if session.facts().is_helped {
            format!("The ballot is {}.", session.record().start())
        } else {
            "This ballot is a draw with best play, but both sides can go wrong.".into()
        };
        Some(text)
    }
}
