//! Proving the result of a checkers position that has too many pieces for the tables.

mod closed_set;
mod memory;
mod search;

use super::endings::Tables;
use crate::core::{Checkers, Game, Side};
use crate::search::limit::{Meter, Searched};
use memory::{Key, Memory, PROVED, REACHED};
use search::{HOLDING, OPEN, ProofSearch, at_end};

/// The deepest search, in plies that capture nothing.
const MOST_DEPTH: i8 = 100;

/// What is proved about a side that tries not to lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It can draw or win.
    Safe,
    /// Within this many plies it can be forced into a lost ending of the tables, or out of moves.
    Lost(u16),
}

/// Answers the question "can this side avoid losing?", and remembers its proofs.
#[derive(Default)]
pub struct Prover {
    pub tables: Tables,
    memory: Memory,
}

/// `position` with no move limit. Whoever is safe there is safe under any limit.
fn unlimited(position: &Checkers) -> Checkers {
    position.restarted_under(position.rules().unlimited())
}

impl Prover {
    /// What is already proved about `side` in `position`. O(1).
    pub fn known(&self, position: &Checkers, side: Side) -> Option<Fate> {
        let fate = |position: &Checkers| {
            let remembered = || self.memory.get(Key::new(position, side)).map(|entry| entry.value);
            let value = at_end(position, side, &self.tables).or_else(remembered)?;
            let is_safe = (value > 0) == (position.turn() == side);
            let plies = (REACHED - value.abs()) as u16;
            (value.abs() >= PROVED).then_some(if is_safe { Fate::Safe } else { Fate::Lost(plies) })
        };
        fate(position).or_else(|| fate(&unlimited(position)).filter(|&fate| fate == Fate::Safe))
    }

    /// Spends up to about `effort` more nodes on the fate of `side` in `position`.
    ///
    /// Iterative deepening finds the short proofs first. Where the side looks safe and that
    /// finds none, a closed set is tried. O(effort) time and space.
    pub fn ask(
        &mut self,
        position: &Checkers,
        side: Side,
        effort: u64,
        meter: &mut Meter,
    ) -> Searched<()> {
        if position.plies_left().is_some() && self.known(position, side).is_none() {
            self.ask(&unlimited(position), side, effort, meter)?;
        }
        if self.known(position, side).is_some() {
            return Ok(());
        }
        let (tables, memory, until) = (&self.tables, &mut self.memory, meter.nodes + effort / 4);
        let mut search =
            ProofSearch { defender: side, tables, memory, meter, until, moves: Vec::new() };
        let (mut value, mut reached) = (0_i16, 0);
        let deepened = (1..=MOST_DEPTH).try_for_each(|depth| {
            if value.abs() < PROVED {
                (value, reached) = (search.value(position, depth, OPEN)?, depth);
            }
            Ok(())
        });
        search.meter.unless_spent(search.until, deepened)?;
        let is_holding = HOLDING < if position.turn() == side { value } else { -value };
        if value.abs() < PROVED && is_holding && position.plies_left().is_none() {
            search.until += effort - effort / 4;
            let closed = closed_set::close(&mut search, position, (reached / 2).max(2));
            search.meter.unless_spent(search.until, closed)?;
        }
        Ok(())
    }
}
