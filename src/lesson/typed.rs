//! A tree of numbers as one more game, so that the usual search and explorer work on it.

use std::fmt;
use std::ops::Range;

use plyboard::{Evaluate, Game, History, Limit, Outcome, Score, Side, Tree, TreeSearch};

use super::labels::Labelled;

/// A tree as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Empty if it has been given none.
    pub name: String,
    /// Who moves here, if that is stated. Otherwise MAX starts, and the sides alternate.
    pub mover: Option<Side>,
    /// Only a leaf's counts.
    pub score: i32,
    pub children: Vec<Shape>,
}

impl Shape {
    /// A leaf with no name.
    pub fn leaf(score: i32) -> Shape {
        Shape { score, ..Shape::default() }
    }

    /// A branch with no name.
    pub fn branch(children: impl IntoIterator<Item = Shape>) -> Shape {
        Shape { children: children.into_iter().collect(), ..Shape::default() }
    }

    /// The scores of its leaves, from left to right.
    pub fn leaves(&self) -> Vec<i32> {
        match &self.children[..] {
            [] => vec![self.score],
            children => children.iter().flat_map(Shape::leaves).collect(),
        }
    }
}

/// One node of a typed tree.
#[derive(Clone, Debug, PartialEq, Eq)]
struct TypedNode {
    /// Unless it was given one: a capital for a branch, in reading order, and for a leaf its
    /// parent's name and its number.
    name: String,
    is_name_given: bool,
    ply: u8,
    mover: Side,
    score: i32,
    children: Range<usize>,
}

/// A node of a typed tree, as a position. A move is the index of the node that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed {
    nodes: &'static [TypedNode],
    at: usize,
}

/// The name of branch number `index`: A to Z, then AA and so on.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    format!("{}{last}", (index / 26).checked_sub(1).map_or(String::new(), letters))
}

impl Typed {
    /// The root of `shape`. A position has to be `Copy`, so the nodes are never freed.
    ///
    /// Breadth-first order makes siblings neighbours, and gives the letters: O(n) time and space.
    pub fn new(shape: &Shape) -> Typed {
        let mut queue = vec![(shape, 0, Side::First, String::new())];
        let (mut nodes, mut branches) = (Vec::new(), 0);
        while let Some((shape, ply, in_turn, as_leaf)) = queue.get(nodes.len()).cloned() {
            let (first, mover, is_name_given) =
                (queue.len(), shape.mover.unwrap_or(in_turn), !shape.name.is_empty());
            let name = match (is_name_given, shape.children.len()) {
                (true, _) => shape.name.clone(),
                (false, 0) => as_leaf,
                (false, _) => letters(branches),
            };
            branches += usize::from(!shape.children.is_empty());
            let stem = if is_name_given { format!("{name}.") } else { name.to_lowercase() };
            let numbered = shape.children.iter().zip(1..);
            queue.extend(
                numbered.map(|(child, n)| (child, ply + 1, mover.other(), format!("{stem}{n}"))),
            );
            nodes.push(TypedNode {
                name,
                is_name_given,
                ply,
                mover,
                score: shape.score,
                children: first..queue.len(),
            });
        }
        Typed { nodes: nodes.leak(), at: 0 }
    }

    /// The root of a tree like this leaf's, in which it has this `score`.
    pub fn rescored(self, score: i32) -> Typed {
        let nodes = self.nodes.to_vec().leak();
        nodes[self.at].score = score;
        Typed { nodes, at: 0 }
    }

    /// The search of the whole tree from left to right.
    pub fn settings(self, pruning: bool) -> TreeSearch {
        let height = self.nodes.last().map_or(1, |deepest| deepest.ply);
        TreeSearch::new(height).with_ordering(false).with_pruning(pruning)
    }

    /// The tree that this search leaves.
    pub fn searched(self, pruning: bool) -> Tree<Typed> {
        let tree = self.settings(pruning).run(&History::new(self), &Limit::default());
        tree.expect("the default limit never stops a search")
    }

    /// The tree as it could be typed.
    pub fn text(self) -> String {
        let given = |at: usize| {
            Some(&self.nodes[at]).filter(|node| node.is_name_given).map(|node| node.name.clone())
        };
        let root = given(0).map_or(String::new(), |name| format!("\"{name}\":"));
        root + &self.searched(false).to_text(|_, at| given(at).unwrap_or_default())
    }
}

impl fmt::Display for Typed {
    /// Writes the node's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.nodes[self.at].name)
    }
}

impl Game for Typed {
    type Move = usize;

    /// The node's mover.
    fn turn(&self) -> Side {
        self.nodes[self.at].mover
    }

    /// The children, from left to right.
    fn add_moves(&self, moves: &mut Vec<usize>) {
        moves.extend(self.nodes[self.at].children.clone());
    }

    /// Goes to that child.
    fn play(&self, at: usize) -> Self {
        Typed { at, ..*self }
    }

    /// A leaf ends the game, with a score and no winner.
    fn outcome(&self) -> Option<Outcome> {
        self.nodes[self.at].children.is_empty().then_some(Outcome::Draw)
    }
}

impl Evaluate for Typed {
    /// A leaf's number.
    fn evaluate(&self) -> Score {
        Score::new(self.nodes[self.at].score)
    }

    /// A leaf's number, although the game is over there.
    fn final_score(&self, _: Outcome, _: usize) -> Score {
        self.evaluate()
    }
}

impl Labelled for Typed {
    const IS_BARE: bool = true;

    /// Its letter, or the name that it was given.
    fn root_name(&self) -> String {
        self.nodes[0].name.clone()
    }

    /// A branch has one, and a leaf if it was given one.
    fn own_name(&self) -> Option<&str> {
        let node = &self.nodes[self.at];
        (node.is_name_given || !node.children.is_empty()).then_some(&node.name)
    }

    /// As in textbooks.
    fn side_text(&self, side: Side) -> &'static str {
        if side == Side::First { "MAX" } else { "MIN" }
    }

    /// The name of the node that it leads to.
    fn move_text(&self, mv: usize) -> String {
        self.nodes[mv].name.clone()
    }

    /// As it was typed, without a plus sign.
    fn score_text(score: Score) -> String {
        score.points().to_string()
    }
}
