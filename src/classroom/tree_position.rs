//! A typed tree of numbers as one more game, so that the usual search and explorer work on it.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use plyboard::{Evaluate, Game, History, Limit, Outcome, Score, Side, Ties, Tree, TreeSearch};

use super::labels::Labelled;
use super::number_tree::NumberTree;

/// One node of a typed tree.
#[derive(Clone, Debug, PartialEq, Eq)]
struct TypedNode {
    /// The name that it was given. Without one, branches are A, B, C in reading order, and the
    /// leaves of B are b1, b2 and so on.
    name: String,
    is_name_given: bool,
    ply: u8,
    mover: Side,
    score: i32,
    /// The indices of its children in the list of all nodes.
    children: Range<usize>,
}

/// A position in the game that a typed tree makes: one of its nodes. A move is the index of the
/// node that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreePosition {
    /// All the nodes, ply by ply from the root. A position has to be `Copy`, so it cannot own them,
    /// and they are never freed.
    nodes: &'static [TypedNode],
    /// Which of the nodes this position is.
    index: usize,
    ties: Ties,
}

/// A part of a tree of numbers that waits to become a node.
struct Waiting<'a> {
    tree: &'a NumberTree,
    ply: u8,
    /// The side to move there, unless the tree states another.
    usual_mover: Side,
    /// Its name, should it be a leaf that was not given one.
    leaf_name: String,
}

/// The nodes of `root` in breadth-first order, so that the children of each are neighbours.
fn list_nodes(root: &NumberTree) -> Vec<TypedNode> {
    let first = Waiting { tree: root, ply: 0, usual_mover: Side::First, leaf_name: String::new() };
    let mut queue = VecDeque::from([first]);
    let mut nodes = Vec::new();
    let mut branch_count = 0;
    while let Some(Waiting { tree, ply, usual_mover, leaf_name }) = queue.pop_front() {
        let mover = tree.mover.unwrap_or(usual_mover);
        let is_name_given = !tree.name.is_empty();
        let name = if is_name_given {
            tree.name.clone()
        } else if tree.is_leaf() {
            leaf_name
        } else {
            branch_letters(branch_count)
        };
        if !tree.is_leaf() {
            branch_count += 1;
        }

        // The children will be listed after this node, and after all that are waiting now.
        let first_child = nodes.len() + 1 + queue.len();
        let children = first_child..first_child + tree.children.len();
        let stem = if is_name_given { format!("{name}.") } else { name.to_lowercase() };
        for (index, child) in tree.children.iter().enumerate() {
            let leaf_name = format!("{stem}{}", index + 1);
            queue.push_back(Waiting {
                tree: child,
                ply: ply + 1,
                usual_mover: mover.other(),
                leaf_name,
            });
        }
        nodes.push(TypedNode { name, is_name_given, ply, mover, score: tree.score, children });
    }
    nodes
}

/// The name of branch number `index`, counted from 0: A to Z, then AA, AB and so on.
fn branch_letters(index: usize) -> String {
    let mut letters = if index < 26 { String::new() } else { branch_letters(index / 26 - 1) };
    letters.push(char::from(b'A' + (index % 26) as u8));
    letters
}

impl TreePosition {
    /// The position at the root of `tree`.
    pub fn new(tree: &NumberTree) -> TreePosition {
        TreePosition { nodes: list_nodes(tree).leak(), index: 0, ties: Ties::Cut }
    }

    /// This position, to be searched with this rule for `ties`.
    pub fn with_ties(self, ties: Ties) -> TreePosition {
        TreePosition { ties, ..self }
    }

    /// The node that this position is.
    fn node(self) -> &'static TypedNode {
        &self.nodes[self.index]
    }

    /// The root of a copy of the tree in which this leaf has another `score`.
    pub fn rescored(self, score: i32) -> TreePosition {
        let mut nodes = self.nodes.to_vec();
        nodes[self.index].score = score;
        TreePosition { nodes: nodes.leak(), index: 0, ..self }
    }

    /// The settings for a search of the tree from left to right, down to its deepest leaf.
    pub fn settings(self, pruning: bool) -> TreeSearch {
        let depth = self.nodes.last().map_or(1, |deepest| deepest.ply);
        TreeSearch::new(depth).with_ordering(false).with_pruning(pruning).with_ties(self.ties)
    }

    /// Searches from this position, with or without `pruning`, and returns the search's tree.
    ///
    /// It goes from left to right, as a student would by hand: O(n) time and space for n nodes.
    pub fn searched(self, pruning: bool) -> Tree<TreePosition> {
        let tree = self.settings(pruning).run(&History::new(self), &Limit::default());
        tree.expect("the default limit never stops a search")
    }

    /// The tree as text that could be typed to get it again. It has only the names that were given.
    pub fn text(self) -> String {
        let given_name = |_: &TreePosition, index: usize| {
            let node = &self.nodes[index];
            if node.is_name_given { node.name.clone() } else { String::new() }
        };
        let brackets = self.searched(false).to_text(given_name);
        let root = &self.nodes[0];
        if root.is_name_given { format!("\"{}\":{brackets}", root.name) } else { brackets }
    }
}

impl fmt::Display for TreePosition {
    /// Writes the name of this position's node.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.node().name)
    }
}

impl Game for TreePosition {
    type Move = usize;

    /// The side to move at this node.
    fn turn(&self) -> Side {
        self.node().mover
    }

    /// Adds a move for each child of this node, from left to right.
    fn add_moves(&self, moves: &mut Vec<usize>) {
        moves.extend(self.node().children.clone());
    }

    /// The position at the child whose index is `mv`.
    fn play(&self, mv: usize) -> Self {
        TreePosition { index: mv, ..*self }
    }

    /// The game ends at a leaf. A leaf has a score but no winner, so it counts as a draw.
    fn outcome(&self) -> Option<Outcome> {
        if self.node().children.is_empty() { Some(Outcome::Draw) } else { None }
    }
}

impl Evaluate for TreePosition {
    /// The score of a leaf is the number that was typed for it.
    fn evaluate(&self) -> Score {
        Score::new(self.node().score)
    }

    /// A leaf scores its own number, and not the 0 of a drawn game.
    fn final_score(&self, _: Outcome, _: usize) -> Score {
        self.evaluate()
    }
}

impl Labelled for TreePosition {
    const IS_BARE: bool = true;

    /// The rule for ties that this tree was given.
    fn ties(&self) -> Ties {
        self.ties
    }

    /// The name of the root: `A`, unless it was given another.
    fn root_name(&self) -> String {
        self.nodes[0].name.clone()
    }

    /// The name to draw beside this node. A leaf's is drawn only if it was given one.
    fn own_name(&self) -> Option<&str> {
        let node = self.node();
        let is_branch = !node.children.is_empty();
        if is_branch || node.is_name_given { Some(&node.name) } else { None }
    }

    /// The name of `side` in textbooks: `MAX` or `MIN`.
    fn side_text(&self, side: Side) -> &'static str {
        if side == Side::First { "MAX" } else { "MIN" }
    }

    /// A move is written as the name of the node that it leads to.
    fn move_text(&self, mv: usize) -> String {
        self.nodes[mv].name.clone()
    }

    /// A score is written as it was typed, without a plus sign.
    fn score_text(score: Score) -> String {
        score.points().to_string()
    }
}
