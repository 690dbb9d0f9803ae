//! Stepping through a search, forward and back, by reading the tree that it left.

use plyboard::{Game, Node, Tree};

use super::children::{pruned_count, searched_count};
use super::paths::{Path, below, node_at, path_of, trail};

/// A moment of the search: it has just entered the node at `path`, or has just finished it.
///
/// A leaf has only one step, as it is finished at once. A pruned move has none: it is cut in the
/// step that finishes its parent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub path: Path,
    pub is_done: bool,
}

/// How far the search has got with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Not reached yet.
    Waiting,
    /// Entered, with this many of its children finished.
    Open(usize),
    /// Finished, or cut.
    Done,
}

impl Step {
    /// The step in which the search enters the node at `path`.
    pub fn entering(path: Path) -> Step {
        Step { path, is_done: false }
    }

    /// The step in which the search finishes the node at `path`.
    pub fn finishing(path: Path) -> Step {
        Step { path, is_done: true }
    }

    /// The step in which the search of `tree` reaches the node at `path`, or cuts it.
    pub fn reaching<G: Game>(tree: &Tree<G>, mut path: Path) -> Step {
        let plies_in_tree = trail(tree, &path).len() - 1;
        path.truncate(plies_in_tree);
        let node = node_at(tree, &path);
        let is_pruned = node.value().is_none();
        if is_pruned {
            path.pop();
            Step::finishing(path)
        } else if searched_count(&node) == 0 {
            Step::finishing(path)
        } else {
            Step::entering(path)
        }
    }

    /// This step of `tree`, carried over to the nearest step of `other`, which is another search of
    /// the same position.
    pub fn carried<G: Game>(&self, tree: &Tree<G>, other: &Tree<G>) -> Step {
        let moves: Vec<_> = trail(tree, &self.path).iter().filter_map(Node::last_move).collect();
        let reached = Step::reaching(other, path_of(other, &moves));
        if self.is_done { Step::finishing(reached.path) } else { reached }
    }

    /// The step after this one in the search of `tree`, unless the search is over.
    pub fn next<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        if !self.is_done {
            return Some(Step::reaching(tree, below(&self.path, 0)));
        }
        let (&index, parent) = self.path.split_last()?;
        if index + 1 < searched_count(&node_at(tree, parent)) {
            Some(Step::reaching(tree, below(parent, index + 1)))
        } else {
            Some(Step::finishing(parent.to_vec()))
        }
    }

    /// The step before this one in the search of `tree`, unless the search has just begun.
    pub fn previous<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        let searched = searched_count(&node_at(tree, &self.path));
        if self.is_done && searched > 0 {
            return Some(Step::finishing(below(&self.path, searched - 1)));
        }
        let (&index, parent) = self.path.split_last()?;
        if index > 0 {
            Some(Step::finishing(below(parent, index - 1)))
        } else {
            Some(Step::entering(parent.to_vec()))
        }
    }

    /// The next step after this one in which moves are cut, or else the last step of the search.
    pub fn next_cut<G: Game>(&self, tree: &Tree<G>) -> Step {
        if tree.settings().pruning()
            && let Some(path) = self.first_cut_to_come(&tree.root(), &[])
        {
            return Step::finishing(path);
        }
        Step::finishing(Path::new())
    }

    /// The path of the first node whose moves are cut after this step, at or below the `node` at `path`.
    ///
    /// It looks depth first, as the search went, and skips what is finished. With depth d, that takes
    /// O(n d) time for the n nodes before the cut, and O(d^2) space for the paths on the way down.
    fn first_cut_to_come<G: Game>(&self, node: &Node<G>, path: &[usize]) -> Option<Path> {
        if self.stage(path) == Stage::Done {
            return None;
        }
        for (index, child) in node.children().enumerate() {
            if let Some(cut) = self.first_cut_to_come(&child, &below(path, index)) {
                return Some(cut);
            }
        }
        if pruned_count(node) > 0 { Some(path.to_vec()) } else { None }
    }

    /// How far the search has got, at this step, with the node at `path`.
    pub fn stage(&self, path: &[usize]) -> Stage {
        if self.is_done && path.starts_with(&self.path) {
            return Stage::Done;
        }
        // The nodes on the way from the root to this step's node are open.
        if let Some(way_down) = self.path.strip_prefix(path) {
            let finished_children = match way_down {
                [] => 0,
                [child] if self.is_done => child + 1,
                [child, ..] => *child,
            };
            return Stage::Open(finished_children);
        }
        // Paths compare in the order of the search, so a smaller one has had its turn.
        if path < self.path.as_slice() { Stage::Done } else { Stage::Waiting }
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{History, Kalah, Limit, TreeSearch};

    use super::*;

    /// A small search, and all of its steps in order.
    fn tree_and_steps() -> (Tree<Kalah>, Vec<Step>) {
        let game = History::new(Kalah::default());
        let tree = TreeSearch::new(4).run(&game, &Limit::default()).unwrap();
        let first = Step::reaching(&tree, Path::new());
        let steps = std::iter::successors(Some(first), |step| step.next(&tree)).collect();
        (tree, steps)
    }

    #[test]
    fn the_steps_finish_every_searched_node_once() {
        let (tree, steps) = tree_and_steps();
        let finishes = |step: &&Step| step.is_done && node_at(&tree, &step.path).value().is_some();
        assert_eq!(steps.iter().filter(finishes).count() as u64, tree.nodes_searched());
    }

    #[test]
    fn the_steps_can_be_retraced() {
        let (tree, steps) = tree_and_steps();
        assert_eq!(steps[0].previous(&tree), None);
        for (earlier, later) in steps.iter().zip(&steps[1..]) {
            assert_eq!(later.previous(&tree).as_ref(), Some(earlier));
            assert_eq!(later.stage(&earlier.path) == Stage::Done, earlier.is_done);
        }
    }

    #[test]
    fn the_next_cut_is_the_one_that_stepping_would_reach() {
        let (tree, steps) = tree_and_steps();
        let is_cut = |step: &&Step| step.is_done && pruned_count(&node_at(&tree, &step.path)) > 0;
        for (index, step) in steps.iter().enumerate() {
            let expected = steps[index + 1..].iter().find(is_cut).or(steps.last());
            assert_eq!(Some(&step.next_cut(&tree)), expected);
        }
    }
}
