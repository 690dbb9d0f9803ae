//! Puzzles: reachable positions in which exactly one move wins.

use std::collections::HashSet;

use anyhow::{Context, bail};
use plyboard::{Limit, Solvability, Solver, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::games::Playable;
use super::value::exact_label;
use crate::text::{counted, sentence};

/// The random games in which to look for a puzzle.
const GAMES: usize = 3000;
/// The puzzles to consider before settling for the nearest in length.
const CANDIDATES: usize = 400;

/// One puzzle of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle<G> {
    /// Where the games that puzzles are drawn from begin.
    pub origin: G,
    /// How many puzzles have been solved before this one.
    pub stage: usize,
    pub position: G,
}

impl<G: Playable> Puzzle<G> {
    /// Draws a puzzle whose win takes 3 plies at stage 0 and two more at each later stage, or as
    /// near to that as the game allows.
    ///
    /// Sampling random games needs no list of all positions, which Kalah has too many of. It
    /// solves each new position met: O(g p m) solver calls for g games of p plies with m moves.
    pub fn draw(origin: G, stage: usize, seed: u64) -> anyhow::Result<Self> {
        let mut solver = Solver::default();
        if solver.solvability(&origin) == Solvability::TooLarge {
            bail!(
                "{} is too large to solve, so it has no puzzles. Try 4x4 checkers or Kalah",
                origin.title()
            );
        }
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut seen = HashSet::new();
        let mut random_game = || {
            let next = |position: &G| {
                position.legal_moves().choose(&mut dice).map(|&mv| position.play(mv))
            };
            std::iter::successors(Some(origin), next).collect::<Vec<_>>()
        };
        let wanted = 3 + 2 * stage;
        let mut nearest: Option<(usize, G)> = None;
        let candidates = (0..GAMES)
            .flat_map(|_| random_game())
            .filter(|position| position.suits_puzzle(stage) && seen.insert(position.key()))
            .map(|position| position.restarted())
            .filter_map(|position| {
                Some((length(&position, &mut solver)?.abs_diff(wanted), position))
            });
        for (miss, position) in candidates.take(CANDIDATES) {
            if nearest.is_none_or(|(least, _)| miss < least) {
                nearest = Some((miss, position));
            }
            if miss == 0 {
                break;
            }
        }
        let (_, position) =
            nearest.context("found no position under these rules in which only one move wins")?;
        Ok(Puzzle { origin, stage, position })
    }

    /// What the player has to do.
    pub fn task(&self) -> String {
        let plies = Solver::default()
            .value(&self.position, &Limit::default())
            .ok()
            .and_then(|value| value.plies());
        let length = plies
            .map_or(String::new(), |plies| format!(" in {}", counted(plies.div_ceil(2), "move")));
        let mover = self.position.side_name(self.position.turn());
        format!("Puzzle {}: {mover} to play and win{length}. Only one move wins.", self.stage + 1)
    }
}

/// The plies of the win, if `position` has a choice of moves and exactly one of them wins.
fn length<G: Playable>(position: &G, solver: &mut Solver<G>) -> Option<usize> {
    let limit = Limit::default();
    let moves = position.legal_moves();
    let mut wins = |&&mv: &&G::Move| {
        solver.move_value(position, mv, &limit).is_ok_and(|value| value.verdict() == Verdict::Win)
    };
    (moves.len() > 1 && moves.iter().filter(&mut wins).count() == 1)
        .then(|| best_line(position, solver).count())
}

/// The moves of perfect play from `start`, as text.
fn best_line<G: Playable>(start: &G, solver: &mut Solver<G>) -> impl Iterator<Item = String> {
    let mut position = *start;
    std::iter::from_fn(move || {
        let mv = solver.best_move(&position, &Limit::default()).ok()??;
        let text = position.write_move(mv);
        position = position.play(mv);
        Some(text)
    })
}

/// Why `mv` fails a puzzle, with the line that shows it, or `None` if it keeps the win.
pub fn refute<G: Playable>(position: &G, mv: G::Move) -> Option<String> {
    const SHOWN_PLIES: usize = 4;
    let mut solver = Solver::default();
    let value = solver.move_value(position, mv, &Limit::default()).ok()?;
    let result = match value.verdict() {
        Verdict::Win => return None,
        Verdict::Draw => "only draws".into(),
        Verdict::Loss => exact_label(value),
    };
    let line: Vec<_> = best_line(&position.play(mv), &mut solver).take(SHOWN_PLIES).collect();
    let proof = if line.is_empty() { String::new() } else { format!(", after {}", line.join(" ")) };
    Some(sentence(&format!("{} is wrong: it {result}{proof}. Try again", position.name_move(mv))))
}
