//! How the engine values a position without searching it.

use crate::core::{History, mix};
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::limit::{Meter, Searched};
use crate::search::solver::endings::Tables;
use crate::search::solver::method::TableLookUp;
use crate::search::tuning::{NetScorer, Tuning};

/// The evaluation and the endgame tables of one search.
pub struct Leaves<'a, G: Evaluate> {
    pub evaluator: &'a dyn Evaluator<G>,
    /// Takes the evaluator's place where there is one.
    scorer: Option<Box<dyn NetScorer<G>>>,
    /// The endgame tables, if there are any for this game.
    look_up: Option<Box<dyn TableLookUp<G> + 'a>>,
    /// Whether the search starts within the endgame tables.
    is_root_in_tables: bool,
}

impl<'a, G: Evaluate> Leaves<'a, G> {
    /// Prepares for a search of the current position of `game`.
    pub fn new(
        game: &History<G>,
        evaluator: &'a dyn Evaluator<G>,
        scorer: Option<Box<dyn NetScorer<G>>>,
        tables: &'a Tables,
    ) -> Self {
        let look_up = G::solver().and_then(|solver| solver.table_look_up(game, tables));
        let is_root_in_tables = look_up.as_ref().is_some_and(|look_up| look_up.covers_root());
        Leaves { evaluator, scorer, look_up, is_root_in_tables }
    }

    /// Whether the scores come from the net.
    #[inline]
    pub fn is_trained(&self) -> bool {
        self.scorer.is_some()
    }

    /// The static score for the side to move.
    #[inline]
    pub fn standing(&mut self, position: &G) -> i32 {
        match &mut self.scorer {
            Some(scorer) => scorer.score(position),
            None => position.turn().sign() * estimate(self.evaluator, position).0,
        }
    }

    /// The key of `position` in the transposition table. Within the endgame tables a win can be
    /// seen from any distance, so there every count of quiet plies has its own entry.
    #[inline]
    pub fn key(&self, position: &G) -> u64 {
        let key = G::tuning().table_key(position);
        if self.is_root_in_tables { mix(key, position.quiet_plies() as u64) } else { key }
    }

    /// The tables' value for the side to move, `ply` plies from the root and `depth` from the
    /// leaves, if it holds in this game.
    #[inline]
    pub fn looked_up(
        &mut self,
        position: &G,
        ply: usize,
        depth: i32,
        meter: &mut Meter,
    ) -> Searched<Option<i32>> {
        match &mut self.look_up {
            Some(look_up) => look_up.value(position, ply, depth, meter),
            None => Ok(None),
        }
    }
}
