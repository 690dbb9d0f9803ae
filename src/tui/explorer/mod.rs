//! The tree explorer: a search, drawn and open to inspection.

mod focus;
mod folds;
mod listing;
mod playouts;
mod quiz;
mod subject;
#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};
use plyboard::{Basis, History, Level, MonteCarlo, Tree, TreeSearch, Weights};
use ratatui::layout::Size;

use super::board::Board;
use super::canvas::Canvas;
use super::field::Field;
use super::input::Input;
use super::keys::{HelpPage, Keys};
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use crate::analysis::thought::Thought;
use crate::lesson::walk::{self, Step};
use crate::lesson::{parse, quiz::Quiz, typed::Typed};
use crate::text::sentence;
use focus::{Focus, Motion};
use folds::{Room, View};
use playouts::Playouts;
use quiz::QuizScreen;
use subject::{Explored, SearchNews, Subject};

/// How long the automatic play-through stays on a step.
const STEP_TIME: Duration = Duration::from_millis(1200);

/// What the marks in the explorer mean.
const LEGEND: &str = "▲ MAX moves, and ▼ MIN. = is exact, ≤ and ≥ are bounds, ✗ was cut, and + has more below. \
    α is what MAX is already sure of, and β what MIN is. The best line is green, or has a ★. \
    While stepping, △ and ▽ are not reached yet, ? is still open, and plain minimax in a game shows its best score so far in brackets.";

/// What a key does in the explorer.
#[derive(Clone, Copy)]
enum Action {
    Move(Motion),
    Search(TreeSearch),
    Show(View),
    ExpandAll,
    Play,
    OtherPosition,
    Playouts,
    Edit,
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
    /// The step that was on show when the search was changed, and its tree.
    earlier: Option<(Arc<Tree<G>>, Step)>,
    /// The new score of the selected leaf while it is typed, and what is said about it.
    edit: Option<(Field, String)>,
    /// Whether the user chose the view; until then, it is the drawing if its top fits.
    is_view_chosen: bool,
    /// How the last frame showed the tree.
    room: Cell<Room>,
    /// When the play-through takes its next step.
    next_step: Option<Instant>,
}

/// Opens the tree behind `thought`, or else one for the position of `game`, as deep as `level`.
pub fn game_screen<G: Board>(
    game: History<G>,
    (level, weights): (Level, Weights<G>),
    thought: Option<&Thought<G>>,
    flipped: bool,
) -> Box<dyn Screen> {
    if let Some(Thought { position, basis: Basis::MonteCarlo(search), .. }) = thought {
        return Box::new(Playouts::new(*position, MonteCarlo::clone(search), flipped));
    } else if let (Level::MonteCarlo(_), Some(screen)) = (level, G::playouts(&game, flipped)) {
        return screen;
    }
    let [_, medium, _] = game.position().level_depths();
    let depth = level.depth(game.position()).unwrap_or(medium);
    let behind = thought.map(|thought| Subject::behind(thought, game.clone(), depth));
    let current = Subject::new(game, "Tree of this position", TreeSearch::new(depth));
    Box::new(Explorer::of(behind.into_iter().chain([current]).collect(), weights, flipped))
}

/// The screen of a typed tree: the explorer at the start of its search, or the quiz.
pub fn typed_screen(root: Typed, title: &str, pruning: bool, is_quiz: bool) -> Box<dyn Screen> {
    if is_quiz {
        return Box::new(QuizScreen::new(Quiz::new(root, pruning), title));
    }
    let subject = Subject::new(History::new(root), title, root.settings(pruning));
    let earlier = Some((Arc::new(root.searched(pruning)), Step::default()));
    Box::new(Explorer { earlier, ..Explorer::of(vec![subject], Weights::default(), false) })
}

impl<G: Explored> Explorer<G> {
    /// Opens the first of `subjects`.
    fn of(subjects: Vec<Subject<G>>, weights: Weights<G>, flipped: bool) -> Self {
        let size = Size::new(78, 13);
        Explorer {
            focus: subjects[0].unchanged().map(|tree| Focus::new(tree, &[], None)),
            subjects,
            weights,
            flipped,
            counts: Vec::new(),
            task: None,
            wanted: Vec::new(),
            earlier: None,
            edit: None,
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
        } else {
            let (motion, label) = if is_stepping { (Motion::StopStepping, "solve") } else { (Motion::Rewind, "start again") };
            keys = keys
                .key(Char('s'), Action::Move(motion), "show the solution, or start again").bar(label)
                .key(Char('e'), Action::Edit, "edit the selected leaf; or just type its number").bar("edit leaf");
        }
        keys = keys
            .key(Char(','), Action::Move(Motion::StepBack), "step back").or(Char('<')).bar_if(is_stepping, "back")
            .keys(&[Left, Up, Down, Right].map(|arrow| (arrow, Action::Move(Motion::Select(Input::Key(arrow))))), "select a node").bar("select")
            .key(Char('v'), Action::Show(view), "drawing or outline").bar(name)
            .key(Char('x'), Action::ExpandAll, "expand all, or fit again").bar("expand all")
            .key(Enter, Action::Move(Motion::Fold), "fold or unfold a node").bar("fold");
        if !G::IS_BARE {
            keys = keys.key(Char('m'), Action::Playouts, "Monte Carlo tree search of this position").bar("mcts");
        }
        if self.subjects.len() > 1 {
            keys = keys.key(Char('w'), Action::OtherPosition, "last move, or this position").bar("other position");
        }
        let (leave, label) = if G::IS_BARE { ("quit", "quit") } else { ("back to the game", "close") };
        match is_stepping && !G::IS_BARE {
            true => keys.key(Char('q'), Action::Close, leave).or(Char('t')).key(Esc, Action::Move(Motion::StopStepping), "stop stepping").bar("stop"),
            false => keys.key(Esc, Action::Close, leave).or(Char('q')).or(Char('t')).bar(label),
        }
    }

