//! Retrograde analysis of one block: the positions that differ only in where the kings stand
//! and whose turn it is. Only a king's step stays in a block, so every cycle lies within one.

use arrayvec::ArrayVec;

use super::distance::Distance;
use super::layout::{Layout, MOST_PIECES, turned};
use crate::core::{Bitboard, Direction, squares};
use crate::search::limit::{Meter, Searched};

/// A list with room for every step of one side.
pub type Steps<T> = ArrayVec<T, { 4 * (MOST_PIECES - 1) }>;

/// Every set of some number of pieces, by rank.
pub struct Sets {
    /// The squares as their owner sees them.
    pub near: Vec<Bitboard>,
    /// The squares as the other side sees them.
    pub far: Vec<Bitboard>,
    /// The ranks that one step leads to, if the pieces are kings. A step can be taken back, so
    /// these are also the ranks that lead here.
    neighbours: Vec<Steps<u32>>,
}

impl Sets {
    /// The sets of `count` pieces.
    pub fn new(layout: &Layout, count: usize) -> Sets {
        let near = layout.sets(count);
        let far = near.iter().map(|&set| turned(set, layout.size)).collect();
        let neighbours = |&set: &Bitboard| {
            let free = layout.size.playable() & !set;
            let rank = |(from, to)| layout.rank(set ^ from ^ to).1 as u32;
            steps(set, &Direction::ALL, free).map(rank).collect()
        };
        Sets { neighbours: near.iter().map(neighbours).collect(), near, far }
    }
}

/// The first and last square of each step that `pieces` can take onto a `free` square.
pub fn steps(
    pieces: Bitboard,
    directions: &[Direction],
    free: Bitboard,
) -> impl Iterator<Item = (Bitboard, Bitboard)> {
    directions.iter().flat_map(move |&direction| {
        squares(direction.shift(pieces) & free)
            .map(move |to| (direction.back().shift(to.bit()), to.bit()))
    })
}

/// A position while its block is being solved. The default is a gap.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The best of the moves whose value is known.
    pub best: Distance,
    /// The kings' steps that could still improve on it.
    pub open: u8,
}

impl Cell {
    /// The value once nothing more can be learned: a step that is still open draws.
    #[inline]
    pub fn settled(self) -> Distance {
        if self.open == 0 { self.best } else { self.best.max(Distance::DRAW) }
    }
}

/// A position in a block: the side to move, the rank of its kings and that of the other side's.
#[derive(Clone, Copy)]
pub struct CellIndex(pub u8, pub u32, pub u32);

/// The working memory, which is used again for each block.
pub struct Block {
    /// For each side to move, the cells in the table's order.
    pub cells: [Vec<Cell>; 2],
    /// The won and lost positions whose predecessors have yet to hear of it, by their plies.
    queues: Vec<Vec<CellIndex>>,
    waiting: usize,
}

impl Block {
    /// A block with no cells.
    pub fn new() -> Block {
        Block { cells: Default::default(), queues: vec![Vec::new(); 256], waiting: 0 }
    }

    /// Queues the position at `place` if `cell` shows it to be won or lost.
    #[inline]
    pub fn announce(&mut self, place: CellIndex, cell: Cell) {
        if cell.settled() != Distance::DRAW {
            self.queues[usize::from(cell.best.plies())].push(place);
            self.waiting += 1;
        }
    }

    /// Passes every queued result back through the steps of the two sides' `kings`.
    ///
    /// A position is won once any move reaches a lost one, and lost once every move reaches a won
    /// one. Taking the nearest results first gives the winner's shortest way and the loser's
    /// longest, and leaves cycles as draws. O(n + e) time for n positions and e steps, O(n) space.
    pub fn spread(&mut self, kings: [&Sets; 2], meter: &mut Meter) -> Searched<()> {
        let mut plies = 0;
        while self.waiting > 0 {
            while let Some(CellIndex(side, own, enemy)) = self.queues[plies].pop() {
                meter.tick()?;
                self.waiting -= 1;
                let (mover, other) = (usize::from(side), usize::from(1 - side));
                let index = own as usize * kings[other].near.len() + enemy as usize;
                let value = self.cells[mover][index].best;
                // A win is queued again when a quicker way turns up.
                if usize::from(value.plies()) != plies {
                    continue;
                }
                let (gained, row_len) = (value.one_ply_earlier(), kings[mover].near.len());
                for &before in &kings[other].neighbours[enemy as usize] {
                    let index = before as usize * row_len + own as usize;
                    let Cell { best, open } = self.cells[other][index];
                    if open > 0 {
                        let open = if gained > Distance::DRAW { 0 } else { open - 1 };
                        let cell = Cell { best: best.max(gained), open };
                        self.cells[other][index] = cell;
                        if open == 0 && (gained > best || best < Distance::DRAW) {
                            self.announce(CellIndex(1 - side, before, own), cell);
                        }
                    }
                }
            }
            plies += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::BoardSize;

    #[test]
    fn each_neighbour_of_five_kings_is_one_step_away() {
        let Sets { near, neighbours, .. } = Sets::new(&Layout::new(BoardSize::Eight, 6), 5);
        for (set, ranks) in near.iter().zip(neighbours) {
            assert!(ranks.iter().all(|&rank| (set ^ near[rank as usize]).count_ones() == 2));
        }
    }
}
