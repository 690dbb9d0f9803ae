//! What the explorer is showing, and the changes that can be made to that.

use std::cell::Cell;
use std::mem;
use std::time::Instant;

use crossterm::event::KeyCode::{Enter, Esc};
use plyboard::{History, TreeSearch, Weights};

use super::focus::{Bookmark, Focus};
use super::folds::{View, Viewport};
use super::motion::Motion;
use super::subject::{Explored, SearchNews, Subject};
use crate::classroom::parse;
use crate::classroom::walk::{self, Step};
use crate::text::sentence;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::screen::Shared;
use crate::tui::task::Task;

/// The explorer's state.
pub struct Explorer<G: Explored> {
    /// The position on show, and how it is searched.
    pub subject: Subject<G>,
    /// Once the computer has moved, there are two subjects: the position that it moved in, and the
    /// current one. This is whichever is not on show.
    pub other_subject: Option<Subject<G>>,
    pub weights: Weights<G>,
    /// Whether the board has the second side at the bottom.
    pub flipped: bool,
    /// The tree and the user's place in it, once it has been searched.
    pub focus: Option<Focus<G>>,
    /// The node count of each variant of the search, as far as they have been counted. It is `None`
    /// for a variant that has too many nodes to count.
    pub counts: Vec<Option<u64>>,
    /// The searches that find the tree and the counts, once they have been started.
    task: Option<Task<SearchNews<G>>>,
    /// The moves to the node that was selected last. A changed search goes back to it if it can.
    moves_to_selected: Vec<G::Move>,
    /// The step that the next tree is to open at.
    pub bookmark: Option<Bookmark<G>>,
    pub leaf_edit: Option<LeafEdit>,
    /// Whether the user chose the view. Until then, it is the drawing if the top of that fits.
    pub is_view_chosen: bool,
    /// How the last frame showed the tree. Drawing a frame sets it, which is why it is in a `Cell`.
    pub viewport: Cell<Viewport>,
    /// When the play-through takes its next step, if one is running.
    pub next_step_at: Option<Instant>,
}

/// A new score for the selected leaf, while it is being typed.
pub struct LeafEdit {
    pub field: Field,
    /// What to type, or what is wrong with what was typed.
    pub prompt: String,
}

impl<G: Explored> Explorer<G> {
    /// An explorer that shows `subject`, and can turn to any `other_subject`.
    pub fn new(
        subject: Subject<G>,
        other_subject: Option<Subject<G>>,
        weights: Weights<G>,
        flipped: bool,
    ) -> Self {
        Explorer {
            focus: subject.reusable_tree().map(|tree| Focus::new(tree, &[], None)),
            subject,
            other_subject,
            weights,
            flipped,
            counts: Vec::new(),
            task: None,
            moves_to_selected: Vec::new(),
            bookmark: None,
            leaf_edit: None,
            is_view_chosen: false,
            viewport: Cell::new(Viewport::BEFORE_FIRST_FRAME),
            next_step_at: None,
        }
    }

