//! The tree explorer: a search, drawn and open to inspection.

mod actions;
mod focus;
mod folds;
mod listing;
mod playouts;
mod quiz;
mod state;
mod subject;
mod surround;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode::{self, Char};
use plyboard::{Basis, History, Level, MonteCarlo, TreeSearch, Weights};

use super::board::Board;
use super::canvas::Canvas;
use super::field::Field;
use super::input::Input;
use super::keys::HelpPage;
use super::screen::{Flow, Screen, Shared};
use super::task::Task;
use crate::analysis::thought::Thought;
use crate::lesson::walk::Step;
use crate::lesson::{quiz::Quiz, typed::Typed};
use actions::Action;
use focus::{Focus, Motion};
use playouts::Playouts;
use quiz::QuizScreen;
use state::Explorer;
use subject::{Explored, SearchNews, Subject};

/// How long the automatic play-through stays on a step.
const STEP_TIME: Duration = Duration::from_millis(1200);

/// What the marks in the explorer mean.
const LEGEND: &str = "▲ MAX moves, and ▼ MIN. = is exact, ≤ and ≥ are bounds, ✗ was cut, and + has more below. \
    α is what MAX is already sure of, and β what MIN is. The best line is green, or has a ★. \
    While stepping, △ and ▽ are not reached yet, ? is still open, and plain minimax in a game shows its best score so far in brackets.";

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

impl<G: Explored> Screen for Explorer<G> {
    /// Changes the search, steps through it, moves about the tree or closes. Any key pauses.
    fn handle(&mut self, input: Input, _: &mut Shared) -> Flow {
        let was_playing = self.next_step.take().is_some();
        let starts_edit = matches!(input, Input::Key(Char('0'..='9' | '-'))) && G::IS_BARE;
        if self.edit.is_some() || starts_edit {
            let (field, _prompt) = self.edit.take().unwrap_or_default();
            self.edit(field, input);
            return Flow::Stay;
        }
        let action = actions::keys(self).action(input);
        match action.unwrap_or(Action::Move(Motion::Select(input))) {
            Action::Close => return Flow::Close,
            Action::Move(motion) => self.refocus(motion),
            Action::Search(settings) => self.search(settings),
            Action::OtherPosition => self.show_other_position(),
            Action::Playouts => {
                if let Some(screen) = G::playouts(&self.subject().game, self.flipped) {
                    return Flow::Open(screen);
                }
            }
            Action::Edit => {
                while self.leaf().is_none() && self.focus.is_some() {
                    self.refocus(Motion::Descend);
                }
                self.edit(Field::default(), Input::Key(KeyCode::Null));
            }
            Action::Show(view) => {
                self.room.get_mut().view = view;
                self.is_view_chosen = true;
            }
            Action::Play if was_playing => {}
            Action::Play => {
                self.refocus(Motion::RewindIfIdle);
                self.next_step = Some(Instant::now() + STEP_TIME);
            }
            Action::ExpandAll => {
                let room = self.room.get_mut();
                room.is_all_open = !room.is_all_open;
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
        Some(HelpPage { legend: LEGEND, ..actions::keys(self).help("search tree") })
    }

    /// Starts the searches that are needed, takes in their answers, and plays on.
    fn advance(&mut self, now: Instant, shared: &mut Shared) {
        let task = self.task.get_or_insert_with(|| {
            let subject = self.subjects[0].clone();
            let weights = self.weights.clone();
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
            self.next_step = if is_over { None } else { Some(now + STEP_TIME) };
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
