//! A supply of puzzles, one after another. `training.rs` and `book.rs` each have one.

use super::problem::{Kind, Problem};
use super::progress::Attempt;
use crate::rules::Playable;

/// A supply of puzzles, which also keeps count of how they went.
pub trait Series<G: Playable> {
    /// The next puzzle of this series, or why there is none.
    fn next(&mut self) -> anyhow::Result<Problem<G>>;

    /// Counts the player's `attempt` at `problem`, and fails if that cannot be stored.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()>;

    /// How the player is doing in this series, if it keeps count.
    fn standing(&self) -> Option<Standing>;
}

/// How the player is doing in a series of puzzles.
pub struct Standing {
    /// The standing in a few words, for a title.
    pub brief: String,
    /// The standing in full.
    pub sentences: Vec<String>,
}

/// Which puzzles the player has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Mixed,
    Only(Kind),
    /// The puzzle of this day, and then mixed ones.
    Daily(String),
}
