//! Building a table from the smaller ones, a block at a time.
//!
//! A capture leads to a smaller table, and a man's step to a block that was solved earlier, since
//! men never go back. So each block is solved alone, while it fits in the processor's cache.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::block::{Block, Cell, CellIndex, Sets, Steps, steps};
use super::distance::Distance;
use super::layout::{Force, Forces, Layout, after_crowning};
use super::table::{Table, TableError, draws};
use crate::core::{Bitboard, Checkers, CheckersMove, CheckersRules, Direction, Game, Side};
use crate::search::limit::{Meter, Searched, Stopped};

/// One side of a block: what it has, and the rank of its men.
#[derive(Clone, Copy)]
struct Camp {
    force: Force,
    men: usize,
}

/// A man's step out of a block, for one placing of the mover's kings.
struct ManStep {
    from: Bitboard,
    to: Bitboard,
    crowns: bool,
    /// The place reached if the other side's kings have rank 0, and what each rank adds to it.
    first: usize,
    stride: usize,
}

/// What is needed to build any slice of one table.
pub struct SliceBuilder<'a> {
    layout: &'a Layout,
    /// The tables from two pieces upward.
    smaller: &'a [&'a Table],
    /// The sets of each number of pieces.
    sets: Vec<Sets>,
    /// Raised by the entries that are done.
    done: &'a AtomicUsize,
}

/// The two slices of a pair of forces in the making.
struct Pair<'a> {
    builder: &'a SliceBuilder<'a>,
    /// For each side to move. Equal forces have only the first.
    slices: [Vec<u8>; 2],
    /// The slices that each side's crowning leads to.
    crowned: [&'a [u8]; 2],
    block: Block,
    jumps: Vec<CheckersMove>,
}

/// Builds the table of `layout` from all the `smaller` ones, and counts the entries `done`.
pub fn build(
    layout: Layout,
    smaller: &[&Table],
    meter: &mut Meter,
    done: &AtomicUsize,
) -> Result<Table, TableError> {
    Table::filled(layout, |layout, entries| {
        let builder = SliceBuilder::new(layout, smaller, done);
        for [one, two] in layout.pairs() {
            let crowned = [[one, two], [two, one]].map(|forces| {
                after_crowning(forces).map_or(&[][..], |next| &entries[layout.slice(next)])
            });
            for (forces, slice) in builder.pair([one, two], crowned, meter)? {
                entries[layout.slice(forces)].copy_from_slice(&slice);
            }
        }
        Ok(())
    })
}

/// The value of the best of the `jumps` from `position`, by all the tables that are `smaller` than its own.
#[inline]
pub fn best_capture(position: &Checkers, jumps: &[CheckersMove], smaller: &[&Table]) -> Distance {
    best_of(jumps.iter().map(|&mv| match position.play(mv) {
        next if next.own == 0 => Distance::LOST,
        next => smaller[smaller.len() - mv.jumps()].get(&next),
    }))
}

impl<'a> SliceBuilder<'a> {
    /// Prepares for the table of `layout`.
    pub fn new(layout: &'a Layout, smaller: &'a [&'a Table], done: &'a AtomicUsize) -> Self {
        let sets = (0..layout.pieces).map(|count| Sets::new(layout, count)).collect();
        SliceBuilder { layout, smaller, sets, done }
    }

    /// The slices of these forces with either to move. `crowned` has those that each side's crowning
    /// leads to, whose entries for a capture are not read.
    ///
    /// Working backward from the end visits each position and move once, where a search from each
    /// position would repeat itself: O(n + e) time for n positions and e moves, and O(n) space.
    pub fn pair(
        &self,
        [one, two]: Forces,
        crowned: [&[u8]; 2],
        meter: &mut Meter,
    ) -> Result<Vec<(Forces, Vec<u8>)>, TableError> {
        let (layout, len) = (self.layout, self.layout.slice([one, two]).len());
        let slices = [draws(len)?, draws(if one == two { 0 } else { len })?];
        let mut pair =
            Pair { builder: self, slices, crowned, block: Block::new(), jumps: Vec::new() };
        for men in (0..layout.men_sets(one.men)).rev() {
            let others = if one == two { men + 1 } else { layout.men_sets(two.men) };
            for other in (0..others).rev() {
                let camps = [Camp { force: one, men }, Camp { force: two, men: other }];
                pair.solve(camps, meter).map_err(|Stopped| TableError::Stopped)?;
            }
            let blocks = 2 * others - usize::from(one == two);
            self.done.fetch_add(
                blocks * layout.king_sets(one.kings) * layout.king_sets(two.kings),
                Relaxed,
            );
        }
        let both = [[one, two], [two, one]].into_iter().zip(pair.slices);
        Ok(both.filter(|(_, slice)| !slice.is_empty()).collect())
    }

    /// Makes `slice` easier to compress, by repeating the entry before in each gap and wherever the mover has to
    /// capture, which the smaller tables can answer.
    pub fn blur(&self, [own, enemy]: Forces, slice: &mut [u8]) {
        let (layout, sets, mut entries, mut last) = (self.layout, &self.sets, slice.iter_mut(), 0);
        for &own_men in &sets[own.men].near[..layout.men_sets(own.men)] {
            for &enemy_men in &sets[enemy.men].far[..layout.men_sets(enemy.men)] {
                for &kings in &sets[own.kings].near {
                    for (&enemy_kings, entry) in sets[enemy.kings].far.iter().zip(&mut entries) {
                        let pieces = [own_men | kings, enemy_men | enemy_kings];
                        let is_gap =
                            pieces[0] & pieces[1] | own_men & kings | enemy_men & enemy_kings != 0;
                        if !is_gap
                            && !self.position(Side::First, pieces, kings | enemy_kings).can_jump()
                        {
                            last = *entry;
                        }
                        *entry = last;
                    }
                }
            }
        }
    }

    /// A position on this table's board.
    #[inline]
    fn position(&self, turn: Side, pieces: [Bitboard; 2], kings: Bitboard) -> Checkers {
        Checkers::set_up(CheckersRules::new(self.layout.size), turn, pieces, kings)
    }

    /// The squares of the mover's men and of the other side's, as the mover sees them.
    fn men(&self, [own, enemy]: [Camp; 2]) -> [Bitboard; 2] {
        [self.sets[own.force.men].near[own.men], self.sets[enemy.force.men].far[enemy.men]]
    }

    /// The steps of the mover's men onto `free` squares, while its kings have the rank `kings`.
    fn man_steps(&self, [own, enemy]: [Camp; 2], kings: usize, free: Bitboard) -> Steps<ManStep> {
        let (layout, men) = (self.layout, self.men([own, enemy])[0]);
        let step = |(from, to): (Bitboard, Bitboard)| {
            let crowned = to & layout.size.crowning_row(Side::First);
            let (men, men_rank) = layout.rank(men ^ from ^ to ^ crowned);
            let (kings, king_rank) = match crowned {
                0 => (own.force.kings, kings),
                _ => layout.rank(self.sets[own.force.kings].near[kings] | crowned),
            };
            let block = layout.block([enemy.force, Force { men, kings }], [enemy.men, men_rank]);
            ManStep {
                from,
                to,
                crowns: crowned != 0,
                first: block + king_rank,
                stride: layout.king_sets(kings),
            }
        };
        steps(men, &[Direction::UpLeft, Direction::UpRight], free).map(step).collect()
    }
}

impl Pair<'_> {
    /// Solves the block of `camps` for either side to move, and writes it into the slices.
    fn solve(&mut self, [one, two]: [Camp; 2], meter: &mut Meter) -> Searched<()> {
        let (builder, men) = (self.builder, self.builder.men([one, two]));
        if men[0] & men[1] != 0 {
            return Ok(());
        }
        self.seed(0, [one, two], meter)?;
        self.seed(1, [two, one], meter)?;
        self.block.spread([one, two].map(|camp| &builder.sets[camp.force.kings]), meter)?;
        for (cells, [own, enemy]) in self.block.cells.iter().zip([[one, two], [two, one]]) {
            let start = builder.layout.block([own.force, enemy.force], [own.men, enemy.men]);
            let slice = &mut self.slices[usize::from(own.force < enemy.force)];
            for (entry, cell) in slice[start..].iter_mut().zip(cells) {
                *entry = cell.settled().byte();
            }
        }
        Ok(())
    }