    /// Searches again with these `settings`, and keeps the step. A bare tree that has been stepped to
    /// its end starts again when pruning comes on, or it would show every cut unasked.
    fn search(&mut self, settings: TreeSearch) {
        let adds_cuts = G::IS_BARE && settings.pruning() && !self.subjects[0].settings.pruning();
        match self.focus.take() {
            Some(focus)
                if adds_cuts
                    && (focus.step.is_none() || focus.is_at_end())
                    && focus.selected.is_empty() =>
            {
                self.earlier = Some((focus.tree, Step::default()));
            }
            Some(Focus { tree, step, .. }) => self.earlier = step.map(|step| (tree, step)),
            None => {}
        }
        self.subjects[0].settings = settings;
        self.focus = self.subjects[0]
            .unchanged()
            .map(|tree| Focus::new(tree, &self.wanted, self.earlier.as_ref()));
        (self.task, self.counts) = (None, Vec::new());
    }

    /// The selected node's position, if that is a leaf of a bare tree.
    fn leaf(&self) -> Option<G> {
        let focus = if G::IS_BARE { self.focus.as_ref()? } else { return None };
        Some(*walk::node_at(&focus.drawn, &focus.selected).position())
            .filter(|it| it.outcome().is_some())
    }

    /// Gives `input` to the `field` of a leaf's new score. Enter searches the tree with that in it.
    fn edit(&mut self, mut field: Field, input: Input) {
        let Some(leaf) = self.leaf() else { return };
        match (input, parse::leaf(field.text())) {
            (Input::Key(Esc), _) => {}
            (Input::Key(Enter), Ok(score)) => {
                self.subjects[0].game = History::new(leaf.with_score(score).unwrap_or(leaf));
                self.subjects[0].title = "Edited tree".into();
                self.search(self.subjects[0].settings);
            }
            (Input::Key(Enter), Err(why)) => self.edit = Some((field, sentence(&why.to_string()))),
            _ => {
                let _ = field.edit(input);
                self.edit = Some((
                    field,
                    format!("The new score of {leaf}. Enter sets it, and Esc does not."),
                ));
            }
        }
    }

    /// Makes `motion` in the tree, if there is one yet, and remembers where the selection went.
    fn refocus(&mut self, motion: Motion) {
        let Some(focus) = &mut self.focus else { return };
        let before = focus.selected.clone();
        focus.make(motion, self.room.get());
        if focus.selected != before {
            let trail = walk::trail(&focus.drawn, &focus.selected);
            self.wanted = trail.iter().filter_map(|node| node.last_move()).collect();
        }
    }
}

impl<G: Explored> Screen for Explorer<G> {
    /// Changes the search, steps through it, moves about the tree or closes. Any key pauses.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let was_playing = self.next_step.take().is_some();
        let starts_edit = matches!(input, Input::Key(Char('0'..='9' | '-'))) && G::IS_BARE;
        if let Some((field, _)) = self.edit.take().or(starts_edit.then(Default::default)) {
            self.edit(field, input);
            return Flow::Stay;
        }
        match self.keys().action(input).unwrap_or(Action::Move(Motion::Select(input))) {
            Action::Close => return Flow::Close,
            Action::Move(motion) => self.refocus(motion),
            Action::Search(settings) => self.search(settings),
            Action::OtherPosition => {
                self.subjects.rotate_left(1);
                (self.wanted, self.focus, self.earlier) = (Vec::new(), None, None);
                self.search(self.subjects[0].settings);
            }
            Action::Playouts => {
                return G::playouts(&self.subjects[0].game, self.flipped)
                    .map_or(Flow::Stay, Flow::Open);
            }
            Action::Edit => {
                while self.leaf().is_none() && self.focus.is_some() {
                    self.refocus(Motion::Descend);
                }
                self.edit(Field::default(), Input::Key(KeyCode::Null));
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
                SearchNews::Tree(tree) => {
                    self.focus = Some(Focus::new(tree, &self.wanted, self.earlier.as_ref()))
                }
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
