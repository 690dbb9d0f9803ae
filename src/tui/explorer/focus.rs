//! Where the user is in a tree: the selected node, the folds, and the moment of the search.

use std::sync::Arc;

use crossterm::event::KeyCode::{Down, Home, Left, Right, Up};
use plyboard::{History, Limit, Tree};

use super::folds::{Folds, Room, View, filled};
use super::listing::Listing;
use crate::lesson::labels::{Labelled, window_text};
use crate::lesson::picture::{Look, Tone};
use crate::lesson::walk::{self, Path, Stage, Step, TreeRow};
use crate::tui::input::{Input, scrolled};

/// A change of place in a tree.
#[derive(Clone, Copy)]
pub enum Motion {
    /// As this click or key says.
    Select(Input),
    /// To the first child.
    Descend,
    Fold,
    ForgetFolds,
    StepOn,
    StepBack,
    NextCut,
    /// To the first step, unless the search is under way.
    RewindIfIdle,
    Rewind,
    StopStepping,
}

/// A tree, and the user's place in it.
pub struct Focus<G: Labelled> {
    pub tree: Arc<Tree<G>>,
    /// The tree that is drawn. A bare one is drawn whole, so that its shape gives no cut away.
    pub drawn: Arc<Tree<G>>,
    pub selected: Path,
    /// The moment of the search that is shown, while stepping through it.
    pub step: Option<Step>,
    folds: Folds,
}

impl<G: Labelled> Focus<G> {
    /// Goes as far along `moves` as `tree` does, and opens that node: it may have been cut before.
    /// It takes up any `earlier` step, which is one of another tree.
    pub fn new(
        tree: Arc<Tree<G>>,
        moves: &[G::Move],
        earlier: Option<&(Arc<Tree<G>>, Step)>,
    ) -> Self {
        let whole = || {
            tree.settings()
                .with_pruning(false)
                .run(&History::new(*tree.root().position()), &Limit::default())
        };
        let drawn = G::IS_BARE.then(whole).flatten().map_or(Arc::clone(&tree), Arc::new);
        let (selected, step) =
            (walk::path_of(&drawn, moves), earlier.map(|(old, step)| step.carried(old, &tree)));
        Focus { folds: [(selected.clone(), true)].into(), tree, drawn, selected, step }
    }

    /// The step on show, if its node is the selected one.
    pub fn selected_step(&self) -> Option<&Step> {
        self.step.as_ref().filter(|step| step.path == self.selected)
    }

    /// The rows that there is `room` for, and the index of the selected one. A step shows the
    /// children of its node, so that a cut can be seen.
    fn rows(&self, room: Room) -> (Vec<TreeRow<'_, G>>, usize) {
        let mut near = self.selected.clone();
        let has_children = walk::node_at(&self.drawn, &near).children().len() > 0;
        if has_children && self.selected_step().is_some() && self.folds.get(&near) != Some(&false) {
            near.push(0);
        }
        let mut rows = filled(&self.drawn, self.folds.clone(), &near, room);
        // The folds change only when they would hide that node.
        if rows.iter().all(|row| row.path != near) {
            let mut folds = self.folds.clone();
            folds.extend((0..near.len()).map(|ply| (near[..ply].to_vec(), true)));
            rows = filled(&self.drawn, folds, &near, room);
        }
        let selected = rows.iter().position(|row| row.path == self.selected).unwrap_or(0);
        (rows, selected)
    }

    /// How far the search has got with the node at `path`; all the way unless stepping.
    pub fn stage(&self, path: &[usize]) -> Stage {
        self.step.as_ref().map_or(Stage::Done, |step| step.stage(path))
    }

    /// Whether the node at `path` shows yet, as it does once the search has entered its parent.
    /// All of a bare tree does.
    fn shows(&self, path: &[usize]) -> bool {
        G::IS_BARE
            || path.split_last().is_none_or(|(_, parent)| self.stage(parent) != Stage::Waiting)
    }

