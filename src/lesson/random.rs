//! Random trees that are worth working by hand.

use anyhow::ensure;
use plyboard::{Node, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};

use super::labels::by_turn;
use super::mistakes::has_deep_cut;
use super::typed::{Shape, Typed};

/// The form of a random tree.
#[derive(Clone, Copy)]
pub struct Form {
    pub depth: u8,
    /// The children of every branch. With none given, the root has three and the others two.
    pub branching: Option<u8>,
    pub root: Side,
}

impl Default for Form {
    /// Three plies and twelve leaves, which fit a projector.
    fn default() -> Self {
        Form { depth: 3, branching: None, root: Side::First }
    }
}

impl Form {
    /// How many children the root has.
    fn root_branching(self) -> usize {
        self.branching.unwrap_or(3).into()
    }

    /// How many children each branch below the root has.
    fn lower_branching(self) -> usize {
        self.branching.unwrap_or(2).into()
    }

    /// How many leaves a tree of this form has.
    fn leaves(self) -> usize {
        let lower_plies = u32::from(self.depth) - 1;
        let under_each_child = self.lower_branching().saturating_pow(lower_plies);
        under_each_child.saturating_mul(self.root_branching())
    }

    /// This form, unless it has more than `most` leaves.
    pub fn within(self, most: usize) -> anyhow::Result<Form> {
        ensure!(
            self.leaves() <= most,
            "this shape has more than {most} leaves: lower --depth or --branching"
        );
        Ok(self)
    }

    /// Whether a tree of this form can have both something to cut and something to reorder. One ply
    /// has room for neither, and a root with two pairs of leaves not for both.
    pub fn has_room(self) -> bool {
        self.depth > 1 && self.leaves() > 4
    }

    /// The first tree of this form that `seed` draws and that is worth working. Its leaves all differ.
    ///
    /// Most trees will do, so drawing again is enough: O(n log b) time and O(n) space for each try,
    /// with n nodes of b children each.
    pub fn exercise(self, seed: u64) -> Shape {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let highest = self.leaves().max(20) as i32;
        let mut scores: Vec<i32> = (1..=highest).collect();
        loop {
            scores.shuffle(&mut rng);
            let shape = self.with_leaves(&scores[..self.leaves()]);
            if self.is_worth_working(&shape) {
                return shape;
            }
        }
    }

    /// The tree of this form whose leaves have these `scores`, from left to right.
    fn with_leaves(self, scores: &[i32]) -> Shape {
        let mut row: Vec<Shape> = scores.iter().copied().map(Shape::leaf).collect();
        for _ in 1..self.depth {
            let families = row.chunks(self.lower_branching());
            row = families.map(|family| Shape::branch(family.to_vec())).collect();
        }
        Shape { mover: Some(self.root), ..Shape::branch(row) }
    }

    /// Whether `shape` has all that this form has room for: something to cut, something to reorder,
    /// and from four plies on a deep cut-off.
    fn is_worth_working(self, shape: &Shape) -> bool {
        if self.depth == 1 {
            return true;
        }
        if !has_cut(shape) {
            return false;
        }
        if self.has_room() && !can_be_reordered(shape) {
            return false;
        }
        self.depth < 4 || has_deep_cut(shape)
    }
}

/// How many nodes of `shape` alpha-beta visits.
fn nodes_visited(shape: &Shape) -> u64 {
    Typed::new(shape).searched(true).nodes_searched()
}

/// Whether alpha-beta skips any node of `shape`.
fn has_cut(shape: &Shape) -> bool {
    let all_nodes = Typed::new(shape).searched(false).nodes_searched();
    nodes_visited(shape) < all_nodes
}

/// Whether alpha-beta would visit fewer nodes of `shape` in another order.
fn can_be_reordered(shape: &Shape) -> bool {
    nodes_visited(&best_order(shape)) < nodes_visited(shape)
}

/// `shape` with each mover's best child first, the order in which alpha-beta cuts most.
pub fn best_order(shape: &Shape) -> Shape {
    Shape { mover: shape.mover, ..sorted(&Typed::new(shape).searched(false).root()) }
}

/// The tree below `node`, with each branch's children in the order of their minimax values.
///
/// The standard sort at each branch: O(n log b) time and O(n) space for n nodes with b children each.
fn sorted(node: &Node<Typed>) -> Shape {
    let value = |node: &Node<Typed>| node.value().map_or(0, |(score, _)| score.points());
    let mut children: Vec<_> = node.children().collect();
    children.sort_by_key(|child| by_turn(node, -1, 1) * value(child));
    Shape { score: value(node), ..Shape::branch(children.iter().map(sorted)) }
}
