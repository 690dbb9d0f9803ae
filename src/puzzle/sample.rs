//! Finding proved puzzles by playing random games, and solving the positions that come up.
//!
//! A difficulty is a number from 0. On 6x6 and 8x8 an even one asks for endings from the endgame
//! tables, and an odd one for shots whose captures lead into those tables.

use std::collections::HashSet;

use plyboard::{History, Limit, Solver, TreeSearch, Unsolved, Verdict};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::hardness::is_sacrifice;
use super::only_win::{OnlyWin, PROOF_NODES};
use crate::analysis::endings;
use crate::rules::Playable;

/// How many games are played at most, where moves are picked at random and where they are searched.
const RANDOM_GAMES: usize = 3000;
const SEARCHED_GAMES: usize = 250;
/// The most positions of one game that are looked at.
const LONGEST_GAME: usize = 200;
/// Shots are rare and a player is waiting, so one call looks for only this many.
const MOST_SHOTS: usize = 2;
/// The most pieces that a shot takes off the board on its way into the tables.
const MOST_TAKEN: u32 = 4;

/// The puzzles of this `difficulty` in random games from `origin`. A game is played only when
/// another puzzle is asked for.
///
/// Sampling needs no list of all positions, of which Kalah has too many. It solves each new one:
/// O(g p m) proofs and O(g p) space for g games of p plies with m moves in a position.
pub fn sampled<G: Playable>(
    origin: G,
    difficulty: usize,
    rng: &mut Xoshiro256PlusPlus,
    solver: &mut Solver<G>,
) -> impl Iterator<Item = OnlyWin<G>> {
    let has_tables = endings::board(&origin).is_some();
    let wants_shots = has_tables && difficulty % 2 == 1;
    let games = if has_tables { SEARCHED_GAMES } else { RANDOM_GAMES };
    let most = if wants_shots { MOST_SHOTS } else { usize::MAX };

    let mut seen = HashSet::new();
    let positions = (0..games).flat_map(move |_| random_game(origin, rng));
    let suitable = positions.filter(move |position| position.suits_puzzle(difficulty));
    let new = suitable.filter(move |position| seen.insert(position.key()));
    new.filter_map(move |position| puzzle_at(position.restarted(), wants_shots, solver)).take(most)
}

/// The positions of one random game from `origin`.
fn random_game<G: Playable>(origin: G, rng: &mut Xoshiro256PlusPlus) -> Vec<G> {
    // On the large boards, purely random moves seldom lead to a close ending.
    let plays_sensibly = endings::board(&origin).is_some();
    let mut positions = Vec::new();
    let mut position = origin;
    while positions.len() < LONGEST_GAME {
        positions.push(position);
        let chosen = if plays_sensibly {
            sensible_move(&position, rng)
        } else {
            random_move(&position, rng)
        };
        let Some(mv) = chosen else { break };
        position = position.play(mv);
    }
    positions
}

/// Any legal move of `position`, if it has one.
fn random_move<G: Playable>(position: &G, rng: &mut Xoshiro256PlusPlus) -> Option<G::Move> {
    position.legal_moves().choose(rng).copied()
}

/// The move of a player who sees a capture coming but not a shot, and who slips one time in ten.
fn sensible_move<G: Playable>(position: &G, rng: &mut Xoshiro256PlusPlus) -> Option<G::Move> {
    let search = TreeSearch::new(2).with_seed(rng.random());
    let is_careful = rng.random_ratio(9, 10);
    if is_careful
        && let Some(tree) = search.run(&History::new(*position), &Limit::default())
        && let Some(mv) = tree.best_move()
    {
        return Some(mv);
    }
    random_move(position, rng)
}

/// The puzzle in `position`, if it has one of the kind that is wanted.
fn puzzle_at<G: Playable>(
    position: G,
    wants_shot: bool,
    solver: &mut Solver<G>,
) -> Option<OnlyWin<G>> {
    let Some((kind, pieces)) = endings::board(&position) else {
        return OnlyWin::at(position, solver);
    };
    let pieces_beyond_tables = pieces.saturating_sub(kind.quick_pieces());
    if wants_shot && (1..=MOST_TAKEN).contains(&pieces_beyond_tables) {
        shot_into_tables(position, solver)
    } else if !wants_shot && pieces_beyond_tables == 0 {
        OnlyWin::at(position, solver)
    } else {
        None
    }
}

/// The puzzle in `position`, if one move gives up a piece and wins by a series of forced captures,
/// and every other move is proved not to win.
///
/// Looking a sacrifice up is cheap and rules out most positions, so the costly proofs come after:
/// O(m) proofs at worst for m moves, in the solver's own space.
fn shot_into_tables<G: Playable>(position: G, solver: &mut Solver<G>) -> Option<OnlyWin<G>> {
    let shot = winning_sacrifice(position, solver)?;
    let moves = position.legal_moves();
    if moves.len() < 2 {
        return None;
    }
    let limit = Limit::default().with_nodes(PROOF_NODES / 4);
    for mv in moves {
        if mv != shot.best && !is_proved_not_to_win(&position, mv, solver, &limit) {
            return None;
        }
    }
    Some(shot)
}

/// The first sacrifice in `position` that the tables show to win in a known number of plies.
///
/// It tries the moves in turn: O(m) look-ups and O(m) space for m moves.
fn winning_sacrifice<G: Playable>(position: G, solver: &mut Solver<G>) -> Option<OnlyWin<G>> {
    // A limit that is already over leaves the solver only its tables.
    let tables_only = Limit::default();
    tables_only.stop();
    for mv in position.legal_moves() {
        if is_sacrifice(&position, mv)
            && let Ok(value) = solver.move_value(&position, mv, &tables_only)
            && value.verdict() == Verdict::Win
            && value.plies().is_some()
        {
            return Some(OnlyWin { position, best: mv, value });
        }
    }
    None
}

/// Whether the solver proves within `limit` that `mv` at best draws in `position`.
fn is_proved_not_to_win<G: Playable>(
    position: &G,
    mv: G::Move,
    solver: &mut Solver<G>,
    limit: &Limit,
) -> bool {
    match solver.move_value(position, mv, limit) {
        Ok(value) => value.verdict() < Verdict::Win,
        Err(why) => matches!(why, Unsolved::Open { at_most: Verdict::Draw, .. }),
    }
}