    /// Gives each position with `side` to move the best of the moves that leave the block, and
    /// counts those that stay. The mover's camp comes first.
    fn seed(&mut self, side: u8, camps: [Camp; 2], meter: &mut Meter) -> Searched<()> {
        let Pair { builder, ref slices, crowned, ref mut block, ref mut jumps } = *self;
        let [own_men, enemy_men] = builder.men(camps);
        let [own_sets, enemy_sets] = camps.map(|camp| &builder.sets[camp.force.kings]);
        let (men, stepped) =
            (own_men | enemy_men, &slices[usize::from(camps[1].force < camps[0].force)]);
        let mut captured = |position: &Checkers| {
            jumps.clear();
            position.add_jumps(jumps).then(|| best_capture(position, jumps, builder.smaller))
        };
        let mut cells = std::mem::take(&mut block.cells[usize::from(side)]);
        cells.clear();
        cells.resize(own_sets.near.len() * enemy_sets.near.len(), Cell::default());
        let rows = own_sets.near.iter().zip(cells.chunks_mut(enemy_sets.near.len())).enumerate();
        for (own, (&kings, row)) in rows.filter(|(_, (kings, _))| *kings & men == 0) {
            let free = builder.layout.size.playable() & !(men | kings);
            let man_steps = builder.man_steps(camps, own, free);
            let targets: Steps<_> = steps(kings, &Direction::ALL, free).map(|(_, to)| to).collect();
            for (enemy, (&enemy_kings, cell)) in enemy_sets.far.iter().zip(row).enumerate() {
                if enemy_kings & !free != 0 {
                    continue;
                }
                meter.tick()?;
                let (ours, theirs, kings) =
                    (own_men | kings, enemy_men | enemy_kings, kings | enemy_kings);
                let capture = captured(&builder.position(Side::First, [ours, theirs], kings));
                let reached = |&ManStep { from, to, crowns, first, stride }: &ManStep| {
                    let entry = |slice: &[u8]| Distance::from_byte(slice[first + enemy * stride]);
                    if !crowns {
                        return entry(stepped);
                    }
                    let next =
                        builder.position(Side::Second, [ours ^ from ^ to, theirs], kings | to);
                    captured(&next).unwrap_or_else(|| entry(crowned[usize::from(side)]))
                };
                *cell = match capture {
                    Some(best) => Cell { best, open: 0 },
                    None => Cell {
                        best: best_of(
                            man_steps.iter().filter(|step| step.to & enemy_kings == 0).map(reached),
                        ),
                        open: targets.iter().filter(|&to| to & enemy_kings == 0).count() as u8,
                    },
                };
                // Without kings, the other side cannot have come here from within the block.
                if enemy_kings != 0 {
                    block.announce(CellIndex(side, own as u32, enemy as u32), *cell);
                }
            }
        }
        block.cells[usize::from(side)] = cells;
        Ok(())
    }
}

/// The value of choosing among moves that lead to `reached`; with none, a loss.
#[inline]
fn best_of(reached: impl Iterator<Item = Distance>) -> Distance {
    reached.min().map_or(Distance::LOST, Distance::one_ply_earlier)
}
