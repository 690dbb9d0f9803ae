//! How the engine values a position without searching it.

use std::any::Any;
use std::sync::Arc;

use super::net::{Net, Scorer};
use crate::core::checkers::position::Checkers;
use crate::core::history::NO_PROGRESS_PLIES;
use crate::search::eval::evaluate::Evaluate;
use crate::search::eval::evaluator::{Evaluator, estimate};
use crate::search::score::Score;
use crate::search::solver::endings::tables::Tables;
use crate::search::solver::exact::Verdict;

/// `position` as checkers, if it is that. The test costs nothing once compiled.
#[inline(always)]
pub fn as_checkers<G: Evaluate>(position: &G) -> Option<&Checkers> {
    (position as &dyn Any).downcast_ref()
}

/// The evaluation and the endgame tables of one search.
pub struct Judge<'a, G: Evaluate> {
    pub evaluator: &'a dyn Evaluator<G>,
    /// Takes the evaluator's place where there is one.
    scorer: Option<Scorer>,
    tables: &'a Tables,
    /// The most pieces that the tables cover.
    tabled: u32,
}

impl<'a, G: Evaluate> Judge<'a, G> {
    /// The judge of a search from `root`.
    pub fn new(
        root: &G,
        evaluator: &'a dyn Evaluator<G>,
        net: Option<Arc<Net>>,
        tables: &'a Tables,
    ) -> Self {
        let tabled = as_checkers(root).map_or(0, |root| tables.pieces(root.rules().size()));
        Judge { evaluator, scorer: net.map(Scorer::new), tables, tabled }
    }

    /// Whether the scores come from the net.
    #[inline]
    pub fn is_trained(&self) -> bool {
        self.scorer.is_some()
    }

    /// The static score for the side to move.
    #[inline]
    pub fn standing(&mut self, position: &G) -> i32 {
        match (&mut self.scorer, as_checkers(position)) {
            (Some(scorer), Some(position)) => scorer.score(position),
            _ => position.turn().sign() * estimate(self.evaluator, position).0,
        }
    }

    /// The tables' value for the side to move, `ply` plies from the root, if they have one.
    ///
    /// They know nothing of the 40-move rule. A long win usually restarts that count on its way,
    /// so it is believed until half the count is used, and after that only if it fits.
    #[inline]
    pub fn looked_up(&self, position: &G, ply: usize) -> Option<i32> {
        let board = as_checkers(position).filter(|board| {
            self.tabled > 0 && (board.own | board.enemy).count_ones() <= self.tabled
        })?;
        let value = self.tables.value(board)?;
        let (plies, quiet) = (usize::from(value.plies()?), position.quiet_plies());
        let sign = match value.verdict() {
            Verdict::Draw => return Some(0),
            Verdict::Win => 1,
            Verdict::Loss => -1,
        };
        (2 * quiet < NO_PROGRESS_PLIES || quiet + plies <= NO_PROGRESS_PLIES)
            .then(|| sign * (Score::WIN - (ply + plies) as i32))
    }
}
