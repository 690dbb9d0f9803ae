//! A game's moves grouped and numbered as a score sheet has them.

use std::ops::Range;

use plyboard::{History, Notation, Side};

/// One numbered line of a score sheet: the plies of the first side's turn, then of the second's.
/// A Kalah turn may be several plies, and a turn that was not played is none.
pub type Round = [Range<usize>; 2];

/// The game's rounds in order; the first is move 1.
pub fn rounds<G: Notation>(game: &History<G>) -> Vec<Round> {
    let mut rounds = Vec::new();
    let mut ply = 0;
    while ply < game.moves().len() {
        rounds.push(Side::BOTH.map(|side| {
            let start = ply;
            while ply < game.moves().len() && game.positions()[ply].turn() == side {
                ply += 1;
            }
            start..ply
        }));
    }
    rounds
}

/// The number of the move that `ply` belongs to.
///
/// Rounds are in order, so a binary search finds it: O(log n) time and O(1) space.
pub fn move_number(rounds: &[Round], ply: usize) -> usize {
    rounds.partition_point(|[_, second]| second.end <= ply) + 1
}

/// The number of the move to be played `after` a ply of move `number`, which was played `before`.
pub fn next_number<G: Notation>(number: usize, before: &G, after: &G) -> usize {
    number + usize::from((before.turn(), after.turn()) == (Side::Second, Side::First))
}

/// The moves of `plies`, with spaces between them.
pub fn written<G: Notation>(game: &History<G>, plies: Range<usize>) -> String {
    let moves: Vec<_> =
        plies.map(|ply| game.positions()[ply].write_move(game.moves()[ply])).collect();
    moves.join(" ")
}
