//! Puzzles for 6x6 and 8x8: endings from the tables, and shots that lead into them.

use plyboard::{History, Limit, Solver, TreeSearch, Unsolved, Verdict};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::find::{EFFORT, Found};
use crate::analysis::endings;
use crate::rules::Playable;

/// The games in which to look for one puzzle.
pub const GAMES: usize = 250;
/// The most pieces that a shot takes off the board on its way into the tables.
const MOST_TAKEN: u32 = 4;

/// The move of a player who sees a capture coming but not a shot, or now and then `None` for a slip.
pub fn sensible_move<G: Playable>(position: &G, dice: &mut Xoshiro256PlusPlus) -> Option<G::Move> {
    let search = TreeSearch::new(2).with_seed(dice.random());
    dice.random_ratio(9, 10).then_some(())?;
    search.run(&History::new(*position), &Limit::default())?.best_move()
}

/// Whether the puzzles of `difficulty` are shots. They alternate with endings.
fn wants_shots(difficulty: usize) -> bool {
    difficulty % 2 == 1
}

/// The most puzzles to look for at a time. Shots are rare, and a player is waiting.
pub fn most_wanted(difficulty: usize) -> usize {
    if wants_shots(difficulty) { 2 } else { usize::MAX }
}

/// `position` as a puzzle of the kind that `difficulty` calls for, if it is one.
pub fn puzzle_at<G: Playable>(
    position: G,
    difficulty: usize,
    solver: &mut Solver<G>,
) -> Option<Found<G>> {
    let (size, pieces) = endings::board(&position)?;
    match (pieces.saturating_sub(endings::quick_pieces(size)), wants_shots(difficulty)) {
        (0, false) => Found::at(position, solver),
        (1..=MOST_TAKEN, true) => shot(position, solver),
        _ => None,
    }
}

/// The puzzle in `position`, if one move gives up a piece and wins by force of captures, and
/// every other is proved not to win. O(m) proofs for m moves, usually none, in the space of one.
fn shot<G: Playable>(position: G, solver: &mut Solver<G>) -> Option<Found<G>> {
    let captures = |position: &G, mv| position.deeds(mv).captured > 0;
    let is_sacrifice = |&mv: &G::Move| {
        let next = position.play(mv);
        !captures(&position, mv) && next.legal_moves().iter().any(|&reply| captures(&next, reply))
    };
    let (moves, glance) = (position.legal_moves(), Limit::default());
    // A limit that is already over leaves the solver only its tables.
    glance.stop();
    let (best, value, plies) = moves.iter().copied().filter(is_sacrifice).find_map(|mv| {
        let value = solver.move_value(&position, mv, &glance).ok()?;
        Some((mv, value, value.plies()?.into())).filter(|_| value.verdict() == Verdict::Win)
    })?;
    let limit = Limit::default().with_nodes(EFFORT / 4);
    let fails = |&mv: &G::Move| match solver.move_value(&position, mv, &limit) {
        Ok(value) => value.verdict() < Verdict::Win,
        Err(why) => matches!(why, Unsolved::Open { at_most: Verdict::Draw, .. }),
    };
    let is_alone = moves.len() > 1 && moves.iter().filter(|&&mv| mv != best).all(fails);
    is_alone.then_some(Found { position, best, value, plies })
}
