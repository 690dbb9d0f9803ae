//! The tree explorer: a search, drawn and open to inspection.

mod focus;
mod folds;
mod listing;
mod quiz;
mod subject;
#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::{History, Level, TreeSearch, Weights};
use ratatui::layout::Size;

use super::board::Board;
use super::canvas::Canvas;
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use crate::analysis::thought::Thought;
use crate::lesson::{quiz::Quiz, typed::Typed, walk};
use focus::{Focus, Motion};
use folds::{Room, View};
use quiz::QuizScreen;
use subject::{Explored, SearchNews, Subject};

/// How long the automatic play-through stays on a step.
const STEP_TIME: Duration = Duration::from_millis(1200);

/// What the marks in the explorer mean.
const LEGEND: &str = "▲ MAX moves, and ▼ MIN. = is exact, ≤ and ≥ are bounds, ✗ was cut, and + has more below. \
    α is what MAX is already sure of, and β what MIN is. The best line is green, or has a ★. \
    While stepping, △ and ▽ are not reached yet, and plain minimax shows its best score so far in brackets.";

/// What a key does in the explorer.
#[derive(Clone, Copy)]
enum Action {
    Move(Motion),
    Search(TreeSearch),
    Show(View),
    ExpandAll,
    Play,
    OtherPosition,
    Close,
}

/// The explorer's state.
pub struct Explorer<G: Explored> {
    /// The one shown comes first: the computer's last move if there is one, and the current position.
    subjects: Vec<Subject<G>>,
    weights: Weights<G>,
    flipped: bool,
    /// The tree and the user's place in it, once it has been searched.
    focus: Option<Focus<G>>,
    counts: Vec<Option<u64>>,
    task: Option<Task<SearchNews<G>>>,
    /// The moves to the node that was selected last. A changed search goes back to it if it can.
    wanted: Vec<G::Move>,
    /// Whether the user chose the view; until then, it is the drawing if its top fits.
    is_view_chosen: bool,
    /// How the last frame showed the tree.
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
        let size = Size::new(78, 13);
        Explorer {
            focus: subjects[0].unchanged().map(|tree| Focus::new(tree, &[])),
            subjects,
            weights,
            flipped,
            counts: Vec::new(),
            task: None,
            wanted: Vec::new(),
            is_view_chosen: false,
            room: Cell::new(Room { view: View::Drawn, size, ascii: false, is_all_open: false }),
            next_step: None,
        }
    }

    /// The keys that there are now. A typed tree has one depth and one order.
    #[rustfmt::skip]
    fn keys(&self) -> Keys<Action> {
        let search = self.subjects[0].settings;
        let (pruning, ordering) = (search.pruning(), search.ordering());
        let is_stepping = self.focus.as_ref().is_some_and(|focus| focus.step.is_some());
        let (view, name) = if self.room.get().view == View::Drawn { (View::Outline, "outline") } else { (View::Drawn, "drawing") };
        let mut keys = Keys::new()
            .key(Char('.'), Action::Move(Motion::StepOn), "step through the search").or(Char('>')).or(Char(' ')).bar("step")
            .key(Char('n'), Action::Move(Motion::NextCut), "go to the next cut-off").bar_if(pruning, "next cut")
            .key(Char('p'), Action::Search(search.with_pruning(!pruning)), "switch pruning").bar(if pruning { "pruning: on" } else { "pruning: off" })
            .key(Char('a'), Action::Play, "play the steps, or pause").bar(if self.next_step.is_some() { "pause" } else { "play" });
        if !G::IS_BARE {
            let [less, more] = [search.depth() - 1, search.depth() + 1].map(|depth| Action::Search(search.with_depth(depth)));
            keys = keys
                .key(Char('o'), Action::Search(search.with_ordering(!ordering)), "switch move ordering").bar(if ordering { "ordering: on" } else { "ordering: off" })
                .keys(&[(Char('-'), less), (Char('+'), more)], "search a ply less, or more").or(Char('=')).bar("depth");
        }
        keys = keys
            .key(Char(','), Action::Move(Motion::StepBack), "step back").or(Char('<')).bar_if(is_stepping, "back")
            .keys(&[Left, Up, Down, Right].map(|arrow| (arrow, Action::Move(Motion::Select(Input::Key(arrow))))), "select a node").bar("select")
            .key(Char('v'), Action::Show(view), "drawing or outline").bar(name)
            .key(Char('x'), Action::ExpandAll, "expand all, or fit again").bar("expand all")
            .key(Enter, Action::Move(Motion::Fold), "fold or unfold a node").bar("fold");
        if self.subjects.len() > 1 {
            keys = keys.key(Char('w'), Action::OtherPosition, "last move, or this position").bar("other position");
        }
        let (leave, label) = if G::IS_BARE { ("quit", "quit") } else { ("back to the game", "close") };
        match is_stepping {
            true => keys.key(Char('q'), Action::Close, leave).or(Char('t')).key(Esc, Action::Move(Motion::StopStepping), "stop stepping").bar("stop"),
            false => keys.key(Esc, Action::Close, leave).or(Char('q')).or(Char('t')).bar(label),
        }
    }

    /// Searches again with these `settings`.
    fn search(&mut self, settings: TreeSearch) {
        self.subjects[0].settings = settings;
        self.focus = self.subjects[0].unchanged().map(|tree| Focus::new(tree, &self.wanted));
        (self.task, self.counts) = (None, Vec::new());
    }

    /// Makes `motion` in the tree, if there is one yet, and remembers where the selection went.
    fn refocus(&mut self, motion: Motion) {
        let Some(focus) = &mut self.focus else { return };
        let before = focus.selected.clone();
        focus.make(motion, self.room.get());
        if focus.selected != before {
            let trail = walk::trail(&focus.tree, &focus.selected);
            self.wanted = trail.iter().filter_map(|node| node.last_move()).collect();
        }
    }
}

