//! A tree of numbers as one more game, so that the usual search and explorer work on it.

use std::fmt;
use std::ops::Range;

use plyboard::{Evaluate, Game, History, Limit, Outcome, Score, Side, Tree, TreeSearch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};

use super::labels::Labelled;

/// A tree as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Leaf(i32),
    Branch(Vec<Shape>),
}

impl Shape {
    /// A tree of three plies and twelve different leaves, which fits a projector. Leaves are
    /// drawn again until alpha-beta skips at least four of its 22 nodes, so that it is worth working.
    pub fn random(seed: u64) -> Shape {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut scores: Vec<_> = (1..=20).collect();
        loop {
            scores.shuffle(&mut dice);
            let pairs =
                |row: Vec<Shape>| row.chunks(2).map(|pair| Shape::Branch(pair.into())).collect();
            let leaves = scores[..12].iter().copied().map(Shape::Leaf).collect();
            let shape = Shape::Branch(pairs(pairs(leaves)));
            if Typed::new(&shape).searched(true).nodes_searched() <= 18 {
                return shape;
            }
        }
    }
}

impl fmt::Display for Shape {
    /// Writes what `from_str` reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Leaf(score) => score.fmt(f),
            Shape::Branch(children) => {
                let children: Vec<_> = children.iter().map(Shape::to_string).collect();
                write!(f, "({})", children.join(" ").replace(") (", ")("))
            }
        }
    }
}

/// One node of a typed tree.
#[derive(Debug, PartialEq, Eq)]
struct TypedNode {
    /// A capital for a branch, in reading order. A leaf has its parent's letter and its number.
    name: String,
    ply: u8,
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
        let mut queue = vec![(shape, 0, String::new())];
        let (mut nodes, mut branches) = (Vec::new(), 0);
        while let Some((shape, ply, as_leaf)) = queue.get(nodes.len()).cloned() {
            let first = queue.len();
            let (name, score) = match shape {
                Shape::Leaf(score) => (as_leaf, *score),
                Shape::Branch(children) => {
                    let name = letters(branches);
                    branches += 1;
                    let as_leaf = |number| format!("{}{number}", name.to_lowercase());
                    let numbered = children.iter().zip(1..);
                    queue.extend(numbered.map(|(child, n)| (child, ply + 1, as_leaf(n))));
                    (name, 0)
                }
            };
            nodes.push(TypedNode { name, ply, score, children: first..queue.len() });
        }
        Typed { nodes: nodes.leak(), at: 0 }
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
}

impl fmt::Display for Typed {
    /// Writes the node's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.nodes[self.at].name)
    }
}

impl Game for Typed {
    type Move = usize;

    /// MAX moves at the root, and the sides alternate.
    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.nodes[self.at].ply % 2)]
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
    const ROOT: &str = "A";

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
