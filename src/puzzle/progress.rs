//! How far the player has come with one game's puzzles.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::problem::{Kind, Problem};
use crate::game::rating::Rating;
use crate::rules::Playable;

/// How many of the latest puzzles count as recent.
const RECENT: usize = 20;
/// The range that a puzzle rating stays in.
const LOWEST_RATING: i32 = 100;
const HIGHEST_RATING: i32 = 3000;

/// The player's record with the puzzles of one game. Positions are kept as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub rating: Rating,
    /// How many puzzles have been solved or given up.
    pub attempted: u32,
    /// How many puzzles in a row were solved at the first try and unaided, now and at best.
    pub streak: u32,
    pub best_streak: u32,
    /// The positions of the solved puzzles.
    pub solved: BTreeSet<String>,
    /// The positions of the puzzles that were given up or needed help, and are not solved yet.
    pub unsolved: BTreeSet<String>,
    /// The [fingerprints](Problem::fingerprints) of each recent puzzle, the newest puzzle last.
    pub recent: Vec<Vec<String>>,
    /// The day of the last daily puzzle that was attempted.
    pub daily: String,
    /// The player's mistakes that are still to be put right, the next first.
    pub mistakes: Vec<OwnMistake>,
    /// The checksums of the saved games that have been searched for mistakes.
    pub reviewed: BTreeSet<String>,
    /// The positions of the solved problems that came from files.
    pub problems: BTreeSet<String>,
    /// The positions of those that were given up or needed help, and are not solved yet.
    pub failed_problems: BTreeSet<String>,
}

/// How the player has got on with a problem from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemStatus {
    Solved,
    Failed,
    New,
}

impl fmt::Display for ProblemStatus {
    /// Writes this status as a list shows it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ProblemStatus::Solved => "solved",
            ProblemStatus::Failed => "failed",
            ProblemStatus::New => "new",
        })
    }
}

/// A position in which the player went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMistake {
    pub position: String,
    /// The game and its options, as they are shown.
    pub(super) rules: String,
    /// The day of the game.
    pub(super) date: String,
    /// The move that the player made. It is empty where that was not stored.
    #[serde(default)]
    pub(super) played: String,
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

impl Attempt {
    /// Whether this attempt puts its puzzle among the solved ones.
    pub fn counts_as_solved(self) -> bool {
        matches!(self, Attempt::Clean | Attempt::Stumbled)
    }
}

impl Progress {
    /// Notes that `problem` has been shown, so that the next puzzles are unlike it.
    pub fn note_shown<G: Playable>(&mut self, problem: &Problem<G>) {
        let fingerprints = problem.fingerprints();
        self.recent.retain(|earlier| *earlier != fingerprints);
        self.recent.push(fingerprints);
        let too_many = self.recent.len().saturating_sub(RECENT);
        self.recent.drain(..too_many);
    }

    /// Whether `problem` shares a position or its moves with a recent puzzle.
    ///
    /// There are few recent puzzles, so it compares every pair: O(r f) time for their r fingerprints
    /// and the f of `problem`, and O(f) space.
    pub fn is_recent<G: Playable>(&self, problem: &Problem<G>) -> bool {
        let fingerprints = problem.fingerprints();
        self.recent.iter().flatten().any(|earlier| fingerprints.contains(earlier))
    }

    /// Whether the player has attempted `problem` before, and so may remember its answer.
    pub fn has_attempted<G: Playable>(&self, problem: &Problem<G>) -> bool {
        let position = problem.start().to_string();
        self.solved.contains(&position) || self.unsolved.contains(&position)
    }

    /// Counts an `attempt` at `problem` in the rating, the streak and the lists of puzzles. Only the
    /// first attempt at a puzzle moves the rating or adds to the streak.
    pub fn record<G: Playable>(&mut self, problem: &Problem<G>, attempt: Attempt) {
        let position = problem.start().to_string();
        let is_clean = attempt == Attempt::Clean;
        let is_first_attempt = !self.has_attempted(problem);
        if let Some(puzzle_rating) = problem.rating
            && is_first_attempt
            && attempt != Attempt::Helped
        {
            self.rate(puzzle_rating, is_clean);
        }
        self.note_shown(problem);
        self.attempted = self.attempted.saturating_add(1);
        if !is_clean {
            self.streak = 0;
        } else if is_first_attempt {
            self.streak = self.streak.saturating_add(1);
        }
        self.best_streak = self.best_streak.max(self.streak);
        if problem.kind == Some(Kind::Mistakes) {
            let mistake = self.mistakes.extract_if(.., |own| own.position == position).last();
            // A mistake that was not put right goes to the back of the queue.
            if !is_clean {
                self.mistakes.extend(mistake);
            }
        }
        if attempt.counts_as_solved() {
            self.unsolved.remove(&position);
            self.solved.insert(position);
        } else if !self.solved.contains(&position) {
            self.unsolved.insert(position);
        }
    }

    /// Counts an `attempt` at a `problem` from a file. One that has been solved stays solved.
    pub fn record_problem<G: Playable>(&mut self, problem: &Problem<G>, attempt: Attempt) {
        let position = problem.start().to_string();
        if attempt.counts_as_solved() {
            self.failed_problems.remove(&position);
            self.problems.insert(position);
        } else if !self.problems.contains(&position) {
            self.failed_problems.insert(position);
        }
    }

    /// How the player has got on with the problem from a file that has this `position`.
    pub fn status(&self, position: &str) -> ProblemStatus {
        if self.problems.contains(position) {
            ProblemStatus::Solved
        } else if self.failed_problems.contains(position) {
            ProblemStatus::Failed
        } else {
            ProblemStatus::New
        }
    }

    /// Moves the player's rating by Elo's rule, as after a game against an opponent of `puzzle_rating`.
    fn rate(&mut self, puzzle_rating: Rating, has_won: bool) {
        // The largest possible change is 200 points at first, and shrinks toward 40.
        let largest_change = 40.0 + 160.0 / (1.0 + f64::from(self.attempted) / 4.0);
        let score = if has_won { 1.0 } else { 0.0 };
        let change = largest_change * (score - self.rating.expected(puzzle_rating));
        let points = self.rating.0.saturating_add(change.round() as i32);
        self.rating = Rating(points.clamp(LOWEST_RATING, HIGHEST_RATING));
    }
}

/// A change to a [`Progress`].
pub type Change<'a> = &'a dyn Fn(&mut Progress);

/// A function that makes a change to the progress on disk, and returns that progress as it then is.
pub type Persist = Box<dyn Fn(Change) -> anyhow::Result<Progress>>;

/// The player's progress, with the means to store it if this run does.
#[derive(Default)]
pub struct Ledger {
    pub progress: Progress,
    pub persist: Option<Persist>,
}

impl Ledger {
    /// Makes a `change` to the progress, here and on disk. The stored progress then takes the place
    /// of ours, since another run may have added to it. If it cannot be stored, ours stays changed.
    pub fn change(&mut self, change: Change) -> anyhow::Result<()> {
        change(&mut self.progress);
        if let Some(persist) = &self.persist {
            self.progress = persist(change)?;
        }
        Ok(())
    }
}
