//! Moving about a tree: selecting a node, folding it, and stepping through the search.

use crossterm::event::KeyCode::{self, Down, Home, Left, Right, Up};

use super::focus::Focus;
use super::folds::{View, Viewport};
use crate::classroom::labels::Labelled;
use crate::classroom::walk::{self, Path, Step, TreeRow};
use crate::tui::input::{Input, scrolled};

/// A change of place in a tree.
#[derive(Clone, Copy)]
pub enum Motion {
    /// Select the node that this click or key leads to.
    Select(Input),
    /// Select the first child.
    Descend,
    /// Fold the selected node, or open it if it is folded.
    Fold,
    ForgetFolds,
    StepOn,
    StepBack,
    /// Go to the next step at which moves are cut.
    NextCut,
    /// Go to the first step.
    Rewind,
    /// Go to the first step, unless the search is part-way through.
    RewindIfIdle,
    StopStepping,
}

impl<G: Labelled> Focus<G> {
    /// Makes `motion`, in a tree that is shown in this `viewport`.
    pub fn make(&mut self, motion: Motion, viewport: Viewport) {
        match motion {
            Motion::Select(input) => self.select(input, viewport),
            Motion::Descend => self.selected.push(0),
            Motion::Fold => self.toggle_fold(viewport),
            Motion::ForgetFolds => self.folds.clear(),
            Motion::StepOn => self.step_on(),
            Motion::StepBack => self.step_back(),
            Motion::NextCut => self.step_to_next_cut(),
            Motion::Rewind => self.rewind(),
            Motion::RewindIfIdle => self.rewind_if_idle(),
            Motion::StopStepping => self.step = None,
        }
    }

    /// Shows `step` of the search, and selects its node.
    fn go_to(&mut self, step: Step) {
        self.selected = step.path.clone();
        self.step = Some(step);
    }

    /// Starts stepping, at the moment when the search reaches the selected node.
    fn start_stepping(&mut self) {
        self.go_to(Step::reaching(&self.tree, self.selected.clone()));
    }

    /// Goes to the next step of the search, if there is one, or starts stepping.
    fn step_on(&mut self) {
        match self.step.take() {
            Some(step) => self.go_to(step.next(&self.tree).unwrap_or(step)),
            None => self.start_stepping(),
        }
    }

    /// Goes to the previous step of the search, if there is one, or starts stepping.
    fn step_back(&mut self) {
        match self.step.take() {
            Some(step) => self.go_to(step.previous(&self.tree).unwrap_or(step)),
            None => self.start_stepping(),
        }
    }

    /// Goes to the next step at which moves are cut, or else to the end of the search.
    fn step_to_next_cut(&mut self) {
        self.rewind_if_idle();
        if let Some(step) = &self.step {
            self.go_to(step.next_cut(&self.tree));
        }
    }

    /// Goes to the first step of the search.
    fn rewind(&mut self) {
        self.go_to(Step::reaching(&self.tree, Path::new()));
    }

    /// Goes to the first step of the search, unless it is already part-way through.
    fn rewind_if_idle(&mut self) {
        if self.step.is_none() || self.is_at_last_step() {
            self.rewind();
        }
    }

    /// Folds the selected node if it is open, and otherwise opens it.
    fn toggle_fold(&mut self, viewport: Viewport) {
        let rows = self.rows(viewport);
        let should_open = rows[self.selected_index(&rows)].is_folded;
        self.folds.insert(self.selected.clone(), should_open);
    }

    /// Moves the selection as a click or a key says, or folds or opens the selected node.
    fn select(&mut self, input: Input, viewport: Viewport) {
        let rows = self.rows(viewport);
        let index = self.selected_index(&rows);
        let row = &rows[index];
        if input == Input::Item(index) || is_folding_key(input, row, viewport.view) {
            self.toggle_fold(viewport);
            return;
        }

        let target = if let Input::Item(clicked) = input {
            rows.get(clicked).map(|row| row.path.clone())
        } else if let Some(key) = input.command() {
            match viewport.view {
                View::Drawing => self.target_in_drawing(key, row, &rows),
                View::Outline => self.target_in_outline(key, row, &rows),
            }
        } else {
            None
        };
        if let Some(path) = target
            && self.is_visible(&path)
        {
            self.selected = path;
        }
    }

    /// The node that `key` leads to from `row` in a drawing. Up and down change the ply, and left
    /// and right go along it. Down follows the best move, unless the search is being stepped through.
    fn target_in_drawing(
        &self,
        key: KeyCode,
        row: &TreeRow<G>,
        rows: &[TreeRow<G>],
    ) -> Option<Path> {
        let same_ply = rows.iter().filter(|other| other.path.len() == row.path.len());
        match key {
            Home => Some(Path::new()),
            Up => parent(row),
            Down if self.step.is_some() => child(row, 0),
            Down => child(row, walk::best_index(&row.node).unwrap_or(0)),
            Left => self.target_in_list(Up, row, same_ply),
            Right => self.target_in_list(Down, row, same_ply),
            _ => self.target_in_list(key, row, same_ply),
        }
    }

    /// The node that `key` leads to from `row` in an outline. Left and right change the ply, and the
    /// other keys go up and down the lines.
    fn target_in_outline(
        &self,
        key: KeyCode,
        row: &TreeRow<G>,
        rows: &[TreeRow<G>],
    ) -> Option<Path> {
        match key {
            Home => Some(Path::new()),
            Left => parent(row),
            Right => child(row, 0),
            _ => self.target_in_list(key, row, rows.iter()),
        }
    }

    /// The node that `key` leads to from `row`, when the visible ones of `rows` are scrolled through
    /// like any list.
    fn target_in_list<'r>(
        &self,
        key: KeyCode,
        row: &TreeRow<G>,
        rows: impl Iterator<Item = &'r TreeRow<'r, G>>,
    ) -> Option<Path> {
        let paths: Vec<&Path> =
            rows.map(|row| &row.path).filter(|path| self.is_visible(path)).collect();
        let last = paths.len().checked_sub(1)?;
        let index = paths.iter().position(|&path| *path == row.path).unwrap_or(0);
        Some(paths[scrolled(key, index, last)].clone())
    }
}

/// Whether `input` is an arrow that folds or opens `row`. As in a file manager, left folds an open
/// node of an outline, and right opens a folded one.
fn is_folding_key<G: Labelled>(input: Input, row: &TreeRow<G>, view: View) -> bool {
    if view != View::Outline || row.node.children().len() == 0 {
        return false;
    }
    let folding_key = if row.is_folded { Right } else { Left };
    input.command() == Some(folding_key)
}

/// The path of the parent of `row`, unless that is the root.
fn parent<G: Labelled>(row: &TreeRow<G>) -> Option<Path> {
    let (_, parent) = row.path.split_last()?;
    Some(parent.to_vec())
}

/// The path of the child of `row` with this `index`, if there is such a child.
fn child<G: Labelled>(row: &TreeRow<G>, index: usize) -> Option<Path> {
    if index < row.node.children().len() { Some(walk::below(&row.path, index)) } else { None }
}
