//! How far the player has come with one game's puzzles.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::problem::{Kind, Problem};
use crate::game::rating::Rating;
use crate::rules::Playable;

/// How many puzzles back a line counts as recent.
const RECENT: usize = 20;

/// A record of puzzles. Positions are kept as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub rating: Rating,
    /// The puzzles that have been solved or given up.
    pub attempted: u32,
    /// The puzzles in a row that were solved at the first try and unaided, now and at best.
    pub streak: u32,
    pub best_streak: u32,
    pub solved: BTreeSet<String>,
    /// The [line](Problem::line) of each recent puzzle, the newest puzzle last.
    pub recent: Vec<Vec<String>>,
    /// The day of the last daily puzzle that was attempted.
    pub daily: String,
    /// The player's mistakes that are still to be put right, the next first.
    pub mistakes: Vec<OwnMistake>,
    /// The saved games that have been looked through for those.
    pub reviewed: BTreeSet<String>,
    /// The problems of files that have been solved.
    pub problems: BTreeSet<String>,
}

/// A position in which the player went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMistake {
    pub position: String,
    /// The game and its options, as they are shown.
    pub(super) rules: String,
    /// The day of the game.
    pub(super) date: String,
}

/// A change to a [`Progress`].
pub type Change<'a> = &'a dyn Fn(&mut Progress);

/// Makes a change to the stored progress, and returns that as it then is.
pub type Persist = Box<dyn Fn(Change) -> anyhow::Result<Progress>>;

/// The player's progress, and any place where it is kept.
#[derive(Default)]
pub struct Ledger {
    pub progress: Progress,
    pub persist: Option<Persist>,
}

impl Ledger {
    /// Makes `change` to what is stored, so that nothing of another run's is lost. If that fails, it
    /// is made for this run alone.
    pub fn change(&mut self, change: Change) -> anyhow::Result<()> {
        change(&mut self.progress);
        if let Some(keep) = &self.persist {
            self.progress = keep(change)?;
        }
        Ok(())
    }
}

/// How a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Solved at the first try, and unaided.
    Clean,
    /// Solved with no wrong move, but with advice or an undo.
    Helped,
    /// Solved after a wrong move.
    Stumbled,
    GivenUp,
}

impl Progress {
    /// Notes that `problem` has been set, so that the next ones keep off its line.
    pub fn show<G: Playable>(&mut self, problem: &Problem<G>) {
        self.recent.retain(|line| *line != problem.line());
        self.recent.drain(..self.recent.len().saturating_sub(RECENT - 1));
        self.recent.push(problem.line());
    }

    /// Whether `problem` shares anything with a recent line. Those are few, so it scans them.
    pub fn is_recent<G: Playable>(&self, problem: &Problem<G>) -> bool {
        let line = problem.line();
        self.recent.iter().flatten().any(|position| line.contains(position))
    }

    /// Takes in how `problem` went. The rating moves by Elo's rule, in long steps at first.
    pub fn record<G: Playable>(&mut self, problem: &Problem<G>, attempt: Attempt) {
        let (position, is_clean) = (problem.start().to_string(), attempt == Attempt::Clean);
        if let Some(hardness) = problem.rating
            && attempt != Attempt::Helped
        {
            let step = 40.0 + 160.0 / (1.0 + f64::from(self.attempted) / 4.0);
            let change = step * (f64::from(u8::from(is_clean)) - self.rating.expected(hardness));
            self.rating =
                Rating(self.rating.0.saturating_add(change.round() as i32).clamp(100, 3000));
        }
        self.show(problem);
        self.attempted = self.attempted.saturating_add(1);
        self.streak = if is_clean { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        if problem.kind == Some(Kind::Mistakes) {
            let again = self.mistakes.extract_if(.., |it| it.position == position).last();
            if !is_clean {
                self.mistakes.extend(again);
            }
        }
        self.solved
            .extend(matches!(attempt, Attempt::Clean | Attempt::Stumbled).then_some(position));
    }
}
