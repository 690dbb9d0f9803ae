//! What the controller asks of the place where games are kept.

use super::any::AnySession;
use super::refusal::Refusal;
use crate::puzzle::deck::Progress;
use crate::rules::GameKind;

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Who changed a game. It is not one of the player's saved games until a person has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Person,
    Computer,
}

/// Where the games of one run are saved.
pub trait Store {
    /// Saves the current game as it is now. Returns a warning the first time that a place fails.
    fn save(&mut self, session: &AnySession, by: Actor) -> Option<String>;

    /// The player's progress with the puzzles of `game`.
    fn progress(&self, game: GameKind) -> anyhow::Result<Progress>;

    /// Stores that progress.
    fn keep_progress(&mut self, game: GameKind, progress: &Progress) -> anyhow::Result<()>;

    /// Leaves the current game as it is saved, and gives the next one its own place.
    fn next_game(&mut self);

    /// Writes the game once to a file that the player names, and returns the name to show.
    fn export(
        &mut self,
        session: &AnySession,
        name: &str,
        existing: Existing,
    ) -> Result<String, Refusal>;
}
