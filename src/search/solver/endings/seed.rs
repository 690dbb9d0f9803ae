//! The first half of solving a group of positions: valuing the moves that leave the group.
//!
//! A group's positions differ only in where the kings stand. A capture leads to a smaller table,
//! and a man's step to a group that was solved earlier, so both can simply be looked up. Those
//! values are the *seeds* from which `retrograde.rs` works out the kings' steps. The mover is
//! always set up as the first side.

use super::distance::Distance;
use super::layout::{Layout, RankedSet};
use super::piece_sets::{PieceSets, Step, StepList, flights, steps};
use super::retrograde::{Cell, CellId, Retrograde};
use super::slice::{Group, Material, Slice};
use super::table::{Table, best_capture};
use crate::core::{Bitboard, Checkers, CheckersMove, Direction, Side};
use crate::search::limit::{Meter, Searched};

/// The directions in which the mover's men step.
const FORWARD: [Direction; 2] = [Direction::UpLeft, Direction::UpRight];

/// A step by one of the mover's men, and where in the table it leads.
struct ManStep {
    step: Step,
    crowns: bool,
    /// The index that it leads to within the next slice, if the opponent's kings have rank 0.
    first_index: usize,
    /// What each further rank of the opponent's kings adds to that index.
    stride: usize,
}

/// Seeds the positions of one group, with one side to move.
pub struct Seeder<'a> {
    pub layout: &'a Layout,
    /// The tables from two pieces up to one fewer than this group has.
    pub smaller: &'a [&'a Table],
    /// The sets of each number of pieces.
    pub sets: &'a [PieceSets],
    pub group: Group,
    /// The squares of the group's men.
    pub own_men: Bitboard,
    pub enemy_men: Bitboard,
    /// The entries of the slice that a man's step leads to, if it does not crown.
    pub after_step: &'a [u8],
    /// The entries of the slice that a crowning leads to. Those in which a capture is due are not
    /// read.
    pub after_crowning: &'a [u8],
    /// Room to list a position's captures in.
    pub jumps: &'a mut Vec<CheckersMove>,
}

impl Seeder<'_> {
    /// Gives each position of the group its first cell in `retrograde`, where the mover is the side
    /// `mover`.
    pub fn seed(
        &mut self,
        mover: u8,
        retrograde: &mut Retrograde,
        meter: &mut Meter,
    ) -> Searched<()> {
        let own_sets = &self.sets[self.group.slice.own.kings].as_own;
        let enemy_sets = &self.sets[self.group.slice.enemy.kings].as_enemy;
        let men = self.own_men | self.enemy_men;
        let mut king_ways = Vec::new();
        for (own_rank, &own_kings) in own_sets.iter().enumerate() {
            if own_kings & men != 0 {
                continue;
            }
            // The steps are listed once for all placings of the opponent's kings, which may block
            // some.
            let free = self.layout.size.playable() & !(men | own_kings);
            let man_steps: StepList<ManStep> = steps(self.own_men, &FORWARD, free)
                .map(|step| self.man_step(step, own_kings, own_rank))
                .collect();
            king_ways.clear();
            king_ways.extend(steps(own_kings, &Direction::ALL, free).map(|step| step.to));
            king_ways.extend(flights(own_kings, free, self.layout).iter().map(|flight| flight.way));

            for (enemy_rank, &enemy_kings) in enemy_sets.iter().enumerate() {
                if enemy_kings & !free != 0 {
                    continue;
                }
                meter.tick()?;
                let pieces = [self.own_men | own_kings, self.enemy_men | enemy_kings];
                let position = self.set_up(Side::First, pieces, own_kings | enemy_kings);
                let cell = self.first_cell(&position, enemy_rank, &man_steps, &king_ways);
                let id =
                    CellId { mover, own_kings: own_rank as u32, enemy_kings: enemy_rank as u32 };
                *retrograde.cell(id) = cell;
                // Without kings, the opponent cannot have come here from within the group.
                if enemy_kings != 0 {
                    retrograde.queue_if_decided(id, cell);
                }
            }
        }
        Ok(())
    }

    /// The first cell of `position`: the best of its moves that leave the group, and how many stay
    /// in it.
    ///
    /// The opponent's kings have the rank `enemy_rank`. If they were not there, the mover's men
    /// could take the `man_steps`, and its kings could go along each set of squares in `king_ways`.
    #[inline]
    fn first_cell(
        &mut self,
        position: &Checkers,
        enemy_rank: usize,
        man_steps: &[ManStep],
        king_ways: &[Bitboard],
    ) -> Cell {
        if let Some(best) = self.value_by_capture(position) {
            // Captures are forced, so there are no steps.
            return Cell { best, open_steps: 0 };
        }
        let is_free = |squares: Bitboard| squares & position.enemy == 0;
        let possible_steps = man_steps.iter().filter(|man_step| is_free(man_step.step.to));
        let reached = possible_steps.map(|step| self.value_after(position, step, enemy_rank));
        let best = Distance::of_best_move(reached);
        let open_steps = king_ways.iter().filter(|&&way| is_free(way)).count();
        Cell { best, open_steps: open_steps as u8 }
    }

    /// The value, for the opponent, of the position after `man_step`. Its kings have the rank
    /// `enemy_rank`.
    #[inline]
    fn value_after(
        &mut self,
        position: &Checkers,
        man_step: &ManStep,
        enemy_rank: usize,
    ) -> Distance {
        let index = man_step.first_index + enemy_rank * man_step.stride;
        if !man_step.crowns {
            return Distance::from_byte(self.after_step[index]);
        }
        // That slice may have come from disk, where the entries of captures are not kept.
        let pieces = [man_step.step.applied_to(position.own), position.enemy];
        let next = self.set_up(Side::Second, pieces, position.kings | man_step.step.to);
        match self.value_by_capture(&next) {
            Some(value) => value,
            None => Distance::from_byte(self.after_crowning[index]),
        }
    }

    /// The value of `position` by the smaller tables, if the side to move has a capture.
    #[inline]
    fn value_by_capture(&mut self, position: &Checkers) -> Option<Distance> {
        self.jumps.clear();
        if !position.add_jumps(self.jumps) {
            return None;
        }
        Some(best_capture(position, self.jumps, self.smaller))
    }

    /// Works out where a man's `step` leads, while the mover's `kings` have the rank `kings_rank`.
    #[inline]
    fn man_step(&self, step: Step, kings: Bitboard, kings_rank: usize) -> ManStep {
        let layout = self.layout;
        let crowning_row = layout.size.crowning_row(Side::First);
        let crowns = step.to & crowning_row != 0;
        let men = layout.rank(step.applied_to(self.own_men) & !crowning_row);
        let kings = if crowns {
            layout.rank(kings | step.to)
        } else {
            RankedSet { count: self.group.slice.own.kings, rank: kings_rank }
        };
        // The turn passes, so the side that stepped is the enemy in the next group.
        let material = Material { men: men.count, kings: kings.count };
        let next_group = Group {
            slice: Slice { own: self.group.slice.enemy, enemy: material },
            own_men_rank: self.group.enemy_men_rank,
            enemy_men_rank: men.rank,
        };
        ManStep {
            step,
            crowns,
            first_index: layout.group_start(next_group) + kings.rank,
            stride: layout.king_sets(kings.count),
        }
    }

    /// The position on this table's board that has each side's `pieces`, of which these are
    /// `kings`.
    #[inline]
    fn set_up(&self, turn: Side, pieces: [Bitboard; 2], kings: Bitboard) -> Checkers {
        Checkers::set_up(self.layout.kind.rules(), turn, pieces, kings)
    }
}
