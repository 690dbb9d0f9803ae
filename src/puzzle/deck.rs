//! Choosing the next puzzle to suit the player.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, ensure};
use plyboard::{Solvability, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::find::OnlyWin;
use super::sample::sampled;
use crate::analysis::endings::{self, Endings};
use crate::rules::Playable;

/// The puzzles of random games to consider, before settling for the nearest in length.
const CANDIDATES: usize = 400;
/// The hardest difficulty: that of the longest 4x4 puzzle.
const HARDEST: usize = 13;

/// How far the player has come with one game's puzzles. Positions are kept as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// From 0. The win should take 3 plies, and two more for each step.
    pub difficulty: usize,
    pub solved: BTreeSet<String>,
    /// The last puzzle, and then the other positions of its solution.
    pub last: Vec<String>,
}

/// How a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Solved {
        wrong_moves: usize,
    },
    /// Solved with advice or an undo.
    Helped,
    GivenUp,
}

/// The puzzles of one game, and the player's progress with them.
#[derive(Clone)]
pub struct Deck<G: Playable> {
    /// Where the games that puzzles are drawn from begin.
    origin: G,
    /// Every puzzle among the game's set-ups, if it lists them.
    listed: Vec<OnlyWin<G>>,
    pub progress: Progress,
    /// The puzzles that have been set in this run.
    shown: HashSet<String>,
    dice: Xoshiro256PlusPlus,
    endings: Endings,
}

impl<G: Playable> Deck<G> {
    /// The puzzles that follow from `origin`. From the usual start, set-ups count too.
    pub fn new(
        origin: G,
        progress: Progress,
        seed: u64,
        endings: &Endings,
    ) -> anyhow::Result<Self> {
        let (mut solver, game) = (Solver::default(), origin.kind());
        ensure!(
            endings::board(&origin).is_some()
                || solver.solvability(&origin) != Solvability::TooLarge,
            "{game} is too large to solve with optional captures, so it has puzzles only with forced ones"
        );
        let set_ups = if origin == origin.fresh() { origin.set_ups(2..=5) } else { Vec::new() };
        let listed =
            set_ups.into_iter().filter_map(|position| OnlyWin::at(position, &mut solver)).collect();
        Ok(Deck {
            origin,
            listed,
            progress,
            shown: HashSet::new(),
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            endings: endings.clone(),
        })
    }

    /// The next puzzle: a new one while any remains, as near as can be to the player's difficulty,
    /// and neither a part of the last one's solution nor one that leads to it.
    ///
    /// A stable sort of the shuffled candidates picks at random among equals: O(n log n) time and
    /// O(n) space for n of them.
    pub fn draw(&mut self) -> anyhow::Result<OnlyWin<G>> {
        let Deck { origin, listed, progress, shown, dice, endings } = self;
        let (mut solver, difficulty) =
            (endings.quick_solver(origin), progress.difficulty.min(HARDEST));
        let rank = |found: &OnlyWin<G>| {
            let text = found.position.to_string();
            let miss = found.plies.abs_diff(3 + 2 * difficulty);
            (
                progress.solved.contains(&text),
                progress.last.contains(&text),
                shown.contains(&text),
                miss,
            )
        };
        let mut candidates = listed.clone();
        candidates.shuffle(dice);
        let mut fitting = 0;
        let most = if listed.is_empty() { CANDIDATES } else { 0 };
        for found in sampled(*origin, difficulty, dice, &mut solver).take(most) {
            candidates.push(found);
            fitting += usize::from(rank(&found) == Default::default());
            if fitting == 2 {
                break;
            }
        }
        candidates.sort_by_cached_key(rank);
        let is_apart = |found: &&OnlyWin<G>| {
            progress.last.first().is_none_or(|last| !found.solution(&mut solver).contains(last))
        };
        let as_fresh =
            candidates.iter().take_while(|found| rank(found).0 == rank(&candidates[0]).0);
        let found = as_fresh.take(50).find(is_apart).or(candidates.first());
        let found =
            *found.context("found no position under these rules in which only one move wins")?;
        let text = found.position.to_string();
        let rest = found.solution(&mut solver).into_iter().filter(|other| *other != text);
        progress.last = [text.clone()].into_iter().chain(rest.collect::<BTreeSet<_>>()).collect();
        shown.insert(text);
        Ok(found)
    }

    /// Takes in how the puzzle at `position` went. One slip is forgiven.
    pub fn record(&mut self, position: &G, attempt: Attempt) {
        let step = match attempt {
            Attempt::Solved { wrong_moves: 0 | 1 } => 1,
            Attempt::Solved { wrong_moves: 2 } | Attempt::Helped => 0,
            Attempt::Solved { .. } | Attempt::GivenUp => -1,
        };
        self.progress.difficulty =
            self.progress.difficulty.min(HARDEST).saturating_add_signed(step).min(HARDEST);
        self.progress
            .solved
            .extend(matches!(attempt, Attempt::Solved { .. }).then(|| position.to_string()));
    }

    /// `count` different puzzles of mixed difficulty, or as many as can be found.
    pub fn several(mut self, count: usize) -> Vec<OnlyWin<G>> {
        let (mut found, mut solver, mut seen) =
            (self.listed.clone(), self.endings.quick_solver(&self.origin), HashSet::new());
        found.shuffle(&mut self.dice);
        let (mut difficulties, mut fruitless) = ((0..6).cycle(), 0);
        while let Some(difficulty) = difficulties
            .next()
            .filter(|_| self.listed.is_empty() && found.len() < count && fruitless < 6)
        {
            let new = sampled(self.origin, difficulty, &mut self.dice, &mut solver)
                .filter(|found| seen.insert(found.position.key()));
            let before = found.len();
            found.extend(new.take(count.div_ceil(6)));
            fruitless = if found.len() == before { fruitless + 1 } else { 0 };
        }
        found.truncate(count);
        found
    }
}
