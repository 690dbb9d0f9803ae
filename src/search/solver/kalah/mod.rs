//! Solving Kalah by a series of yes-or-no searches.
//!
//! The pots never change what a move does, so the solver looks only at the rows, from the mover's
//! side. A position's value is its *share*: how many of the beans still in play the mover gets.
//!
//! That idea is from Geoffrey Irving's solver (<https://github.com/girving/kalah>), and so is the
//! choice of MTD(f) over a table of bounds.

mod gain;
mod guess;
mod prover;
mod table;

use super::exact::{Exact, Solvability, Unsolved};
use super::method::{Effort, Method, Solved};
use crate::core::solvable::Solvable;
use crate::core::{Game, Hole, Kalah};
use crate::search::limit::{Limit, Stopped};
use prover::ShareProver;
use table::ProofTable;

/// The mover's final margin if it gets `share` of the beans in play.
fn margin(position: &Kalah, share: i32) -> i32 {
    let pot = |side| i32::from(position.pot(side));
    pot(position.turn()) - pot(position.turn().other()) + 2 * share - position.rows.total()
}

/// What is known when a search stops with the share between `low` and `high`.
fn stopped(position: &Kalah, low: i32, high: i32) -> Unsolved {
    Unsolved::Stopped { at_least: margin(position, low), at_most: margin(position, high) }
}

impl Solvable for Kalah {
    /// A solver for Kalah that knows nothing yet.
    fn new_solver() -> Box<dyn Method<Kalah>> {
        Box::new(ProofTable::default())
    }
}

impl Method<Kalah> for ProofTable {
    /// Any position can be solved, but the time doubles with about every two beans in play.
    fn solvability(&self, position: &Kalah) -> Solvability {
        const FEW_BEANS: i32 = 12;
        if position.rows.total() <= FEW_BEANS { Solvability::Instant } else { Solvability::Slow }
    }

    /// Closes in on the share by MTD(f): each search asks only whether the mover can get a
    /// certain number, which prunes far more than asking for the value, and the table carries
    /// the work over. O(k) searches for a first guess that is k beans out, in the table's space.
    fn value(&mut self, position: &Kalah, limit: &Limit) -> Solved<Exact> {
        let (mut low, mut high) = (0, position.rows.total());
        let mut prover = ShareProver::new(self, position, limit);
        let mut guess = prover.guess(position.rows);
        while low < high {
            let need = guess.clamp(low + 1, high);
            let share = prover.share(position.rows, need);
            guess = share.map_err(|Stopped| stopped(position, low, high))?;
            if guess >= need { low = guess } else { high = guess }
        }
        Ok(Exact::by(margin(position, low)))
    }

    /// One search: can the mover still get its share after sowing `hole`?
    fn keeps(
        &mut self,
        position: &Kalah,
        hole: Hole,
        value: Exact,
        _: Effort,
        limit: &Limit,
    ) -> Solved<bool> {
        let need = (value.margin().unwrap_or(0) - margin(position, 0)) / 2;
        let share = ShareProver::new(self, position, limit).share_after(position.rows, hole, need);
        share.map(|share| share >= need).map_err(|Stopped| stopped(position, need, need))
    }

    /// The part of the opponent's replies that give nothing away; an extra move leaves it none.
    fn escape_chance(&mut self, position: &Kalah, hole: Hole, limit: &Limit) -> Solved<f32> {
        let next = position.play(hole);
        let replies = next.legal_moves();
        if next.turn() == position.turn() || replies.is_empty() {
            return Ok(1.0);
        }
        let value = self.value(&next, limit)?;
        let mut sound = 0.0;
        for &reply in &replies {
            sound += f32::from(self.keeps(&next, reply, value, Effort::Full, limit)?);
        }
        Ok(sound / replies.len() as f32)
    }

    /// The hole that proved the value comes first. A stable sort of m moves: O(m log m) time, O(m)
    /// space.
    fn likely_order(&mut self, position: &Kalah, limit: &Limit) -> Vec<Hole> {
        let proved = ShareProver::new(self, position, limit).proved_hole(position.rows);
        let mut holes = position.legal_moves();
        holes.sort_by_key(|&hole| Some(hole) != proved);
        holes
    }
}
