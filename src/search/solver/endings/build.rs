//! Building a table from the smaller ones, a block at a time.
//!
//! A capture leads to a smaller table, and a man's step to a block that was solved earlier, since
//! men never go back. So each block is solved alone, while it fits in the processor's cache.

use super::block::{Block, Cell, Place, Sets, Steps, steps};
use super::distance::Distance;
use super::layout::{Force, Layout};
use super::table::Table;
use crate::core::{Bitboard, Checkers, CheckersMove, CheckersRules, Direction, Game, Side};
use crate::search::{Meter, Searched, TableError};

/// One side of a block: what it has, and the rank of its men.
#[derive(Clone, Copy)]
struct Camp {
    force: Force,
    men: usize,
}

/// A man's step out of a block, for one placing of the mover's kings.
struct Exit {
    to: Bitboard,
    /// The index reached if the other side's kings have rank 0, and what each rank adds to it.
    first: usize,
    stride: usize,
}

/// A table in the making.
struct TableBuilder<'a> {
    layout: &'a Layout,
    entries: &'a mut [u8],
    /// The tables from two pieces upward.
    smaller: &'a [&'a Table],
    /// The sets of each number of pieces.
    sets: &'a [Sets],
    block: Block,
    jumps: Vec<CheckersMove>,
}

/// Builds the table of `layout` from all the `smaller` ones, and reports the entries done.
///
/// Working backward from the end visits each position and move once, where a search from each
/// position would repeat itself: O(n + e) time for n positions and e moves, and O(n) space.
pub fn build(
    layout: Layout,
    smaller: &[&Table],
    meter: &mut Meter,
    mut report: impl FnMut(usize),
) -> Result<Table, TableError> {
    Table::filled(layout, |layout, entries| {
        let sets: &Vec<_> = &(0..layout.pieces).map(|count| Sets::new(layout, count)).collect();
        let (block, jumps) = (Block::new(), Vec::new());
        let mut builder = TableBuilder { layout, entries, smaller, sets, block, jumps };
        let mut done = 0;
        // A block holds both sides' turns, so each pair of forces is taken in one order only.
        for [one, two] in layout.forces().into_iter().filter(|[one, two]| one >= two) {
            let block_len = layout.king_sets(one.kings) * layout.king_sets(two.kings);
            for men in (0..layout.men_sets(one.men)).rev() {
                let others = if one == two { men + 1 } else { layout.men_sets(two.men) };
                for other in (0..others).rev() {
                    let camps = [Camp { force: one, men }, Camp { force: two, men: other }];
                    builder.solve(camps, meter)?;
                    done += if one == two && men == other { block_len } else { 2 * block_len };
                }
                report(done);
            }
        }
        Ok(())
    })
}

