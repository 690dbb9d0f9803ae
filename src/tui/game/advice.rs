//! The hint and the coach: asking for the values of the moves, and keeping them.

use super::GameScreen;
use crate::analysis::analyst::Analyst;
use crate::analysis::value::Value;
use crate::game::settings::Seating;
use crate::tui::screen::{Shared, Shown};
use crate::tui::task::Task;

/// Every legal move with its value.
type Advice<M> = Vec<(M, Value)>;

/// The values of the current position's moves.
pub enum Advising<M> {
    Unasked,
    Awaited(Task<Advice<M>>),
    Given(Advice<M>),
}

impl<G: Shown> GameScreen<G> {
    /// Asks for the moves' values when they are wanted, and takes them in when they come.
    pub(super) fn advance_advice(&mut self, shared: &Shared) {
        match &self.advising {
            Advising::Unasked if self.wants_advice() => {
                let (game, endings) = (self.session().history().clone(), shared.endings.clone());
                self.advising =
                    Advising::Awaited(Task::spawn(&shared.waker, move |limit, send| {
                        send(Analyst::new(&endings, &game, limit).advise(&game))
                    }));
            }
            Advising::Awaited(task) => {
                if let Some(advice) = task.poll() {
                    self.advising = Advising::Given(advice);
                    self.point_at_hint();
                }
            }
            _ => {}
        }
    }

    /// The move to suggest, once a hint was asked for and has come.
    pub(super) fn hinted(&self) -> Option<G::Move> {
        self.advice().filter(|_| self.wants_hint)?.first().map(|&(mv, _)| mv)
    }

    /// Puts the cursor where the suggested move begins.
    pub(super) fn point_at_hint(&mut self) {
        if let Some(mv) = self.hinted() {
            self.entry.picked.clear();
            self.entry.cursor = self.session().position().spots(mv)[0];
        }
    }

    /// Whether the moves' values should be on the screen.
    pub(super) fn wants_advice(&self) -> bool {
        let is_watching = self.session().settings().seating == Seating::Watch
            && self.session().outcome().is_none();
        (self.coach || self.wants_hint) && (self.session().awaits_human() || is_watching)
    }

    /// The moves' values, once they have come.
    pub(super) fn advice(&self) -> Option<&Advice<G::Move>> {
        if let Advising::Given(advice) = &self.advising { Some(advice) } else { None }
    }
}