    /// Whether the search is being stepped through.
    pub fn is_stepping(&self) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.step.is_some())
    }

    /// Starts the subject's searches if they have not been started, and takes in what they have found.
    pub fn follow_search(&mut self, shared: &Shared) {
        let task = self.task.get_or_insert_with(|| {
            let subject = self.subject.clone();
            let weights = self.weights.clone();
            Task::spawn(&shared.waker, move |limit, send| subject.search(&weights, limit, send))
        });
        while let Some(news) = task.poll() {
            match news {
                SearchNews::Tree(tree) => {
                    let focus = Focus::new(tree, &self.moves_to_selected, self.bookmark.as_ref());
                    self.focus = Some(focus);
                }
                SearchNews::Count(count) => self.counts.push(count),
            }
        }
    }

    /// Drops the tree, so that the subject is searched again with these `settings`. The new tree will
    /// open at the same node and the same step, as far as it has them.
    pub fn search_again(&mut self, settings: TreeSearch) {
        if let Some(focus) = self.focus.take() {
            let adds_cuts = settings.pruning() && !self.subject.settings.pruning();
            let is_finished = focus.step.is_none() || focus.is_at_last_step();
            if G::IS_BARE && adds_cuts && is_finished && focus.selected.is_empty() {
                // A typed tree is an exercise. It starts again, or it would show every cut unasked.
                self.bookmark = Some(Bookmark { tree: focus.tree, step: Step::default() });
            } else {
                self.bookmark = focus.step.map(|step| Bookmark { tree: focus.tree, step });
            }
        }
        self.subject.settings = settings;
        if let Some(tree) = self.subject.reusable_tree() {
            self.focus = Some(Focus::new(tree, &self.moves_to_selected, self.bookmark.as_ref()));
        }
        self.task = None;
        self.counts.clear();
    }

    /// Turns to the other subject, if there is one, at the top of its tree.
    pub fn show_other_subject(&mut self) {
        let Some(other) = &mut self.other_subject else { return };
        mem::swap(&mut self.subject, other);
        self.moves_to_selected.clear();
        self.focus = None;
        self.bookmark = None;
        self.search_again(self.subject.settings);
    }

    /// Makes `motion` in the tree, if there is one yet, and remembers where the selection went.
    pub fn make(&mut self, motion: Motion) {
        let Some(focus) = &mut self.focus else { return };
        let before = focus.selected.clone();
        focus.make(motion, self.viewport.get());
        if focus.selected != before {
            let trail = walk::trail(&focus.drawn, &focus.selected);
            self.moves_to_selected = trail.iter().filter_map(|node| node.last_move()).collect();
        }
    }

    /// Shows the tree in this `view` from now on, whatever the size of the window.
    pub fn choose_view(&mut self, view: View) {
        self.viewport.get_mut().view = view;
        self.is_view_chosen = true;
    }

    /// Switches between opening every node and opening only what fits. The user's own folds are lost.
    pub fn toggle_expand_all(&mut self) {
        let viewport = self.viewport.get_mut();
        viewport.is_all_open = !viewport.is_all_open;
        self.make(Motion::ForgetFolds);
    }

    /// The selected node's position, if that is a leaf of a typed tree.
    fn selected_leaf(&self) -> Option<G> {
        let focus = self.focus.as_ref()?;
        let position = *walk::node_at(&focus.drawn, &focus.selected).position();
        if G::IS_BARE && position.outcome().is_some() { Some(position) } else { None }
    }

    /// Asks for a new score for the selected leaf of a typed tree, or for the first leaf below the
    /// selected node.
    pub fn start_leaf_edit(&mut self) {
        while self.focus.is_some() && self.selected_leaf().is_none() {
            self.make(Motion::Descend);
        }
        if let Some(leaf) = self.selected_leaf() {
            self.ask_for_score(leaf, Field::default());
        }
    }

    /// Takes `input` as typing of the selected leaf's new score. Enter sets the score, and Esc cancels.
    pub fn edit_leaf(&mut self, input: Input) {
        let mut field = self.leaf_edit.take().map(|edit| edit.field).unwrap_or_default();
        let Some(leaf) = self.selected_leaf() else { return };
        match input {
            Input::Key(Esc) => {}
            Input::Key(Enter) => match parse::leaf(field.text()) {
                Ok(score) => self.set_score(leaf, score),
                Err(error) => {
                    let prompt = sentence(&error.to_string());
                    self.leaf_edit = Some(LeafEdit { field, prompt });
                }
            },
            _ => {
                let _ = field.edit(input);
                self.ask_for_score(leaf, field);
            }
        }
    }

    /// Shows the `field` in which the new score of `leaf` is typed.
    fn ask_for_score(&mut self, leaf: G, field: Field) {
        let prompt = format!("Type the new score of {leaf}. Enter sets it, and Esc cancels.");
        self.leaf_edit = Some(LeafEdit { field, prompt });
    }

    /// Gives `leaf` this `score`, and searches the edited tree.
    fn set_score(&mut self, leaf: G, score: i32) {
        let Some(root) = leaf.root_with_score(score) else { return };
        self.subject.game = History::new(root);
        self.subject.title = "Edited tree".into();
        self.search_again(self.subject.settings);
    }
}
