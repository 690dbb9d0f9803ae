//! Choosing among equally good moves on 6x6 and 8x8: the quickest win, the most stubborn defence,
//! and the draw that is hardest to answer.

use std::cmp::Reverse;

use super::large::LargeBoards;
use super::prover::Fate;
use crate::core::{Checkers, Game};
use crate::search::limit::Limit;

/// The opponent's moves over which traps are weighed.
const HORIZON: u8 = 2;
/// The nodes spent on finding out whether a reply loses.
const REPLY_EFFORT: u64 = 4_000;
/// More plies than any win takes.
const LONGEST: f32 = 400.0;

/// What is known about a move, from the most welcome to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveMerit {
    /// It leads to a counted win of this many plies.
    WinsIn(u16),
    /// It leads within this many plies to a counted win.
    Wins(u16),
    Safe,
    Unknown,
    Loses(Reverse<u16>),
}

/// What is already known about the move that led to `position`.
pub fn merit(large: &LargeBoards, position: &Checkers) -> MoveMerit {
    let mover = position.turn().other();
    match (large.distance(position, mover), large.distance(position, mover.other())) {
        (Some(plies), _) if large.counted(position).is_some() => MoveMerit::WinsIn(plies),
        (Some(plies), _) => MoveMerit::Wins(plies),
        (_, Some(plies)) => MoveMerit::Loses(Reverse(plies)),
        _ if large.prover.known(position, mover) == Some(Fate::Safe) => MoveMerit::Safe,
        _ => MoveMerit::Unknown,
    }
}

/// How easily the side to move gets away from `position`, from 0 to 1. Where the game is decided
/// this goes by its length.
pub fn escape_chance(large: &mut LargeBoards, position: &Checkers, limit: &Limit) -> f32 {
    match merit(large, position) {
        MoveMerit::WinsIn(plies) => f32::from(plies) / LONGEST / 2.0,
        MoveMerit::Wins(plies) => 0.5 + f32::from(plies) / LONGEST / 2.0,
        MoveMerit::Loses(Reverse(plies)) => 1.0 - f32::from(plies) / LONGEST,
        MoveMerit::Safe | MoveMerit::Unknown => survival(large, position, HORIZON, limit),
    }
}

/// The chance that `moves` random moves from `position` are not found to lose, against a trapper
/// who makes only safe moves.
///
/// Expectimax, since one side chooses and the other rolls dice: O(m^(2h - 1)) short proofs and
/// O(m h) space for m moves a turn and a horizon of h.
fn survival(large: &mut LargeBoards, position: &Checkers, moves: u8, limit: &Limit) -> f32 {
    let (replies, victim) = (position.legal_moves(), position.turn());
    if moves == 0 || replies.is_empty() {
        return 1.0;
    }
    let mut total = 0.0;
    for next in replies.iter().map(|&mv| position.play(mv)) {
        if large.is_safe(&next, victim, REPLY_EFFORT, limit) == Some(false) {
            continue;
        }
        let mut least: f32 = 1.0;
        for after in next.legal_moves().into_iter().map(|mv| next.play(mv)) {
            if large.prover.known(&after, victim.other()) == Some(Fate::Safe) {
                least = least.min(survival(large, &after, moves - 1, limit));
            }
        }
        total += least;
    }
    total / replies.len() as f32
}
