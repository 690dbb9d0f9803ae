//! What the controller asks of the place where its game is saved.

use super::session::Session;
use crate::rules::Playable;

/// What to do about a file that is in the way of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InTheWay {
    Ask,
    Replace,
    AddTo,
}

/// What came of an export.
pub enum Exported {
    /// It is done, as this sentence says.
    Done(String),
    /// Nothing is written, as there is a file with this many games.
    Blocked(usize),
}

/// Where one game is saved.
pub trait Store<G: Playable> {
    /// Saves the game as it is now, and says whether it is then on disk anywhere. The first time
    /// that a place fails, it adds to the `warnings`.
    fn save(&mut self, session: &Session<G>, warnings: &mut Vec<String>) -> bool;

    /// Leaves the game as it is saved, and gives the next one a place of its own.
    fn next_game(&mut self);

    /// Whether the game stands in a file that was opened, or that it has been exported to.
    fn has_origin(&self) -> bool;

    /// Writes the game back where it stands in that file, and says so.
    fn update(&mut self, session: &Session<G>) -> anyhow::Result<String>;

    /// Writes the game once to a file that the player names: from a study as it would stand in a
    /// collection, and otherwise with all that is needed to play on.
    fn export(
        &mut self,
        session: &Session<G>,
        is_studied: bool,
        name: &str,
        how: InTheWay,
    ) -> anyhow::Result<Exported>;
}
