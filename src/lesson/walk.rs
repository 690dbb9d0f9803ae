//! Finding one's way in a tree: paths, the rows on show, and the steps of its search.

use plyboard::{Game, Node, Score, Side, Tree};

/// The way from the root to a node: which child to take at each ply.
pub type Path = Vec<usize>;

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

/// How many children of the node at `path` the search enters.
fn child_count<G: Game>(tree: &Tree<G>, path: &[usize]) -> usize {
    searched(&node_at(tree, path))
}

/// The path of the line that both sides would play.
pub fn best_line<G: Game>(tree: &Tree<G>) -> Path {
    path_of(tree, &best_moves(tree))
}

/// `path` and every path that leads to it.
pub fn prefixes(path: &[usize]) -> impl Iterator<Item = Path> {
    (0..=path.len()).map(|length| path[..length].to_vec())
}

/// A node that is on show.
pub struct Row<'a, G: Game> {
    pub path: Path,
    pub node: Node<'a, G>,
    /// For each ply of the path, whether a later sibling follows.
    pub has_more: Vec<bool>,
    /// Who made the move that leads here.
    pub played_by: Option<Side>,
    /// Whether it is as deep as the search went.
    pub is_deepest: bool,
}

/// The root, and the children of every open node that is on show.
///
/// A depth-first walk that enters only open nodes, so its cost does not depend on the size
/// of the tree: O(r d) time and space for r rows at depth d.
pub fn rows<'a, G: Game>(tree: &'a Tree<G>, is_open: impl Fn(&Path) -> bool) -> Vec<Row<'a, G>> {
    let mut rows = Vec::new();
    let mut stack = vec![Row {
        path: Path::new(),
        node: tree.root(),
        has_more: Vec::new(),
        played_by: None,
        is_deepest: false,
    }];
    while let Some(row) = stack.pop() {
        let children: Vec<_> = row.node.children().take_while(|_| is_open(&row.path)).collect();
        stack.extend(children.iter().enumerate().rev().map(|(index, &node)| Row {
            path: [&row.path[..], &[index]].concat(),
            node,
            played_by: Some(row.node.position().turn()),
            is_deepest: row.path.len() + 1 == usize::from(tree.settings().depth()),
            has_more: [&row.has_more[..], &[index + 1 < children.len()]].concat(),
        }));
        rows.push(row);
    }
    rows
}

/// A moment of the search: it has just entered the node at `path`, or just finished it.
/// Pruned moves have no moment of their own: they are cut as their parent finishes.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        if node_at(tree, &path).value().is_none() {
            path.pop();
            return Step { path, is_done: true };
        }
        Step { is_done: child_count(tree, &path) == 0, path }
    }

    /// The moment after this one, unless the search is over.
    pub fn next<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        if !self.is_done {
            return Some(Step::reaching(tree, [&self.path[..], &[0]].concat()));
        }
        let (&index, parent) = self.path.split_last()?;
        Some(if index + 1 < child_count(tree, parent) {
            Step::reaching(tree, [parent, &[index + 1]].concat())
        } else {
            Step { path: parent.to_vec(), is_done: true }
        })
    }

    /// The next moment at which moves are cut. Steps are tried in turn, as the search took them:
    /// O(s d m) time for s steps, and O(d) space.
    pub fn next_cut<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        let mut later = std::iter::successors(self.next(tree), |step| step.next(tree));
        later.find(|step| step.is_done && pruned(&node_at(tree, &step.path)) > 0)
    }

    /// The moment before this one, unless the search has just begun.
    pub fn previous<G: Game>(&self, tree: &Tree<G>) -> Option<Step> {
        if let Some(last) = child_count(tree, &self.path).checked_sub(1).filter(|_| self.is_done) {
            return Some(Step { path: [&self.path[..], &[last]].concat(), is_done: true });
        }
        let (&index, parent) = self.path.split_last()?;
        Some(match index.checked_sub(1) {
            Some(earlier) => Step { path: [parent, &[earlier]].concat(), is_done: true },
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
        let steps: Vec<_> =
            std::iter::successors(Some(Step::reaching(&tree, Path::new())), |step| {
                step.next(&tree)
            })
            .collect();
        let searched = |step: &&Step| {
            step.is_done && trail(&tree, &step.path).last().unwrap().value().is_some()
        };
        assert_eq!(steps.iter().filter(searched).count() as u64, tree.nodes_searched());
        assert_eq!(steps[0].previous(&tree), None);
        for pair in steps.windows(2) {
            assert_eq!(pair[1].previous(&tree).as_ref(), Some(&pair[0]));
            assert_eq!(pair[1].stage(&pair[0].path) == Stage::Done, pair[0].is_done);
        }
    }
}
