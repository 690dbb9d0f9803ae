//! What the Kalah solver keeps from one proof to the next: its two tables and its threads.

use super::endings::{self, Endings};
use super::prover::{CLAIMED_BEANS, ShareProver, Shared};
use super::table::ProofTable;
use crate::core::kalah::rows::Layout;
use crate::core::{Hole, Kalah};
use crate::search::claims::Claims;
use crate::search::limit::Limit;
use crate::search::solver::method::Solved;
use crate::search::team::Team;

/// A table of endings with fewer positions than this would not repay setting it up.
const FEWEST_ENDINGS: u64 = 1 << 12;
/// How many endings may be worked out for each node that a search has time for. They serve later searches too.
const ENDINGS_PER_NODE: u64 = 4;
/// The same number for when there is no proof to leave time for.
const ENDINGS_PER_SPARE_NODE: u64 = 8;

/// The tables and the threads of a Kalah solver.
#[derive(Default)]
pub struct Workshop {
    pub team: Team,
    /// The rules under which the tables hold.
    layout: Option<Layout>,
    table: ProofTable,
    endings: Option<Endings>,
}

/// A guess at the nodes in a proof of `position`, which about doubles with every two more beans in play.
pub fn nodes_needed(position: &Kalah) -> u64 {
    1 << (position.rows.total() / 2).min(40)
}

/// A guess at the nodes of a proof that fit within `limit`. Each takes longer than one of the engine's.
pub fn nodes_allowed(limit: &Limit) -> u64 {
    limit.expected_nodes().map_or(u64::MAX, |engine_nodes| engine_nodes / 2)
}

impl Workshop {
    /// Answers a `question` about `position`. For a long proof every thread asks it at once, and the
    /// first answer stops the others.
    pub fn run<T: Send>(
        &mut self,
        position: &Kalah,
        limit: &Limit,
        question: impl Fn(&mut ShareProver) -> Solved<T> + Sync,
    ) -> Solved<T> {
        self.prepare(position, limit, ENDINGS_PER_NODE);
        let shared = Shared {
            layout: position.layout,
            table: self.table.proofs(),
            endings: self.endings.as_ref(),
            claims: None,
        };
        if !self.team.has_helpers() || position.rows.total() < CLAIMED_BEANS {
            return question(&mut ShareProver::new(shared, limit));
        }
        let claims = Claims::new();
        let until_answered = limit.part();
        let ask = || {
            let shared = Shared { claims: Some(&claims), ..shared };
            let answer = question(&mut ShareProver::new(shared, &until_answered));
            until_answered.stop();
            answer
        };
        let mut answers = self.team.run(ask, ask);
        answers.swap_remove(answers.iter().position(Result::is_ok).unwrap_or(0))
    }

    /// The hole that last proved good for the mover in `position`, if any has.
    pub fn proved_hole(&mut self, position: &Kalah) -> Option<Hole> {
        if self.layout == Some(position.layout) {
            self.table.proofs().hole(position.rows)
        } else {
            None
        }
    }

    /// Spends spare time, up to `limit`, on the tables that later proofs about `position` will need.
    pub fn get_ready(&mut self, position: &Kalah, limit: &Limit) {
        // A table that is not finished in time is lost, so the first one is kept modest.
        let per_node =
            if self.endings.is_some() { ENDINGS_PER_SPARE_NODE } else { ENDINGS_PER_NODE };
        self.prepare(position, limit, per_node);
    }

    /// Makes the tables large enough for a proof of `position` within `limit`. It works out up to
    /// `endings_per_node` endings for each node that there is time for.
    fn prepare(&mut self, position: &Kalah, limit: &Limit, endings_per_node: u64) {
        if self.layout != Some(position.layout) {
            self.layout = Some(position.layout);
            self.table = ProofTable::default();
            self.endings = None;
        }
        let nodes_needed = nodes_needed(position);
        let nodes_allowed = nodes_allowed(limit);
        self.table.make_room(nodes_needed.min(nodes_allowed));

        let positions = (2 * nodes_needed).min(nodes_allowed.saturating_mul(endings_per_node));
        let beans = endings::beans_for(position.layout, positions);
        let is_larger = self.endings.as_ref().is_none_or(|endings| endings.beans < beans);
        if positions >= FEWEST_ENDINGS
            && is_larger
            && !limit.is_over()
            && let Some(endings) = Endings::build(position.layout, beans, &self.team, limit)
        {
            self.endings = Some(endings);
        }
    }
}
