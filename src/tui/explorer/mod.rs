//! The tree explorer: a search, drawn and open to inspection.

mod actions;
mod drawing;
mod facts;
mod focus;
mod folds;
mod outline;
mod quiz;
mod subject;
#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyboard::{History, Level, Tree, TreeSearch, Weights};
use ratatui::layout::Size;

use super::board::Board;
use super::canvas::Canvas;
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use crate::analysis::thought::Thought;
use crate::lesson::quiz::Quiz;
use crate::lesson::typed::Typed;
use crate::lesson::walk;
use actions::{Action, Situation};
use focus::Focus;
use folds::{Room, View};
use quiz::QuizScreen;
use subject::{Explored, Found, Subject};
use view::Frame;

/// How long the automatic play-through stays on a step.
const STEP_TIME: Duration = Duration::from_millis(1200);

/// The explorer's state.
pub struct Explorer<G: Explored> {
    /// The one shown comes first: the computer's last move if there is one, and the current position.
    subjects: Vec<Subject<G>>,
    weights: Weights<G>,
    flipped: bool,
    tree: Option<Arc<Tree<G>>>,
    counts: Vec<Option<u64>>,
    task: Option<Task<Found<G>>>,
    focus: Focus,
    /// The moves to the node that was selected last. A changed search goes back to it if it can.
    wanted: Vec<G::Move>,
    /// The view that the user chose; until then, the drawing if its top fits.
    view: Option<View>,
    /// Where the last frame showed the tree.
    room: Cell<Room>,
    /// When the play-through takes its next step.
    next_step: Option<Instant>,
}

impl<G: Board> Explorer<G> {
    /// Opens the tree behind `thought`, or else one for the position of `game`, as deep as `level`.
    pub fn new(
        game: History<G>,
        (level, weights): (Level, Weights<G>),
        thought: Option<&Thought<G>>,
        flipped: bool,
    ) -> Self {
        let [_, medium, _] = game.position().level_depths();
        let depth = level.depth(game.position()).unwrap_or(medium);
        let behind = thought.map(|thought| Subject::behind(thought, game.clone(), depth));
        let current = Subject::new(game, "Tree of this position", TreeSearch::new(depth));
        Explorer::of(behind.into_iter().chain([current]).collect(), weights, flipped)
    }
}

/// The screen of a typed tree: the explorer, or the quiz.
pub fn typed_screen(root: Typed, title: &str, pruning: bool, is_quiz: bool) -> Box<dyn Screen> {
    if is_quiz {
        return Box::new(QuizScreen::new(Quiz::new(root, pruning), title));
    }
    let subject = Subject::new(History::new(root), title, root.settings(pruning));
    Box::new(Explorer::of(vec![subject], Weights::default(), false))
}

impl<G: Explored> Explorer<G> {
    /// Opens the first of `subjects`.
    fn of(subjects: Vec<Subject<G>>, weights: Weights<G>, flipped: bool) -> Self {
        Explorer {
            tree: subjects[0].unchanged().cloned(),
            subjects,
            weights,
            flipped,
            counts: Vec::new(),
            task: None,
            focus: Focus::default(),
            wanted: Vec::new(),
            view: None,
            room: Cell::new(Room { view: View::Drawn, size: Size::new(78, 13), ascii: false }),
            next_step: None,
        }
    }

    /// The view on show.
    fn room(&self) -> Room {
        Room { view: self.view.unwrap_or(self.room.get().view), ..self.room.get() }
    }

    /// The keys.
    fn keys(&self) -> Keys<Action> {
        actions::keys(&Situation {
            settings: self.subjects[0].settings,
            view: self.room().view,
            is_stepping: self.focus.step.is_some(),
            is_playing: self.next_step.is_some(),
            has_other: self.subjects.len() > 1,
            is_bare: G::IS_BARE,
        })
    }

    /// Searches again with these `settings`.
    fn search(&mut self, settings: TreeSearch) {
        self.subjects[0].settings = settings;
        (self.tree, self.task, self.counts, self.focus.step) = (None, None, Vec::new(), None);
        if let Some(tree) = self.subjects[0].unchanged().cloned() {
            self.show(tree);
        }
    }

