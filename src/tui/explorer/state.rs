//! What the explorer is showing, and the changes that can be made to that.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::KeyCode::{Enter, Esc};
use plyboard::{History, Tree, TreeSearch, Weights};
use ratatui::layout::Size;

use super::focus::{Focus, Motion};
use super::folds::{Room, View};
use super::subject::{Explored, SearchNews, Subject};
use crate::lesson::parse;
use crate::lesson::walk::{self, Step};
use crate::text::sentence;
use crate::tui::field::Field;
use crate::tui::input::Input;
use crate::tui::task::Task;

/// The explorer's state.
pub struct Explorer<G: Explored> {
    /// The one shown comes first: the computer's last move if there is one, and the current position.
    pub subjects: Vec<Subject<G>>,
    pub weights: Weights<G>,
    pub flipped: bool,
    /// The tree and the user's place in it, once it has been searched.
    pub focus: Option<Focus<G>>,
    /// The node count of each variant of the search, as far as they have been counted.
    pub counts: Vec<Option<u64>>,
    pub task: Option<Task<SearchNews<G>>>,
    /// The moves to the node that was selected last. A changed search goes back to it if it can.
    pub wanted: Vec<G::Move>,
    /// The step that was on show when the search was changed, and its tree.
    pub earlier: Option<(Arc<Tree<G>>, Step)>,
    /// The new score of the selected leaf while it is typed, and what is said about it.
    pub edit: Option<(Field, String)>,
    /// Whether the user chose the view; until then, it is the drawing if its top fits.
    pub is_view_chosen: bool,
    /// How the last frame showed the tree.
    pub room: Cell<Room>,
    /// When the play-through takes its next step.
    pub next_step: Option<Instant>,
}

impl<G: Explored> Explorer<G> {
    /// Opens the first of `subjects`.
    pub fn of(subjects: Vec<Subject<G>>, weights: Weights<G>, flipped: bool) -> Self {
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

    /// The position on show, and how it is searched.
    pub fn subject(&self) -> &Subject<G> {
        &self.subjects[0]
    }

    /// Whether the search is being stepped through.
    pub fn is_stepping(&self) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.step.is_some())
    }

    /// Searches again with these `settings`, and keeps the step.
    pub fn search(&mut self, settings: TreeSearch) {
        if let Some(focus) = self.focus.take() {
            let adds_cuts = settings.pruning() && !self.subject().settings.pruning();
            let is_finished = focus.step.is_none() || focus.is_at_end();
            if G::IS_BARE && adds_cuts && is_finished && focus.selected.is_empty() {
                // A typed tree is an exercise. It starts again, or it would show every cut unasked.
                self.earlier = Some((focus.tree, Step::default()));
            } else {
                self.earlier = focus.step.map(|step| (focus.tree, step));
            }
        }
        self.subjects[0].settings = settings;
        if let Some(tree) = self.subject().unchanged() {
            self.focus = Some(Focus::new(tree, &self.wanted, self.earlier.as_ref()));
        }
        self.task = None;
        self.counts.clear();
    }

    /// Turns to the other position, at the top of its tree.
    pub fn show_other_position(&mut self) {
        self.subjects.rotate_left(1);
        self.wanted.clear();
        self.focus = None;
        self.earlier = None;
        self.search(self.subject().settings);
    }

    /// The selected node's position, if that is a leaf of a bare tree.
    pub fn leaf(&self) -> Option<G> {
        let focus = self.focus.as_ref()?;
        let position = *walk::node_at(&focus.drawn, &focus.selected).position();
        if G::IS_BARE && position.outcome().is_some() { Some(position) } else { None }
    }

    /// Gives `input` to the `field` of a leaf's new score. Enter searches the tree with that in it.
    pub fn edit(&mut self, mut field: Field, input: Input) {
        let Some(leaf) = self.leaf() else { return };
        match input {
            Input::Key(Esc) => {}
            Input::Key(Enter) => match parse::leaf(field.text()) {
                Ok(score) => self.rescore(leaf, score),
                Err(why) => self.edit = Some((field, sentence(&why.to_string()))),
            },
            _ => {
                let _ = field.edit(input);
                let prompt = format!("The new score of {leaf}. Enter sets it, and Esc does not.");
                self.edit = Some((field, prompt));
            }
        }
    }

    /// Searches the tree again, with this `score` at `leaf`.
    fn rescore(&mut self, leaf: G, score: i32) {
        let subject = &mut self.subjects[0];
        subject.game = History::new(leaf.with_score(score).unwrap_or(leaf));
        subject.title = "Edited tree".into();
        self.search(self.subject().settings);
    }

    /// Makes `motion` in the tree, if there is one yet, and remembers where the selection went.
    pub fn refocus(&mut self, motion: Motion) {
        let Some(focus) = &mut self.focus else { return };
        let before = focus.selected.clone();
        focus.make(motion, self.room.get());
        if focus.selected != before {
            let trail = walk::trail(&focus.drawn, &focus.selected);
            self.wanted = trail.iter().filter_map(|node| node.last_move()).collect();
        }
    }
}
