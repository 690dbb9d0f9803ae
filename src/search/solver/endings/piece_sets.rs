//! Every way to place some of one side's pieces, listed in advance for building an endgame table.
//!
//! A set's *rank* is its number among the sets of that many squares, as `layout.rs` gives it.

use arrayvec::ArrayVec;

use super::layout::{Layout, MOST_PIECES, turned};
use crate::core::{Bitboard, Direction, squares};

/// A list with room for something about every step that one side can take.
pub type StepList<T> = ArrayVec<T, { 4 * (MOST_PIECES - 1) }>;

/// A move that captures nothing. Each end is a bitboard with one square in it.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Bitboard,
    pub to: Bitboard,
}

impl Step {
    /// The set of `pieces` after one of them has taken this step.
    #[inline]
    pub fn applied_to(self, pieces: Bitboard) -> Bitboard {
        (pieces & !self.from) | self.to
    }
}

/// Each step that one of `pieces` can take onto a `free` square, in one of these `directions`.
pub fn steps(
    pieces: Bitboard,
    directions: &[Direction],
    free: Bitboard,
) -> impl Iterator<Item = Step> {
    directions.iter().flat_map(move |&direction| {
        let reached = direction.shift(pieces) & free;
        squares(reached).map(move |square| {
            let to = square.bit();
            Step { from: direction.back().shift(to), to }
        })
    })
}

/// A flying king's move of two squares or more.
pub struct Flight {
    step: Step,
    /// The squares that have to be free for it, the last one included.
    pub way: Bitboard,
}

/// Each flight that one of `kings` can make over `free` squares. There are none unless kings fly
/// under the rules of `layout`.
pub fn flights(kings: Bitboard, free: Bitboard, layout: &Layout) -> Vec<Flight> {
    let mut found = Vec::new();
    if !layout.kind.rules().has_flying_kings() {
        return found;
    }
    for from in squares(kings).map(|king| king.bit()) {
        for direction in Direction::ALL {
            let mut way = direction.shift(from) & free;
            let mut to = direction.shift(way) & free;
            while to != 0 {
                way |= to;
                found.push(Flight { step: Step { from, to }, way });
                to = direction.shift(to) & free;
            }
        }
    }
    found
}

/// Every set of one number of pieces. Each list is indexed by rank.
pub struct PieceSets {
    /// The squares of each set if it belongs to the mover, who goes up the board.
    pub as_own: Vec<Bitboard>,
    /// The squares of each set if it belongs to the opponent, who comes down the board.
    pub as_enemy: Vec<Bitboard>,
    /// The ranks that one step leads to, if the pieces are kings. A king's step can be taken back,
    /// so these are also the ranks that lead here.
    pub neighbours: Vec<StepList<u32>>,
    /// The ranks that one flight leads to, each with the squares that have to be free for it. The
    /// list is empty unless kings fly.
    pub far_neighbours: Vec<Vec<(u32, Bitboard)>>,
}

impl PieceSets {
    /// Lists the sets of `count` pieces on the board of `layout`.
    pub fn new(layout: &Layout, count: usize) -> PieceSets {
        let as_own = layout.sets(count);
        let as_enemy = as_own.iter().map(|&set| turned(set, layout.size)).collect();
        let neighbours = as_own.iter().map(|&set| neighbours_of(set, layout)).collect();
        let mut far_neighbours = Vec::new();
        if layout.kind.rules().has_flying_kings() {
            far_neighbours.extend(as_own.iter().map(|&set| far_neighbours_of(set, layout)));
        }
        PieceSets { as_own, as_enemy, neighbours, far_neighbours }
    }

    /// How many sets there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.as_own.len()
    }
}

/// The ranks of the sets that these `kings` can form by one step, on an otherwise empty board.
fn neighbours_of(kings: Bitboard, layout: &Layout) -> StepList<u32> {
    let free = layout.size.playable() & !kings;
    let rank_after = |step: Step| layout.rank(step.applied_to(kings)).rank as u32;
    steps(kings, &Direction::ALL, free).map(rank_after).collect()
}

/// The ranks of the sets that these `kings` can form by one flight on an otherwise empty board, each
/// with the squares that the flight needs.
fn far_neighbours_of(kings: Bitboard, layout: &Layout) -> Vec<(u32, Bitboard)> {
    let free = layout.size.playable() & !kings;
    let rank_after = |flight: &Flight| layout.rank(flight.step.applied_to(kings)).rank as u32;
    flights(kings, free, layout).iter().map(|flight| (rank_after(flight), flight.way)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::BoardSize;

    #[test]
    fn each_neighbour_of_five_kings_is_one_step_away() {
        let sets = PieceSets::new(&Layout::new(BoardSize::Eight, 6), 5);
        for (set, neighbours) in sets.as_own.iter().zip(&sets.neighbours) {
            for &rank in neighbours {
                let changed_squares = set ^ sets.as_own[rank as usize];
                assert_eq!(changed_squares.count_ones(), 2);
            }
        }
    }
}