    /// Shows `tree`, with the selection where it was.
    fn show(&mut self, tree: Arc<Tree<G>>) {
        self.focus.restart(walk::path_of(&tree, &self.wanted));
        self.tree = Some(tree);
    }

    /// Changes the focus, and remembers where the selection went.
    fn refocus(&mut self, change: impl FnOnce(&mut Focus, &Tree<G>)) {
        let (Some(tree), before) = (&self.tree, self.focus.selected.clone()) else { return };
        change(&mut self.focus, tree);
        if self.focus.selected != before {
            let trail = walk::trail(tree, &self.focus.selected);
            self.wanted = trail.iter().filter_map(|node| node.last_move()).collect();
        }
    }
}

impl<G: Explored> Screen for Explorer<G> {
    /// Changes the search, steps through it, moves about the tree or closes. Any key pauses.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let (search, room) = (self.subjects[0].settings, self.room());
        let was_playing = self.next_step.take().is_some();
        match self.keys().action(input).unwrap_or(Action::Navigate) {
            Action::Close => return Flow::Close,
            Action::Deeper => self.search(search.with_depth(search.depth() + 1)),
            Action::Shallower => self.search(search.with_depth(search.depth() - 1)),
            Action::Pruning => self.search(search.with_pruning(!search.pruning())),
            Action::Ordering => self.search(search.with_ordering(!search.ordering())),
            Action::OtherPosition => {
                self.subjects.rotate_left(1);
                self.wanted.clear();
                self.search(self.subjects[0].settings);
            }
            Action::OtherView if room.view == View::Drawn => self.view = Some(View::Outline),
            Action::OtherView => self.view = Some(View::Drawn),
            Action::StopStepping => self.focus.step = None,
            Action::StepOn => self.refocus(Focus::step_on),
            Action::StepBack => self.refocus(Focus::step_back),
            Action::NextCut => self.refocus(Focus::next_cut),
            Action::Play if was_playing => {}
            Action::Play => {
                self.refocus(Focus::rewind_if_idle);
                self.next_step = Some(Instant::now() + STEP_TIME);
            }
            Action::ExpandAll => self.focus.expand_all(),
            Action::Fold => self.refocus(|focus, tree| focus.fold(tree, room)),
            Action::Navigate => self.refocus(|focus, tree| focus.navigate(tree, room, input)),
        }
        Flow::Stay
    }

    /// Draws the tree, the selected node and the counts.
    fn draw(&self, canvas: &mut Canvas) {
        let frame = Frame {
            subject: &self.subjects[0],
            tree: self.tree.as_deref(),
            weights: &self.weights,
            focus: &self.focus,
            counts: &self.counts,
            view: self.view,
            flipped: self.flipped,
        };
        self.room.set(frame.draw(canvas).unwrap_or(self.room.get()));
        view::draw_keys(&self.keys().hints(), canvas);
    }

    /// The keys and the marks.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { legend: actions::LEGEND, ..self.keys().help("search tree") })
    }

    /// Starts the searches that are needed, takes in their answers, and plays on.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        let task = self.task.take().unwrap_or_else(|| {
            let (subject, weights) = (self.subjects[0].clone(), self.weights.clone());
            Task::spawn(&shared.waker, move |limit, send| subject.search(&weights, limit, send))
        });
        while let Some(found) = task.poll() {
            match found {
                Found::Tree(tree) => self.show(tree),
                Found::Count(count) => self.counts.push(count),
            }
        }
        self.task = Some(task);
        if self.next_step.is_some_and(|at| at <= now) {
            self.refocus(Focus::step_on);
            self.next_step = (!self.focus.is_at_end()).then_some(now + STEP_TIME);
        }
    }

    /// The next step of a play-through.
    fn next_wake(&self) -> Option<Instant> {
        self.next_step
    }

    #[cfg(test)]
    fn is_busy(&self) -> bool {
        self.counts.len() < Subject::<G>::variants().len()
    }
}
