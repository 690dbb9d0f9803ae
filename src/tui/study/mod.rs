//! The study view: a game's moves, comments and variations, its mistakes, and the engine's lines.

mod actions;
mod answers;
mod commands;
mod graph;
mod moves;
mod outcome;
mod page;
mod panels;
mod prompt;

use std::cell::Cell;

use super::canvas::Canvas;
use super::entry::Entry;
use super::keys::HelpPage;
use super::message::Message;
use super::screen::{Shared, Shown};
use super::task::Task;
use crate::analysis::analyst::{Analyst, BestLines};
use crate::game::controller::Controller;
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::study::{Judged, Study};
use crate::storage::saver::SetAside;
use prompt::Prompt;

/// What the help says before the keys.
const ABOUT: &str = "The board shows the position after the highlighted move. A mistake is red (?) on the board, with the better move in purple (◆). In the list, … marks a comment. In the graph, solid bars are exact and shaded ones are estimates.";

/// The engine's work on one position.
struct Analysing<G: Shown> {
    node: NodeId,
    task: Task<BestLines<G>>,
    latest: Option<BestLines<G>>,
    /// The line that a key would step into.
    chosen: usize,
}

/// The view of a controller's study.
pub struct StudyView<G: Shown> {
    /// The end of the line that is being judged, and the work.
    judging: Option<(NodeId, Task<Judged<G>>)>,
    is_engine_on: bool,
    analysing: Option<Analysing<G>>,
    entry: Entry,
    /// Whether the arrows move a cursor on the board, in place of stepping.
    is_moving: bool,
    prompt: Option<Prompt>,
    /// The file that was last saved to, to offer again.
    file_name: String,
    /// The answer to the last input.
    message: Option<Message>,
    /// How far the details could scroll when they were last drawn.
    furthest: Cell<usize>,
    flipped: bool,
    /// This game's saved file, while another game is on top of it.
    set_aside: Option<SetAside>,
}

/// A study and its view, to read from.
struct Page<'a, G: Shown> {
    view: &'a StudyView<G>,
    session: &'a Session<G>,
    study: &'a Study<G>,
}

impl<G: Shown> StudyView<G> {
    /// Shows `study`, with the second side at the bottom if it is `flipped`.
    pub fn new(study: &Study<G>, flipped: bool) -> Self {
        StudyView {
            judging: None,
            is_engine_on: false,
            analysing: None,
            entry: Entry::new(study.position()),
            is_moving: false,
            prompt: None,
            file_name: String::new(),
            message: None,
            furthest: Cell::new(0),
            flipped,
            set_aside: None,
        }
    }

    /// Whether free text is being typed.
    pub fn is_writing(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| prompt.field().is_some())
    }

    /// The study with this view's state, to read from.
    fn page<'a>(&'a self, controller: &'a Controller<G>) -> Option<Page<'a, G>> {
        Some(Page { view: self, session: controller.session(), study: controller.study()? })
    }

    /// What the marks mean, and the keys.
    pub fn help(&self, controller: &Controller<G>) -> HelpPage {
        let keys = self.page(controller).map(|page| page.keys().help("study"));
        HelpPage { about: vec![ABOUT.into()], ..keys.unwrap_or_default() }
    }

    /// Draws the study.
    pub fn draw(&self, controller: &Controller<G>, canvas: &mut Canvas) {
        if let Some(page) = self.page(controller) {
            page.draw(canvas);
        }
    }

    /// Keeps the judge on the line shown and the engine on its position, and takes in their answers.
    pub fn advance(&mut self, controller: &mut Controller<G>, shared: &Shared) {
        let Some(study) = controller.study_mut() else { return };
        if let Some((_, task)) = &self.judging {
            study.add_findings(std::iter::from_fn(|| task.poll()));
        }
        self.judging.take_if(|(end, _)| *end != study.end());
        if self.judging.is_none() && study.unjudged() > 0 {
            self.judging = Some((
                study.end(),
                Task::spawn(&shared.waker, study.judge(shared.endings.clone())),
            ));
        }
        let node = study.node();
        self.analysing.take_if(|analysing| analysing.node != node || !self.is_engine_on);
        if let Some(analysing) = &mut self.analysing {
            let newest = std::iter::from_fn(|| analysing.task.poll()).last();
            analysing.latest = newest.or(analysing.latest.take());
        } else if self.is_engine_on {
            let game = controller.session().record.history_to(node);
            let endings = shared.endings.clone();
            let task = Task::spawn(&shared.waker, move |limit, send| {
                Analyst::new(&endings, &game, limit).best_lines(&game, true, send)
            });
            self.analysing = Some(Analysing { node, task, latest: None, chosen: 0 });
        }
    }

    #[cfg(test)]
    pub fn is_busy(&self, controller: &Controller<G>) -> bool {
        controller.study().is_some_and(|study| study.unjudged() > 0)
            || self.analysing.as_ref().is_some_and(|analysing| analysing.latest.is_none())
    }
}