impl<G: Explored> Screen for Explorer<G> {
    /// Changes the search, steps through it, moves about the tree or closes. Any key pauses.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let was_playing = self.next_step.take().is_some();
        match self.keys().action(input).unwrap_or(Action::Move(Motion::Select(input))) {
            Action::Close => return Flow::Close,
            Action::Move(motion) => self.refocus(motion),
            Action::Search(settings) => self.search(settings),
            Action::OtherPosition => {
                self.subjects.rotate_left(1);
                self.wanted.clear();
                self.search(self.subjects[0].settings);
            }
            Action::Show(view) => (self.room.get_mut().view, self.is_view_chosen) = (view, true),
            Action::Play if was_playing => {}
            Action::Play => {
                self.refocus(Motion::RewindIfIdle);
                self.next_step = Some(Instant::now() + STEP_TIME);
            }
            Action::ExpandAll => {
                self.room.get_mut().is_all_open ^= true;
                self.refocus(Motion::ForgetFolds);
            }
        }
        Flow::Stay
    }

    /// Draws the tree, the selected node and the counts.
    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    /// The keys and the marks.
    fn help(&self) -> Option<HelpPage> {
        Some(HelpPage { legend: LEGEND, ..self.keys().help("search tree") })
    }

    /// Starts the searches that are needed, takes in their answers, and plays on.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        let task = self.task.get_or_insert_with(|| {
            let (subject, weights) = (self.subjects[0].clone(), self.weights.clone());
            Task::spawn(&shared.waker, move |limit, send| subject.search(&weights, limit, send))
        });
        while let Some(news) = task.poll() {
            match news {
                SearchNews::Tree(tree) => self.focus = Some(Focus::new(tree, &self.wanted)),
                SearchNews::Count(count) => self.counts.push(count),
            }
        }
        if self.next_step.is_some_and(|at| at <= now) {
            self.refocus(Motion::StepOn);
            let is_over = self.focus.as_ref().is_some_and(Focus::is_at_end);
            self.next_step = (!is_over).then_some(now + STEP_TIME);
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
