//! What time does while a game is studied: its moves are judged, and the engine deepens its lines.

use super::exploring::Exploring;
use crate::analysis::analyst::{Analyst, BestLines};
use crate::control::Judged;
use crate::control::controller::Controller;
use crate::game::record::NodeId;
use crate::tui::board::Board;
use crate::tui::screen::Shared;
use crate::tui::task::Task;

/// The engine's work on one position.
pub struct Analysing<G: Board> {
    node: NodeId,
    task: Task<BestLines<G>>,
    pub latest: Option<BestLines<G>>,
    /// The line that Enter would step into.
    pub chosen: usize,
}

/// All that is under way in a study.
pub struct Studying<G: Board> {
    /// The end of the line that is being judged, and the work.
    judging: Option<(NodeId, Task<Vec<Judged<G>>>)>,
    /// Whether to go to the first mistake once the line has been judged.
    pub seeks_mistake: bool,
    pub is_engine_on: bool,
    pub analysing: Option<Analysing<G>>,
    pub exploring: Option<Exploring<G>>,
    /// Whether the arrows move a cursor on the board, in place of stepping.
    pub has_cursor: bool,
}

impl<G: Board> Studying<G> {
    /// A study in which nothing is under way yet.
    pub fn new() -> Self {
        Studying {
            judging: None,
            seeks_mistake: false,
            is_engine_on: false,
            analysing: None,
            exploring: None,
            has_cursor: false,
        }
    }

    /// The moves of the engine's chosen line.
    pub fn chosen_line(&self) -> Option<&[G::Move]> {
        let analysing = self.analysing.as_ref()?;
        let (moves, _) = analysing.latest.as_ref()?.lines.get(analysing.chosen)?;
        Some(moves)
    }

    /// Drops the engine's lines, unless they are still wanted and are about `node`.
    pub fn show(&mut self, node: NodeId) {
        let is_about_node = self.analysing.as_ref().is_some_and(|analysing| analysing.node == node);
        if !self.is_engine_on || !is_about_node {
            self.analysing = None;
        }
    }

    /// Gives `controller` the review's judgements if they have come, and says whether they have.
    pub fn take_judgements(&mut self, controller: &mut Controller<G>) -> bool {
        let Some(judged) = self.judging.as_ref().and_then(|(_, task)| task.poll()) else {
            return false;
        };
        controller.add_judgements(judged);
        true
    }

    /// Keeps the review at work on the line shown, and the engine on its position. Both rest while
    /// openings are explored.
    pub fn advance(&mut self, controller: &Controller<G>, shared: &mut Shared) {
        if let Some(exploring) = &mut self.exploring {
            exploring.advance(controller, shared);
            self.judging = None;
            return;
        }
        let Some(study) = controller.study() else { return };
        let end = study.last_node();
        if self.judging.as_ref().is_none_or(|(judged_end, _)| *judged_end != end) {
            self.judging = controller
                .judge()
                .map(|judge| (end, Task::spawn(&shared.waker, |limit, send| send(judge(limit)))));
        }
        if let Some(analysing) = &mut self.analysing {
            while let Some(deeper) = analysing.task.poll() {
                analysing.latest = Some(deeper);
            }
        } else if self.is_engine_on {
            let game = controller.shown_game();
            let endings = shared.app.endings.clone();
            let task = Task::spawn(&shared.waker, move |limit, send| {
                Analyst::new(&endings, &game, limit).best_lines(&game, true, send)
            });
            self.analysing = Some(Analysing { node: study.node(), task, latest: None, chosen: 0 });
        }
    }

    /// Whether a review has just finished and found a mistake to go to. It says yes only once.
    pub fn is_time_for_first_mistake(&mut self, controller: &Controller<G>) -> bool {
        let Some(study) = controller.study() else { return false };
        if !self.seeks_mistake || !study.unjudged().is_empty() {
            return false;
        }
        self.seeks_mistake = false;
        !study.named_plies().is_empty()
    }

    #[cfg(test)]
    pub fn is_busy(&self, controller: &Controller<G>) -> bool {
        if let Some(exploring) = &self.exploring {
            return exploring.is_reading()
                || exploring.advice(controller.shown_position()).is_none();
        }
        let is_judging = controller.study().is_some_and(|study| !study.unjudged().is_empty());
        let has_no_lines = |analysing: &Analysing<G>| analysing.latest.is_none();
        is_judging || (self.is_engine_on && self.analysing.as_ref().is_none_or(has_no_lines))
    }
}
