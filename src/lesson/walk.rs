//! Finding one's way in a tree: paths, the rows on show, and the steps of its search.

use std::ops::Range;

use plyboard::{Game, Node, Score, Side, Tree};

/// The way from the root to a node: which child to take at each ply.
pub type Path = Vec<usize>;

/// The path of child number `index` of the node at `path`.
pub fn below(path: &[usize], index: usize) -> Path {
    [path, &[index]].concat()
}

/// The nodes along `path`, from the root to its end.
pub fn trail<'a, G: Game>(tree: &'a Tree<G>, path: &[usize]) -> Vec<Node<'a, G>> {
    let mut indices = path.iter();
    std::iter::successors(Some(tree.root()), |node| node.children().nth(*indices.next()?)).collect()
}

/// The node at `path`, or the last on the way that the tree has.
pub fn node_at<'a, G: Game>(tree: &'a Tree<G>, path: &[usize]) -> Node<'a, G> {
    trail(tree, path).pop().unwrap_or_else(|| tree.root())
}

/// The path that `moves` take, as far as the tree has them. Each is looked for among the m
/// children of the one before: O(d m) time and O(d) space for d moves.
pub fn path_of<G: Game>(tree: &Tree<G>, moves: &[G::Move]) -> Path {
    let mut node = tree.root();
    let step = |&mv| {
        let index;
        (index, node) =
            node.children().enumerate().find(|(_, next)| next.last_move() == Some(mv))?;
        Some(index)
    };
    moves.iter().map_while(step).collect()
}

/// The moves of the line that both sides would play.
pub fn best_moves<G: Game>(tree: &Tree<G>) -> Vec<G::Move> {
    let line = std::iter::successors(Some(tree.root()), Node::best_child);
    line.filter_map(|node| node.last_move()).collect()
}

/// How many of the children of `node` were searched. The others were pruned.
pub fn searched<G: Game>(node: &Node<G>) -> usize {
    node.children().take_while(|child| child.value().is_some()).count()
}

/// How many of the children of `node` were pruned.
pub fn pruned<G: Game>(node: &Node<G>) -> usize {
    node.children().len() - searched(node)
}

/// The best score for its mover among the first `done` children of `node`.
///
/// One scan of those children: O(m) time and O(1) space.
pub fn best_so_far<G: Game>(node: &Node<G>, done: usize) -> Option<Score> {
    let scores = node.children().take(done).filter_map(|child| Some(child.value()?.0));
    scores.max_by_key(|score| node.position().turn().sign() * score.points())
}

/// Which child gave `node` its score. Two scans of the m children: O(m) time and O(1) space.
pub fn best_index<G: Game>(node: &Node<G>) -> Option<usize> {
    let best = node.best_child()?.last_move();
    node.children().position(|child| child.last_move() == best)
}

/// The path of the line that both sides would play.
pub fn best_line<G: Game>(tree: &Tree<G>) -> Path {
    path_of(tree, &best_moves(tree))
}

/// A node as one row of a listing of its tree.
pub struct TreeRow<'a, G: Game> {
    pub path: Path,
    pub node: Node<'a, G>,
    /// For each ply of the path, whether a later sibling follows.
    has_more: Vec<bool>,
    /// Who made the move that leads here.
    pub played_by: Option<Side>,
    /// Whether it is as deep as the search went.
    pub is_deepest: bool,
    /// Whether it has children, and none of them is listed.
    pub is_folded: bool,
}

impl<G: Game> TreeRow<'_, G> {
    /// The lines of an outline that lead here, `indent` wide for each ply. A fold is marked `+`.
    pub fn branches(&self, indent: usize) -> impl Iterator<Item = String> {
        let handle = if self.is_folded { '+' } else { '─' };
        self.has_more.iter().zip(1..).map(move |(&has_more, ply)| match ply == self.path.len() {
            true => format!("{}{handle} ", if has_more { '├' } else { '└' }),
            false => format!("{:indent$}", if has_more { '│' } else { ' ' }),
        })
    }
}

/// The root, and after each row the children that `pick` chooses, given its path and their count.
///
/// A depth-first walk that enters only what is picked, so its cost does not depend on the size
/// of the tree: O(r d) time and space for r rows at depth d.
pub fn rows<'a, G: Game>(
    tree: &'a Tree<G>,
    pick: impl Fn(&Path, usize) -> Range<usize>,
) -> impl Iterator<Item = TreeRow<'a, G>> {
    let mut stack = vec![(Path::new(), tree.root(), Vec::new(), None)];
    std::iter::from_fn(move || {
        let (path, node, has_more, played_by) = stack.pop()?;
        let (count, first) = (node.children().len(), stack.len());
        let picked = pick(&path, count);
        let is_folded = count > 0 && picked.is_empty();
        for (child, index) in node.children().skip(picked.start).zip(picked) {
            let has_more = [&has_more[..], &[index + 1 < count]].concat();
            stack.push((below(&path, index), child, has_more, Some(node.position().turn())));
        }
        stack[first..].reverse();
        let is_deepest = path.len() == usize::from(tree.settings().depth());
        Some(TreeRow { path, node, has_more, played_by, is_deepest, is_folded })
    })
}

