//! Counting the pieces that a move wins or loses, once the captures after it are played out.

use crate::search::evaluate::Evaluate;
use crate::search::tuning::Tuning;

/// The pieces that `mv` wins, less those that it loses, once both sides have made the captures that
/// pay. It is -1 for a move that leaves a piece to be taken for nothing, and 0 for an even trade.
///
/// This is minimax over captures alone. They are few, so it tries them all: O(c^p) time and O(c p)
/// space, for c captures in a position and p pieces on the board.
pub fn gain<G: Evaluate>(position: &G, mv: G::Move) -> i32 {
    let taken = G::tuning().pieces_won(position, mv);
    let next = position.play(mv);
    if next.outcome().is_some() {
        return taken;
    }
    let mut captures = Vec::new();
    let must_capture = G::tuning().add_captures(&next, &mut captures);
    let best_capture = captures.iter().map(|&capture| gain(&next, capture)).max().unwrap_or(0);
    let lost = if must_capture { best_capture } else { best_capture.max(0) };
    taken - lost
}

/// Those of `moves` that gain the most pieces, or lose the fewest.
///
/// Any of them may be the greediest, so it takes O(m) calls of [`gain`] and O(m) space for m moves.
pub fn greediest<G: Evaluate>(position: &G, moves: Vec<G::Move>) -> Vec<G::Move> {
    let gains: Vec<i32> = moves.iter().map(|&mv| gain(position, mv)).collect();
    with_highest(moves, &gains)
}

/// The legal moves that give no piece away. If every move does, they are those that give the fewest.
///
/// It has to try each move: O(m) calls of [`gain`] and O(m) space for m moves.
pub fn safe_moves<G: Evaluate>(position: &G) -> Vec<G::Move> {
    let moves = position.legal_moves();
    // Winning a piece counts for no more than keeping one's own.
    let safeties: Vec<i32> = moves.iter().map(|&mv| gain(position, mv).min(0)).collect();
    with_highest(moves, &safeties)
}

/// Those of `moves` whose score is the highest. `scores` has one for each move, in the same order.
pub fn with_highest<Move, T: Ord>(moves: Vec<Move>, scores: &[T]) -> Vec<Move> {
    let highest = scores.iter().max();
    let scored = moves.into_iter().zip(scores);
    scored.filter(|&(_, score)| Some(score) == highest).map(|(mv, _)| mv).collect()
}