impl TableBuilder<'_> {
    /// The squares of the mover's men and of the other side's, as the mover sees them.
    fn men(&self, [own, enemy]: [Camp; 2]) -> [Bitboard; 2] {
        [self.sets[own.force.men].near[own.men], self.sets[enemy.force.men].far[enemy.men]]
    }

    /// Solves the block of `camps` for either side to move, and writes it into the table.
    fn solve(&mut self, [one, two]: [Camp; 2], meter: &mut Meter) -> Searched<()> {
        let men = self.men([one, two]);
        if men[0] & men[1] != 0 {
            return Ok(());
        }
        self.seed(0, [one, two], meter)?;
        self.seed(1, [two, one], meter)?;
        self.block.spread([one, two].map(|camp| &self.sets[camp.force.kings]), meter)?;
        for (cells, [own, enemy]) in self.block.cells.iter().zip([[one, two], [two, one]]) {
            let start = self.layout.block([own.force, enemy.force], [own.men, enemy.men]);
            for (entry, cell) in self.entries[start..].iter_mut().zip(cells) {
                *entry = cell.settled().byte();
            }
        }
        Ok(())
    }

    /// Gives each position with `side` to move the best of the moves that leave the block, and
    /// counts those that stay. The mover's camp comes first.
    fn seed(&mut self, side: u8, camps: [Camp; 2], meter: &mut Meter) -> Searched<()> {
        let [own_men, enemy_men] = self.men(camps);
        let [own_sets, enemy_sets] = camps.map(|camp| &self.sets[camp.force.kings]);
        let (rules, men) = (CheckersRules::new(self.layout.size), own_men | enemy_men);
        let mut cells = std::mem::take(&mut self.block.cells[usize::from(side)]);
        cells.clear();
        cells.resize(own_sets.near.len() * enemy_sets.near.len(), Cell::default());
        let rows = own_sets.near.iter().zip(cells.chunks_mut(enemy_sets.near.len())).enumerate();
        for (own, (&kings, row)) in rows.filter(|(_, (kings, _))| *kings & men == 0) {
            let free = self.layout.size.playable() & !(men | kings);
            let exits = self.exits(camps, own, free);
            let targets: Steps<_> = steps(kings, &Direction::ALL, free).map(|(_, to)| to).collect();
            for (enemy, (&enemy_kings, cell)) in enemy_sets.far.iter().zip(row).enumerate() {
                if enemy_kings & !free != 0 {
                    continue;
                }
                meter.tick()?;
                let pieces = [own_men | kings, enemy_men | enemy_kings];
                let position = Checkers::set_up(rules, Side::First, pieces, kings | enemy_kings);
                *cell = self.after_captures(&position).unwrap_or_else(|| {
                    let reached = exits.iter().filter(|exit| exit.to & enemy_kings == 0);
                    let entry = |exit: &Exit| self.entries[exit.first + enemy * exit.stride];
                    Cell {
                        best: best_of(reached.map(entry).map(Distance::from_byte)),
                        open: targets.iter().filter(|&to| to & enemy_kings == 0).count() as u8,
                    }
                });
                // Without kings, the other side cannot have come here from within the block.
                if enemy_kings != 0 {
                    self.block.announce(Place(side, own as u16, enemy as u16), *cell);
                }
            }
        }
        self.block.cells[usize::from(side)] = cells;
        Ok(())
    }

    /// The steps of the mover's men onto `free` squares, while its kings have the rank `kings`.
    fn exits(&self, [own, enemy]: [Camp; 2], kings: usize, free: Bitboard) -> Steps<Exit> {
        let (layout, men) = (self.layout, self.men([own, enemy])[0]);
        let exit = |(from, to): (Bitboard, Bitboard)| {
            let crowned = to & layout.size.crowning_row(Side::First);
            let (men, men_rank) = layout.rank(men ^ from ^ to ^ crowned);
            let (kings, king_rank) = match crowned {
                0 => (own.force.kings, kings),
                _ => layout.rank(self.sets[own.force.kings].near[kings] | crowned),
            };
            let block = layout.block([enemy.force, Force { men, kings }], [enemy.men, men_rank]);
            Exit { to, first: block + king_rank, stride: layout.king_sets(kings) }
        };
        steps(men, &[Direction::UpLeft, Direction::UpRight], free).map(exit).collect()
    }

    /// The cell of `position`, if its mover has to capture.
    #[inline]
    fn after_captures(&mut self, position: &Checkers) -> Option<Cell> {
        self.jumps.clear();
        let reached = |&mv: &CheckersMove| match position.play(mv) {
            next if next.own == 0 => Distance::LOST,
            next => self.smaller[self.layout.pieces - mv.jumps() - 2].get(&next),
        };
        let must = position.add_jumps(&mut self.jumps);
        must.then(|| Cell { best: best_of(self.jumps.iter().map(reached)), open: 0 })
    }
}

/// The value of choosing among moves that lead to `reached`; with none, a loss.
#[inline]
fn best_of(reached: impl Iterator<Item = Distance>) -> Distance {
    reached.min().map_or(Distance::LOST, Distance::one_ply_earlier)
}
