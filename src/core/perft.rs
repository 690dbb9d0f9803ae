//! Counting move sequences, the standard check of a move generator.

use crate::core::game::Game;

/// Counts the sequences of exactly `depth` plies from `position`. As in published counts, draws
/// by a [`DrawRule`](crate::DrawRule) do not end a sequence.
///
/// A depth-first walk needs memory for one line only, and the last ply is counted without being
/// played. O(b^d) time and O(b d) space for b moves a position and depth d.
pub fn perft<G: Game>(position: &G, depth: u8) -> u64 {
    count(position, &mut vec![Vec::new(); usize::from(depth)])
}

/// Counts the sequences of one ply for each of the reusable move `lists`; see [`perft`].
fn count<G: Game>(position: &G, lists: &mut [Vec<G::Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else {
        return 1;
    };
    moves.clear();
    position.add_moves(moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    if deeper.len() > 1 {
        return moves.iter().map(|&mv| count(&position.play(mv), deeper)).sum();
    }
    let last_ply = |&mv: &G::Move| match position.play(mv).quick_move_count() {
        Some(quick) => u64::from(quick),
        None => count_after(position, mv, deeper),
    };
    moves.iter().map(last_ply).sum()
}

/// Like [`count`], after `mv`. Kept out of line, so that the quick count builds only those parts
/// of a position that it reads.
#[inline(never)]
fn count_after<G: Game>(position: &G, mv: G::Move, lists: &mut [Vec<G::Move>]) -> u64 {
    count(&position.play(mv), lists)
}
