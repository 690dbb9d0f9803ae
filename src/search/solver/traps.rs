//! Choosing among equally good moves on 6x6 and 8x8: the quickest win, the most stubborn defence,
//! and the draw that is hardest to answer.

use std::cmp::Reverse;

use super::large::LargeBoards;
use crate::core::{Checkers, Game};
use crate::search::limit::Limit;

/// How many of the opponent's moves ahead a trap may lie.
const TRAP_HORIZON: u8 = 2;
/// The most nodes in a try at finding out whether one of the opponent's moves loses.
const REPLY_NODES: u64 = 4_000;
/// More plies than any win takes.
const LONGEST_WIN: f32 = 400.0;

/// What is known about a move, from the most welcome to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveMerit {
    /// The endgame tables show that the game is won this many plies later.
    WinsIn(u16),
    /// A proof shows that a won ending is reached within this many plies.
    ReachesWinIn(u16),
    /// It is proved not to lose.
    Safe,
    Unknown,
    /// It loses after this many plies. They are reversed because a longer defence is better.
    LosesIn(Reverse<u16>),
}

/// What is already known about the move that led to `position`.
pub fn merit(large: &LargeBoards, position: &Checkers) -> MoveMerit {
    let opponent = position.turn();
    let mover = opponent.other();
    if let Some(plies) = large.plies_to_win(position, mover) {
        let is_in_tables = large.table_distance(position).is_some();
        if is_in_tables { MoveMerit::WinsIn(plies) } else { MoveMerit::ReachesWinIn(plies) }
    } else if let Some(plies) = large.plies_to_win(position, opponent) {
        MoveMerit::LosesIn(Reverse(plies))
    } else if large.prover.is_known_safe(position, mover) {
        MoveMerit::Safe
    } else {
        MoveMerit::Unknown
    }
}

/// How easily the side to move gets away from `position`, from 0 to 1. The side that has just moved
/// wants this to be low.
///
/// Where the game is decided, the number is no real chance. It only puts a quick win before a slow
/// one, a win from the tables before one from a proof, and a slow loss before a quick one.
pub fn escape_chance(large: &mut LargeBoards, position: &Checkers, limit: &Limit) -> f32 {
    let length = |plies: u16| f32::from(plies) / LONGEST_WIN;
    match merit(large, position) {
        MoveMerit::WinsIn(plies) => length(plies) / 2.0,
        MoveMerit::ReachesWinIn(plies) => 0.5 + length(plies) / 2.0,
        MoveMerit::LosesIn(Reverse(plies)) => 1.0 - length(plies),
        MoveMerit::Safe | MoveMerit::Unknown => {
            survival_chance(large, position, TRAP_HORIZON, limit)
        }
    }
}

/// The chance that the side to move makes `moves_left` random moves from `position`, and none is
/// found to lose. Its opponent, the trapper, answers each with the safe move that leaves the least
/// such chance.
///
/// This is expectimax: minimax in which one side's moves are averaged, since they are random. It
/// takes O(m^(2h - 1)) short proofs and O(m h) space, for m moves a turn and h moves left.
fn survival_chance(
    large: &mut LargeBoards,
    position: &Checkers,
    moves_left: u8,
    limit: &Limit,
) -> f32 {
    let moves = position.legal_moves();
    if moves_left == 0 || moves.is_empty() {
        return 1.0;
    }
    let victim = position.turn();
    let trapper = victim.other();
    let mut total = 0.0;
    for &mv in &moves {
        let after_move = position.play(mv);
        let loses = large.is_safe(&after_move, victim, REPLY_NODES, limit) == Some(false);
        if loses {
            continue;
        }
        let mut least: f32 = 1.0;
        for answer in after_move.legal_moves() {
            let after_answer = after_move.play(answer);
            if large.prover.is_known_safe(&after_answer, trapper) {
                least = least.min(survival_chance(large, &after_answer, moves_left - 1, limit));
            }
        }
        total += least;
    }
    total / moves.len() as f32
}
