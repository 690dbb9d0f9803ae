//! Where a game that opens as a study came from.

use super::result_text::read_result;
use super::session::Session;
use super::tags::stated_result;
use crate::rules::Playable;

/// Where a game that opens as a study came from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// What to call the game, such as `Game 3`.
    pub name: String,
    /// Whether its title goes on from the name with the result, the event and the players.
    pub is_described: bool,
    /// Whether the game is being entered, so that a typed move is added and not played on from.
    pub is_entry: bool,
    /// The error and the warnings that came of reading the game.
    pub problems: Vec<String>,
    /// Whether the player has chosen no side, and so plays on as whichever side is to move.
    pub any_side: bool,
}

impl Source {
    /// The source of a game called `name`, which is not from a file.
    pub fn named(name: impl Into<String>) -> Source {
        Source { name: name.into(), any_side: true, ..Source::default() }
    }

    /// The title of the game from this source, by the tags that its `session` has now.
    pub fn title<G: Playable>(&self, session: &Session<G>) -> String {
        if !self.is_described {
            return self.name.clone();
        }
        let stated = stated_result(session.record(), session.result());
        let result = read_result(stated).unwrap_or("*");
        let title = format!("{} ({result}) {}", self.name, session.record().title());
        title.trim_end().into()
    }
}
