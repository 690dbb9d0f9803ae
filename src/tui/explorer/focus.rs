//! Where the user is in a tree: the selected node, the folds, and the moment of the search.

use crossterm::event::KeyCode::{Down, Home, Left, Right, Up};
use plyboard::Tree;

use super::folds::{Folds, Room, View};
use crate::lesson::labels::Labelled;
use crate::lesson::picture::{Look, Tone};
use crate::lesson::walk::{self, Path, Stage, Step, TreeRow};
use crate::tui::input::{Input, scrolled};

/// The user's place in a tree.
#[derive(Default)]
pub struct Focus {
    pub selected: Path,
    /// The moment of the search that is shown, while stepping through it.
    pub step: Option<Step>,
    folds: Folds,
}

impl Focus {
    /// Goes to `path` in a new tree, and opens it: it may have been cut in the tree before.
    pub fn restart(&mut self, path: Path) {
        self.folds.chosen = [(path.clone(), true)].into();
        (self.selected, self.step) = (path, None);
    }

    /// The rows that there is `room` for. A step shows the children of its node, so that a cut
    /// can be seen.
    pub fn rows<'a, G: Labelled>(&self, tree: &'a Tree<G>, room: Room) -> Vec<TreeRow<'a, G>> {
        let is_step = self.step.as_ref().is_some_and(|step| step.path == self.selected);
        let is_closed = self.folds.chosen.get(&self.selected) == Some(&false);
        let opens =
            is_step && !is_closed && walk::node_at(tree, &self.selected).children().len() > 0;
        let target: Path = self.selected.iter().copied().chain(opens.then_some(0)).collect();
        self.folds.rows(tree, &target, room)
    }

    /// How far the search has got with the node at `path`; all the way unless stepping.
    pub fn stage(&self, path: &[usize]) -> Stage {
        self.step.as_ref().map_or(Stage::Done, |step| step.stage(path))
    }

    /// Whether the node at `path` shows yet, as it does once the search has entered its parent.
    pub fn shows(&self, path: &[usize]) -> bool {
        path.split_last().is_none_or(|(_, parent)| self.stage(parent) != Stage::Waiting)
    }

    /// How each of `rows` looks now. The best line is marked once the search is over.
    pub fn looks<G: Labelled>(&self, tree: &Tree<G>, rows: &[TreeRow<G>]) -> Vec<Option<Look>> {
        let (best, is_over) = (walk::best_line(tree), self.stage(&[]) == Stage::Done);
        let look = |row: &TreeRow<G>| {
            let look = Look::of(&row.node, self.stage(&row.path), tree.settings().pruning());
            let is_best = is_over && best.starts_with(&row.path);
            Look { tone: if is_best { Tone::Best } else { look.tone }, ..look }
        };
        rows.iter().map(|row| self.shows(&row.path).then(|| look(row))).collect()
    }

    /// Whether the last step has been taken.
    pub fn is_at_end(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.is_done && step.path.is_empty())
    }

    /// Shows `step`, with its node selected.
    fn go(&mut self, step: Step) {
        self.selected = step.path.clone();
        self.step = Some(step);
    }

    /// Takes the step that `pick` finds from this one. The first step starts at the selected node.
    fn take<G: Labelled>(&mut self, tree: &Tree<G>, pick: fn(&Step, &Tree<G>) -> Option<Step>) {
        let step = self.step.take().map(|step| pick(&step, tree).unwrap_or(step));
        self.go(step.unwrap_or_else(|| Step::reaching(tree, self.selected.clone())));
    }

    /// Goes one step on.
    pub fn step_on<G: Labelled>(&mut self, tree: &Tree<G>) {
        self.take(tree, Step::next);
    }

    /// Goes one step back.
    pub fn step_back<G: Labelled>(&mut self, tree: &Tree<G>) {
        self.take(tree, Step::previous);
    }

    /// Goes to the next cut-off, or to the end of the search if there is none.
    pub fn next_cut<G: Labelled>(&mut self, tree: &Tree<G>) {
        self.rewind_if_idle(tree);
        self.take(tree, |step, tree| Some(step.next_cut(tree)));
    }

    /// Goes to the first step, unless the search is under way.
    pub fn rewind_if_idle<G: Labelled>(&mut self, tree: &Tree<G>) {
        if self.step.is_none() || self.is_at_end() {
            self.go(Step::reaching(tree, Path::new()));
        }
    }

    /// Opens everything, or goes back to what fits.
    pub fn expand_all(&mut self) {
        self.folds = Folds { is_all_open: !self.folds.is_all_open, ..Folds::default() };
    }

    /// Whether the children of the selected node are among `rows`.
    fn is_open<G: Labelled>(&self, rows: &[TreeRow<G>]) -> bool {
        rows.iter()
            .any(|row| row.path.len() > self.selected.len() && row.path.starts_with(&self.selected))
    }

    /// Closes the selected node if it is open, and otherwise opens it.
    pub fn fold<G: Labelled>(&mut self, tree: &Tree<G>, room: Room) {
        let is_open = self.is_open(&self.rows(tree, room));
        self.folds.chosen.insert(self.selected.clone(), !is_open);
    }

    /// Moves the selection as a click or a key says. A click on the selected node folds it.
    pub fn navigate<G: Labelled>(&mut self, tree: &Tree<G>, room: Room, input: Input) {
        let (rows, here) = (self.rows(tree, room), self.selected.clone());
        let shown = rows.iter().map(|row| &row.path).filter(|path| self.shows(path));
        let is_drawn = room.view == View::Drawn;
        let peers: Vec<_> = shown.filter(|path| !is_drawn || path.len() == here.len()).collect();
        let index = peers.iter().position(|&path| *path == here).unwrap_or(0);
        let peer = |key| {
            peers.get(scrolled(key, index, peers.len().saturating_sub(1))).map(|&path| path.clone())
        };
        let parent = here.split_last().map(|(_, parent)| parent.to_vec());
        let node = walk::node_at(tree, &here);
        let child = |index| (node.children().len() > 0).then(|| [&here[..], &[index]].concat());
        let best = node.best_child().filter(|_| self.step.is_none()).and_then(|best| {
            node.children().position(|child| child.last_move() == best.last_move())
        });
        let target = match (input, input.command(), room.view) {
            (Input::Item(clicked), ..) => match rows.get(clicked).map(|row| row.path.clone()) {
                Some(path) if path == here => return self.fold(tree, room),
                other => other,
            },
            (_, Some(Home), _) => Some(Path::new()),
            (_, Some(Up), View::Drawn) => parent,
            (_, Some(Down), View::Drawn) => child(best.unwrap_or(0)),
            (_, Some(Left), View::Drawn) => peer(Up),
            (_, Some(Right), View::Drawn) => peer(Down),
            (_, Some(key @ (Left | Right)), _) if self.is_open(&rows) == (key == Left) => {
                return self.fold(tree, room);
            }
            (_, Some(Left), _) => parent,
            (_, Some(Right), _) => child(0),
            (_, key, _) => key.and_then(peer),
        };
        self.selected = target.filter(|path| self.shows(path)).unwrap_or(here);
    }
}
