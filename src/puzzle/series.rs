//! A supply of puzzles, one after another. `training.rs` and `book.rs` each have one.

use super::problem::{Kind, Problem};
use super::progress::Attempt;
use crate::game::exercise::{Entry, Standing};
use crate::rules::Playable;

/// A supply of puzzles, which also keeps count of how they went.
pub trait Series<G: Playable> {
    /// The next puzzle of this series, or why there is none.
    fn next(&mut self) -> anyhow::Result<Problem<G>>;

    /// Counts the player's `attempt` at `problem`, and fails if that cannot be stored.
    fn record(&mut self, problem: &Problem<G>, attempt: Attempt) -> anyhow::Result<()>;

    /// How the player is doing in this series, if it keeps count.
    fn standing(&self) -> Option<Standing>;

    /// Every puzzle of this series, if it has a fixed list.
    fn entries(&self) -> Vec<Entry<G>> {
        Vec::new()
    }

    /// Makes the puzzle with this number in the list the next one, or says why it cannot.
    fn go_to(&mut self, _number: usize) -> anyhow::Result<()> {
        anyhow::bail!("only a file's problems have a list")
    }
}

/// Which puzzles the player has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Mixed,
    Only(Kind),
    /// The puzzle of this day, and then mixed ones.
    Daily(String),
}
