//! How the engine values a position without searching it: by an evaluation, or by the endgame
//! tables.

use crate::core::{History, Outcome, mix};
use crate::search::evaluate::{Evaluate, Evaluator, estimate};
use crate::search::limit::{Meter, Searched};
use crate::search::solver::endings::Tables;
use crate::search::solver::method::TableLookUp;
use crate::search::tuning::{NetScorer, Tuning};

/// The evaluation and the endgame tables, as one thread of one search uses them.
pub struct Leaves<'a, G: Evaluate> {
    evaluator: &'a dyn Evaluator<G>,
    /// The trained net, if there is one. It scores unfinished games in place of the evaluator.
    scorer: Option<Box<dyn NetScorer<G>>>,
    /// The endgame tables, if there are any for this game.
    look_up: Option<Box<dyn TableLookUp<G> + 'a>>,
    /// Whether the search starts within the endgame tables.
    is_root_in_tables: bool,
}

impl<'a, G: Evaluate> Leaves<'a, G> {
    /// Prepares to value the positions that follow from the current one of `game`.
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

    /// Whether the static values come from a trained net.
    #[inline]
    pub fn uses_net(&self) -> bool {
        self.scorer.is_some()
    }

    /// What `position` looks to be worth to the side to move, without looking ahead.
    #[inline]
    pub fn static_value(&mut self, position: &G) -> i32 {
        match &mut self.scorer {
            Some(scorer) => scorer.score(position),
            None => position.turn().sign() * estimate(self.evaluator, position).points(),
        }
    }

    /// The value, for the side to move, of a game that ended in `position`, `ply` plies from the
    /// root.
    #[inline]
    pub fn final_value(&self, position: &G, outcome: Outcome, ply: usize) -> i32 {
        position.turn().sign() * self.evaluator.final_score(position, outcome, ply).points()
    }

    /// The endgame tables' value of `position` for the side to move, if they have one that holds in
    /// this game. The position is `ply` plies from the root, and the search has `depth` plies left.
    #[inline]
    pub fn endgame_value(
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

    /// The key of `position` in the transposition table.
    ///
    /// The endgame tables show wins of any length, and whether a long one comes before the 40-move
    /// rule depends on the quiet plies so far. So within them each count of quiet plies has its own
    /// key.
    #[inline]
    pub fn transposition_key(&self, position: &G) -> u64 {
        let key = G::tuning().table_key(position);
        if self.is_root_in_tables { mix(key, position.quiet_plies() as u64) } else { key }
    }
}