/// Every node of `tree`, each before its children.
pub fn all_rows<G: Game>(tree: &Tree<G>) -> impl Iterator<Item = TreeRow<'_, G>> {
    rows(tree, |_, count| 0..count)
}

/// A moment of the search: it has just entered the node at `path`, or just finished it.
/// Pruned moves have no moment of their own: they are cut as their parent finishes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub path: Path,
    pub is_done: bool,
}

/// How far the search has got with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Waiting,
    /// Entered, with this many of its children finished.
    Open(usize),
    Done,
}

impl Step {
    /// The moment at which the search reaches `path`. A node without children is done at once.
    pub fn reaching<G: Game>(tree: &Tree<G>, mut path: Path) -> Step {
        path.truncate(trail(tree, &path).len() - 1);
        if node_at(tree, &path).value().is_none() {
            path.pop();
            return Step { path, is_done: true };
        }
        Step { is_done: searched(&node_at(tree, &path)) == 0, path }
    }

    /// The moment in `other` that is nearest to this one in `tree`, which has the same root.
    pub fn carried<G: Game>(&self, tree: &Tree<G>, other: &Tree<G>) -> Step {
        let moves: Vec<_> = trail(tree, &self.path).iter().filter_map(Node::last_move).collect();
        let step = Step::reaching(other, path_of(other, &moves));
        Step { is_done: step.is_done || self.is_done, ..step }
    }

    /// The moment after this one, unless the search is over.
    pub fn next<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        if !self.is_done {
            return Some(Step::reaching(tree, below(&self.path, 0)));
        }
        let (&index, parent) = self.path.split_last()?;
        Some(if index + 1 < searched(&node_at(tree, parent)) {
            Step::reaching(tree, below(parent, index + 1))
        } else {
            Step { path: parent.to_vec(), is_done: true }
        })
    }

    /// The next moment at which moves are cut, or else the end of the search.
    pub fn next_cut<G: Game>(&self, tree: &Tree<G>) -> Step {
        let mut path = Path::new();
        if tree.settings().pruning() {
            self.finds_cut(&tree.root(), &mut path);
        }
        Step { path, is_done: true }
    }

    /// Whether a cut is still to come at or below `node`. If so, its `path` is extended to the first.
    ///
    /// Depth first, as the search went, and never into what is done: O(n d) time for the n nodes
    /// before that cut, and O(d) space.
    fn finds_cut<G: Game>(&self, node: &Node<G>, path: &mut Path) -> bool {
        if self.stage(path) == Stage::Done {
            return false;
        }
        for (index, child) in node.children().enumerate() {
            path.push(index);
            if self.finds_cut(&child, path) {
                return true;
            }
            path.pop();
        }
        pruned(node) > 0
    }

    /// The moment before this one, unless the search has just begun.
    pub fn previous<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        let finished = if self.is_done { searched(&node_at(tree, &self.path)) } else { 0 };
        let (parent, finished) = match finished {
            0 => self.path.split_last().map(|(&index, parent)| (parent, index))?,
            _ => (&self.path[..], finished),
        };
        Some(match finished.checked_sub(1) {
            Some(last) => Step { path: below(parent, last), is_done: true },
            None => Step { path: parent.to_vec(), is_done: false },
        })
    }

    /// How far the search has got with the node at `path`. Paths sort in the order of the search.
    pub fn stage(&self, path: &[usize]) -> Stage {
        match self.path.strip_prefix(path) {
            _ if self.is_done && path.starts_with(&self.path) => Stage::Done,
            Some([]) => Stage::Open(0),
            Some([child, deeper @ ..]) => {
                Stage::Open(child + usize::from(self.is_done && deeper.is_empty()))
            }
            None if path < &self.path[..] => Stage::Done,
            None => Stage::Waiting,
        }
    }
}

#[cfg(test)]
mod tests {
    use plyboard::{History, Kalah, Limit, TreeSearch};

    use super::*;

    #[test]
    fn steps_visit_every_searched_node_once_and_can_be_retraced() {
        let tree =
            TreeSearch::new(4).run(&History::new(Kalah::default()), &Limit::default()).unwrap();
        let first = Step::reaching(&tree, Path::new());
        let steps: Vec<_> = std::iter::successors(Some(first), |step| step.next(&tree)).collect();
        let searched = |step: &&Step| step.is_done && node_at(&tree, &step.path).value().is_some();
        assert_eq!(steps.iter().filter(searched).count() as u64, tree.nodes_searched());
        assert_eq!(steps[0].previous(&tree), None);
        for pair in steps.windows(2) {
            assert_eq!(pair[1].previous(&tree).as_ref(), Some(&pair[0]));
            assert_eq!(pair[1].stage(&pair[0].path) == Stage::Done, pair[0].is_done);
        }
        let is_cut = |step: &&Step| step.is_done && pruned(&node_at(&tree, &step.path)) > 0;
        for (at, step) in steps.iter().enumerate() {
            let expected = steps[at + 1..].iter().find(is_cut).or(steps.last());
            assert_eq!(Some(&step.next_cut(&tree)), expected);
        }
    }
}
