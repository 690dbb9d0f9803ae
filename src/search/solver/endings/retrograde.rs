//! *Retrograde analysis* of one group of positions: passing known results backward, move by move.
//!
//! The positions differ only in where the kings stand, and in whose turn it is. Only a king's step
//! stays among them, and every other move leads to a position that is solved already.

use super::distance::Distance;
use super::piece_sets::PieceSets;
use crate::core::Bitboard;
use crate::search::limit::{Meter, Searched};

/// More plies than any distance in a table has.
const PLIES_LIMIT: usize = 256;

/// What is known about one position while its group is being solved. The default is no position at
/// all.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The value of the best move whose value is known.
    pub best: Distance,
    /// How many kings' steps could still turn out to be better.
    pub open_steps: u8,
}

impl Cell {
    /// The position's value if nothing more is learned. A step that is never decided leads to a
    /// draw.
    #[inline]
    pub fn value(self) -> Distance {
        if self.open_steps == 0 { self.best } else { self.best.max(Distance::DRAW) }
    }
}

/// Which position of a group is meant.
#[derive(Clone, Copy)]
pub struct CellId {
    /// The side to move: 0 or 1.
    pub mover: u8,
    /// The rank of the mover's kings.
    pub own_kings: u32,
    /// The rank of the opponent's kings.
    pub enemy_kings: u32,
}

/// The working memory of the analysis, which is used again for each group.
pub struct Retrograde<'a> {
    /// The ways to place each side's kings.
    kings: [&'a PieceSets; 2],
    /// The squares of all the men, as each side sees them from its own edge.
    men: [Bitboard; 2],
    /// For each side to move, the cells in the order of the table.
    cells: [Vec<Cell>; 2],
    /// For each number of plies, the positions that are won or lost in that many, and whose result
    /// has not been passed back yet.
    queues: Vec<Vec<CellId>>,
    /// How many positions are in all the queues together.
    queued: usize,
}

impl<'a> Retrograde<'a> {
    /// Working memory for groups in which the two sides' kings can form these sets.
    pub fn new(kings: [&'a PieceSets; 2]) -> Self {
        let cells = vec![Cell::default(); kings[0].count() * kings[1].count()];
        Retrograde {
            kings,
            men: [0; 2],
            cells: [cells.clone(), cells],
            queues: vec![Vec::new(); PLIES_LIMIT],
            queued: 0,
        }
    }

    /// Empties every cell, ready for a group with these `men`, as each side sees them.
    pub fn start(&mut self, men: [Bitboard; 2]) {
        self.men = men;
        for cells in &mut self.cells {
            cells.fill(Cell::default());
        }
    }

    /// The cells of the positions in which `mover` is to move, in the order of the table.
    pub fn cells(&self, mover: u8) -> &[Cell] {
        &self.cells[usize::from(mover)]
    }

    /// The cell of the position `id`, to read or change.
    #[inline]
    pub fn cell(&mut self, id: CellId) -> &mut Cell {
        let row_len = self.kings[usize::from(1 - id.mover)].count();
        let index = id.own_kings as usize * row_len + id.enemy_kings as usize;
        &mut self.cells[usize::from(id.mover)][index]
    }

    /// Queues the position `id` to have its result passed back, if its `cell` shows it to be won or
    /// lost.
    #[inline]
    pub fn queue_if_decided(&mut self, id: CellId, cell: Cell) {
        if cell.value() != Distance::DRAW {
            self.queues[usize::from(cell.best.plies())].push(id);
            self.queued += 1;
        }
    }

    /// Passes every queued result back through the kings' steps, until nothing more can be decided.
    ///
    /// A position is won once any move reaches a lost one, and lost once every move reaches a won
    /// one. Taking the nearest results first gives the winner's shortest way and the loser's
    /// longest, and leaves cycles as draws. O(n + e) time for n positions and e steps, and O(n)
    /// space.
    pub fn solve(&mut self, meter: &mut Meter) -> Searched<()> {
        let mut plies = 0;
        while self.queued > 0 {
            while let Some(id) = self.queues[plies].pop() {
                meter.tick()?;
                self.queued -= 1;
                let value = self.cell(id).best;
                // A win is queued again when a quicker way turns up, and then its first turn is
                // stale.
                if usize::from(value.plies()) == plies {
                    self.pass_back(id, value);
                }
            }
            plies += 1;
        }
        Ok(())
    }

    /// Tells each position from which a king steps to the position `id` that `id` has this `value`.
    #[inline]
    fn pass_back(&mut self, id: CellId, value: Distance) {
        let stepper = 1 - id.mover;
        let step_value = value.one_ply_earlier();
        let steppers_kings = self.kings[usize::from(stepper)];
        let earlier = |own_kings| CellId { mover: stepper, own_kings, enemy_kings: id.own_kings };
        for &kings_before in &steppers_kings.neighbours[id.enemy_kings as usize] {
            self.close_step(earlier(kings_before), step_value);
        }
        let Some(flights) = steppers_kings.far_neighbours.get(id.enemy_kings as usize) else {
            return;
        };
        let other_kings = self.kings[usize::from(id.mover)].as_enemy[id.own_kings as usize];
        let in_the_way = self.men[usize::from(stepper)] | other_kings;
        for &(kings_before, way) in flights {
            if way & in_the_way == 0 {
                self.close_step(earlier(kings_before), step_value);
            }
        }
    }

    /// Tells the position `id` that one of its kings' steps has the value `step_value`.
    #[inline(always)]
    fn close_step(&mut self, id: CellId, step_value: Distance) {
        let cell = self.cell(id);
        if cell.open_steps == 0 {
            return;
        }
        let best_before = cell.best;
        cell.best = best_before.max(step_value);
        // Results come nearest first, so no later step can beat one that wins.
        let step_wins = step_value > Distance::DRAW;
        cell.open_steps = if step_wins { 0 } else { cell.open_steps - 1 };

        // A win by a move that leaves the group was queued at the start.
        let is_queued = best_before > Distance::DRAW && best_before >= step_value;
        if cell.open_steps == 0 && !is_queued {
            let cell = *cell;
            self.queue_if_decided(id, cell);
        }
    }
}
