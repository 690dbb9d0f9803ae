//! Playing games in which to look for puzzles. On 6x6 and 8x8 they are endings from the tables, and
//! at every other difficulty shots that lead into them.

use std::collections::HashSet;

use plyboard::{History, Limit, Solver, TreeSearch, Unsolved, Verdict};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::find::{EFFORT, OnlyWin};
use super::hardness::is_sacrifice;
use crate::analysis::endings;
use crate::rules::Playable;

/// The most pieces that a shot takes off the board on its way into the tables.
const MOST_TAKEN: u32 = 4;

/// The puzzles that suit `difficulty` in games from `origin`.
///
/// Sampling needs no list of all positions, which Kalah has too many of. It solves each new
/// position met: O(g p m) solver calls and O(g p) space for g games of p plies with m moves.
pub fn sampled<G: Playable>(
    origin: G,
    difficulty: usize,
    dice: &mut Xoshiro256PlusPlus,
    solver: &mut Solver<G>,
) -> impl Iterator<Item = OnlyWin<G>> {
    let (is_large, wants_shots) = (endings::board(&origin).is_some(), difficulty % 2 == 1);
    // Shots are rare, and a player is waiting.
    let (games, most) =
        (if is_large { 250 } else { 3000 }, if is_large && wants_shots { 2 } else { usize::MAX });
    let mut seen = HashSet::new();
    let mut random_game = move || {
        let next = |position: &G| {
            let sensible = is_large.then(|| sensible_move(position, dice)).flatten();
            Some(position.play(sensible.or_else(|| position.legal_moves().choose(dice).copied())?))
        };
        std::iter::successors(Some(origin), next).take(200).collect::<Vec<_>>()
    };
    (0..games)
        .flat_map(move |_| random_game())
        .filter(move |position| position.suits_puzzle(difficulty) && seen.insert(position.key()))
        .filter_map(move |position| {
            let beyond = endings::board(&position)
                .map(|(size, pieces)| pieces.saturating_sub(endings::quick_pieces(size)));
            match (beyond, wants_shots) {
                (None, _) | (Some(0), false) => OnlyWin::at(position.restarted(), solver),
                (Some(1..=MOST_TAKEN), true) => shot(position.restarted(), solver),
                _ => None,
            }
        })
        .take(most)
}

/// The move of a player who sees a capture coming but not a shot, or now and then `None` for a slip.
fn sensible_move<G: Playable>(position: &G, dice: &mut Xoshiro256PlusPlus) -> Option<G::Move> {
    let search = TreeSearch::new(2).with_seed(dice.random());
    dice.random_ratio(9, 10).then_some(())?;
    search.run(&History::new(*position), &Limit::default())?.best_move()
}

/// The puzzle in `position`, if one move gives up a piece and wins by force of captures, and
/// every other is proved not to win. O(m) proofs for m moves, usually none, in the space of one.
fn shot<G: Playable>(position: G, solver: &mut Solver<G>) -> Option<OnlyWin<G>> {
    let (moves, glance) = (position.legal_moves(), Limit::default());
    // A limit that is already over leaves the solver only its tables.
    glance.stop();
    let (best, value) =
        moves.iter().copied().filter(|&mv| is_sacrifice(&position, mv)).find_map(|mv| {
            let value = solver.move_value(&position, mv, &glance).ok()?;
            (value.plies().is_some() && value.verdict() == Verdict::Win).then_some((mv, value))
        })?;
    let limit = Limit::default().with_nodes(EFFORT / 4);
    let fails = |&mv: &G::Move| match solver.move_value(&position, mv, &limit) {
        Ok(value) => value.verdict() < Verdict::Win,
        Err(why) => matches!(why, Unsolved::Open { at_most: Verdict::Draw, .. }),
    };
    let is_alone = moves.len() > 1 && moves.iter().filter(|&&mv| mv != best).all(fails);
    is_alone.then_some(OnlyWin { position, best, value })
}
