//! Playing games in which to look for puzzles.

use std::collections::HashSet;

use plyboard::Solver;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::find::Found;
use super::large;
use crate::analysis::endings;
use crate::rules::Playable;

/// The puzzles that suit `difficulty` in games from `origin`.
///
/// Sampling needs no list of all positions, which Kalah has too many of. It solves each new
/// position met: O(g p m) solver calls and O(g p) space for g games of p plies with m moves.
pub fn sampled<G: Playable>(
    origin: G,
    difficulty: usize,
    dice: &mut Xoshiro256PlusPlus,
    solver: &mut Solver<G>,
) -> impl Iterator<Item = Found<G>> {
    const GAMES: usize = 3000;
    let is_large = endings::board(&origin).is_some();
    let mut seen = HashSet::new();
    let mut random_game = move || {
        let next = |position: &G| {
            let sensible = is_large.then(|| large::sensible_move(position, dice)).flatten();
            Some(position.play(sensible.or_else(|| position.legal_moves().choose(dice).copied())?))
        };
        std::iter::successors(Some(origin), next).take(200).collect::<Vec<_>>()
    };
    (0..if is_large { large::GAMES } else { GAMES })
        .flat_map(move |_| random_game())
        .filter(move |position| position.suits_puzzle(difficulty) && seen.insert(position.key()))
        .filter_map(move |position| match is_large {
            true => large::puzzle_at(position.restarted(), difficulty, solver),
            false => Found::at(position.restarted(), solver),
        })
        .take(if is_large { large::most_wanted(difficulty) } else { usize::MAX })
}
