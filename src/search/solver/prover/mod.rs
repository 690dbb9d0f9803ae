//! Proving the result of a checkers position that has too many pieces for the endgame tables.
//!
//! Each proof answers one question: can this side, the *defender*, avoid losing? A position is a
//! draw if both sides can.

mod closed_set;
mod memory;
mod search;

use super::endings::Tables;
use crate::core::{Checkers, Game, Side};
use crate::search::limit::{Meter, Searched};
use memory::{Key, Memory, PROVED, SUCCESS, is_proof};
use search::{HOLDING, ProofSearch, final_value};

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

impl Prover {
    /// What is already proved about `side` in `position`, if anything.
    pub fn known_fate(&self, position: &Checkers, side: Side) -> Option<Fate> {
        if let Some(fate) = self.look_up(position, side) {
            return Some(fate);
        }
        // A side that is safe with no move limit is safe under any. A loss, though, may come too
        // late.
        match self.look_up(&without_move_limit(position), side)? {
            Fate::Safe => Some(Fate::Safe),
            Fate::Lost(_) => None,
        }
    }

    /// Whether it is already proved that `side` need not lose `position`.
    pub fn is_known_safe(&self, position: &Checkers, side: Side) -> bool {
        self.known_fate(position, side) == Some(Fate::Safe)
    }

    /// The fate of `side` in exactly this `position`, if the game is over, or a table or a proof
    /// has it.
    fn look_up(&self, position: &Checkers, side: Side) -> Option<Fate> {
        let value = match final_value(position, side, &self.tables) {
            Some(value) => value,
            None => self.memory.get(Key::new(position, side))?.value,
        };
        if !is_proof(value) {
            return None;
        }
        let value_for_side = if position.turn() == side { value } else { -value };
        if value_for_side > 0 {
            return Some(Fate::Safe);
        }
        let plies = SUCCESS - value.abs();
        Some(Fate::Lost(plies as u16))
    }

    /// Spends up to about `nodes` more nodes on the fate of `side` in `position`. What it proves is
    /// then known to [`known_fate`](Self::known_fate).
    ///
    /// A quarter of the nodes go to alpha-beta, which finds the short proofs. If the side looks
    /// safe but that does not prove it, the rest go to finding a closed set of safe positions.
    /// O(nodes) time and space.
    pub fn try_to_prove(
        &mut self,
        position: &Checkers,
        side: Side,
        nodes: u64,
        meter: &mut Meter,
    ) -> Searched<()> {
        let has_move_limit = position.plies_left().is_some();
        if has_move_limit && self.known_fate(position, side).is_none() {
            self.try_to_prove(&without_move_limit(position), side, nodes, meter)?;
        }
        if self.known_fate(position, side).is_some() {
            return Ok(());
        }
        let alpha_beta_nodes = nodes / 4;
        let mut search = ProofSearch {
            defender: side,
            tables: &self.tables,
            memory: &mut self.memory,
            until: meter.nodes + alpha_beta_nodes,
            meter,
            moves: Vec::new(),
        };
        let (value, depth) = deepen(&mut search, position)?;

        let value_for_side = if position.turn() == side { value } else { -value };
        let looks_safe = value_for_side > HOLDING;
        // Under a move limit no position comes twice, so no set of positions is closed.
        if looks_safe && !is_proof(value) && !has_move_limit {
            search.until += nodes - alpha_beta_nodes;
            let answer_depth = (depth / 2).max(2);
            let ended = closed_set::prove_safe(&mut search, position, answer_depth);
            search.meter.unless_spent(search.until, ended)?;
        }
        Ok(())
    }
}

/// Searches `position` one ply deeper each time, until it is proved or the search's nodes run out.
/// Returns the last value for the side to move, and the depth that gave it.
///
/// Iterative deepening finds the shortest proof first. O(n) time and space for the n nodes allowed.
fn deepen(search: &mut ProofSearch, position: &Checkers) -> Searched<(i16, i8)> {
    let mut value = 0;
    let mut depth = 0;
    while depth < MOST_DEPTH && !is_proof(value) {
        let searched = search.value(position, depth + 1, -PROVED, PROVED);
        let Some(deeper_value) = search.meter.unless_spent(search.until, searched)? else { break };
        value = deeper_value;
        depth += 1;
    }
    Ok((value, depth))
}

/// The same board and side to move as `position`, in a game with no move limit.
fn without_move_limit(position: &Checkers) -> Checkers {
    position.restarted_under(position.rules().unlimited())
}
