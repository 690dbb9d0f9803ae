//! What time does while a game is studied: its moves are judged, and the engine deepens its lines.

use super::exploring::Exploring;
use crate::analysis::analyst::{Analyst, BestLines};
use crate::game::command::Command;
use crate::game::controller::{Controller, Judged};
use crate::game::record::NodeId;
use crate::game::study::Step;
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
    pub exploring: Option<Exploring>,
    /// Whether the arrows move a cursor on the board, in place of stepping.
    pub has_cursor: bool,
}

impl<G: Board> Studying<G> {
    /// Nothing under way yet.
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
        Some(&analysing.latest.as_ref()?.lines.get(analysing.chosen)?.0)
    }

    /// Drops the engine's lines, unless they are still wanted and about `node`.
    pub fn show(&mut self, node: NodeId) {
        self.analysing.take_if(|analysing| analysing.node != node || !self.is_engine_on);
    }

    /// Keeps the judge on the line shown and the engine on its position, and takes in their
    /// answers. Returns the step to the first mistake, when it is time for that. Both rest while
    /// openings are explored.
    pub fn advance(
        &mut self,
        controller: &mut Controller<G>,
        shared: &Shared,
    ) -> Option<Command<G>> {
        if let Some((_, task)) = &self.judging {
            controller.add_judgements(task.poll().into_iter().flatten());
        }
        if let Some(exploring) = &mut self.exploring {
            exploring.advance(shared);
            self.judging = None;
            return None;
        }
        let study = controller.study()?;
        let (end, node) = (study.line[study.length()], study.node());
        if self.judging.as_ref().is_none_or(|(judged, _)| *judged != end) {
            self.judging = controller
                .judge()
                .map(|work| (end, Task::spawn(&shared.waker, |limit, report| report(work(limit)))));
        }
        self.show(node);
        if let Some(analysing) = &mut self.analysing {
            let newest = std::iter::from_fn(|| analysing.task.poll()).last();
            analysing.latest = newest.or(analysing.latest.take());
        } else if self.is_engine_on {
            let (game, endings) = (controller.shown_game(), shared.app.endings.clone());
            let task = Task::spawn(&shared.waker, move |limit, send| {
                Analyst::new(&endings, &game, limit).best_lines(&game, true, send)
            });
            self.analysing = Some(Analysing { node, task, latest: None, chosen: 0 });
        }
        let is_time = study.unjudged().is_empty() && std::mem::take(&mut self.seeks_mistake);
        (is_time && !study.named_plies().is_empty()).then_some(Command::Step(Step::FirstMistake))
    }
}