    /// What to draw in `room`. The best line is marked once the search is over.
    pub fn listing(&self, room: Room) -> Listing<'_, G> {
        let (best, is_over) = (walk::best_line(&self.tree), self.stage(&[]) == Stage::Done);
        let ((rows, selected), pruning) = (self.rows(room), self.tree.settings().pruning());
        let look = |row: &TreeRow<G>| {
            let look = match G::IS_BARE {
                true => Look::unsolved(
                    &row.node,
                    &walk::node_at(&self.tree, &row.path),
                    self.stage(&row.path),
                ),
                false => Look::of(&row.node, self.stage(&row.path), pruning),
            };
            let is_best = is_over && best.starts_with(&row.path);
            self.shows(&row.path).then_some(if is_best {
                Look { tone: Tone::Best, ..look }
            } else {
                look
            })
        };
        let window = |(index, row): (usize, &TreeRow<G>)| match self.stage(&row.path) {
            Stage::Open(done) if pruning => {
                // After the last child, a bare node's window would give its value away.
                let told = if G::IS_BARE { done.min(row.node.children().len() - 1) } else { done };
                Some((index, window_text(&walk::node_at(&self.tree, &row.path), told)))
            }
            _ => None,
        };
        let windows = rows.iter().enumerate().filter_map(window).collect();
        Listing { looks: rows.iter().map(look).collect(), rows, selected: Some(selected), windows }
    }

    /// Whether the last step has been taken.
    pub fn is_at_end(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.is_done && step.path.is_empty())
    }

    /// Makes `motion`, in a tree that has this `room`.
    pub fn make(&mut self, motion: Motion, room: Room) {
        match motion {
            Motion::Select(input) => self.select(input, room),
            Motion::Descend => self.selected.push(0),
            Motion::Fold => self.fold(room),
            Motion::ForgetFolds => self.folds.clear(),
            Motion::StepOn => self.take(Step::next),
            Motion::StepBack => self.take(Step::previous),
            Motion::NextCut => {
                self.make(Motion::RewindIfIdle, room);
                self.take(|step, tree| Some(step.next_cut(tree)));
            }
            Motion::RewindIfIdle if self.step.is_some() && !self.is_at_end() => {}
            Motion::RewindIfIdle | Motion::Rewind => {
                self.selected.clear();
                self.step = Some(Step::reaching(&self.tree, Path::new()));
            }
            Motion::StopStepping => self.step = None,
        }
    }

    /// Takes the step that `pick` finds from this one. The first step starts at the selected node.
    fn take(&mut self, pick: fn(&Step, &Tree<G>) -> Option<Step>) {
        let step = self.step.take().map(|step| pick(&step, &self.tree).unwrap_or(step));
        let step = step.unwrap_or_else(|| Step::reaching(&self.tree, self.selected.clone()));
        (self.selected, self.step) = (step.path.clone(), Some(step));
    }

    /// Closes the selected node if it is open, and otherwise opens it.
    fn fold(&mut self, room: Room) {
        let (rows, selected) = self.rows(room);
        self.folds.insert(self.selected.clone(), rows[selected].is_folded);
    }

    /// Moves the selection as a click or a key says. A click on the selected node folds it.
    fn select(&mut self, input: Input, room: Room) {
        let ((rows, selected), is_drawn) = (self.rows(room), room.view == View::Drawn);
        let TreeRow { path: here, node, is_folded, .. } = &rows[selected];
        let shown = rows.iter().map(|row| &row.path).filter(|path| self.shows(path));
        let peers: Vec<_> = shown.filter(|path| !is_drawn || path.len() == here.len()).collect();
        let index = peers.iter().position(|&path| path == here).unwrap_or(0);
        let peer =
            |key| peers.get(scrolled(key, index, peers.len().saturating_sub(1))).copied().cloned();
        let parent = here.split_last().map(|(_, parent)| parent.to_vec());
        let has_children = node.children().len() > 0;
        let child = |index| has_children.then(|| walk::below(here, index));
        let best = if self.step.is_none() { walk::best_index(node) } else { None };
        let target = match (input, input.command()) {
            (Input::Item(clicked), _) if clicked == selected => return self.fold(room),
            (Input::Item(clicked), _) => rows.get(clicked).map(|row| row.path.clone()),
            (_, Some(Home)) => Some(Path::new()),
            (_, Some(Up)) if is_drawn => parent,
            (_, Some(Down)) if is_drawn => child(best.unwrap_or(0)),
            (_, Some(Left)) if is_drawn => peer(Up),
            (_, Some(Right)) if is_drawn => peer(Down),
            (_, Some(Left)) if has_children && !is_folded => return self.fold(room),
            (_, Some(Right)) if *is_folded => return self.fold(room),
            (_, Some(Left)) => parent,
            (_, Some(Right)) => child(0),
            (_, key) => key.and_then(peer),
        };
        if let Some(path) = target.filter(|path| self.shows(path)) {
            self.selected = path;
        }
    }
}
