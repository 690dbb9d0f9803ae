//! Counting move sequences, the standard check of a move generator.

use crate::core::game::Game;

/// Counts the sequences of exactly `depth` plies from `position`. As in published counts, draws
/// by a [`DrawRule`](crate::DrawRule) do not end a sequence.
///
/// A depth-first walk needs memory for one line only, and the last ply is counted without being
/// played. O(b^d) time and O(b d) space for b moves a position and depth d.
pub fn perft<G: Game>(position: &G, depth: u8) -> u64 {
    let mut lists = vec![Vec::new(); usize::from(depth)];
    count_sequences(position, &mut lists)
}

/// Counts the sequences from `position` that have as many plies as there are `lists`. Each ply
/// keeps its moves in its own list, so that the walk allocates almost nothing.
///
/// The walk is depth first, to hold one line at a time: O(b^d) time and O(b d) space for b moves
/// and d lists.
fn count_sequences<G: Game>(position: &G, lists: &mut [Vec<G::Move>]) -> u64 {
    let Some((moves, deeper_lists)) = lists.split_first_mut() else {
        return 1;
    };
    moves.clear();
    position.add_moves(moves);
    match deeper_lists.len() {
        0 => moves.len() as u64,
        1 => moves.iter().map(|&mv| count_replies(position, mv, deeper_lists)).sum(),
        _ => moves.iter().map(|&mv| count_sequences(&position.play(mv), deeper_lists)).sum(),
    }
}

/// Counts the replies to `mv`, without listing them if the game can. `lists` has the one list that
/// is left.
#[inline(always)]
fn count_replies<G: Game>(position: &G, mv: G::Move, lists: &mut [Vec<G::Move>]) -> u64 {
    match position.play(mv).quick_move_count() {
        Some(count) => u64::from(count),
        None => count_replies_by_listing(position, mv, lists),
    }
}

/// Counts the replies to `mv` by listing them.
///
/// It plays `mv` again and is never inlined, so that the quick count, which is the usual case,
/// works out only those parts of the next position that it reads.
#[inline(never)]
fn count_replies_by_listing<G: Game>(position: &G, mv: G::Move, lists: &mut [Vec<G::Move>]) -> u64 {
    count_sequences(&position.play(mv), lists)
}
