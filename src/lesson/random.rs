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
    /// How many leaves it has.
    fn leaves(self) -> usize {
        let [top, below] = self.branching.map_or([3, 2], |count| [count.into(); 2]);
        usize::saturating_pow(below, u32::from(self.depth) - 1).saturating_mul(top)
    }

    /// This form, unless it has more than `most` leaves.
    pub fn within(self, most: usize) -> anyhow::Result<Form> {
        ensure!(
            self.leaves() <= most,
            "this shape has more than {most} leaves: lower --depth or --branching"
        );
        Ok(self)
    }

    /// The first tree of this form that `seed` draws and that `is_wanted`. Its leaves all differ.
    ///
    /// Most trees will do, so drawing again is enough: O(n) time and space for each try.
    fn draw(self, seed: u64, is_wanted: impl Fn(&Shape) -> bool) -> Shape {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut scores: Vec<_> = (1..=self.leaves().max(20) as i32).collect();
        loop {
            scores.shuffle(&mut dice);
            let mut row: Vec<_> =
                scores[..self.leaves()].iter().copied().map(Shape::leaf).collect();
            for _ in 1..self.depth {
                let families = row.chunks(self.branching.unwrap_or(2).into());
                row = families.map(|family| Shape::branch(family.to_vec())).collect();
            }
            let shape = Shape { mover: Some(self.root), ..Shape::branch(row) };
            if is_wanted(&shape) {
                return shape;
            }
        }
    }

    /// A tree with something to cut and something to reorder, and from four plies on with a deep
    /// cut-off. One ply has room for neither, and a root with two pairs of leaves not for both.
    pub fn exercise(self, seed: u64) -> Shape {
        self.draw(seed, |shape| {
            let root = Typed::new(shape);
            let has_cut =
                root.searched(true).nodes_searched() < root.searched(false).nodes_searched();
            self.depth == 1
                || (has_cut
                    && (!self.has_room() || can_be_reordered(shape))
                    && (self.depth < 4 || has_deep_cut(shape)))
        })
    }

    /// Whether a tree of this form can have both something to cut and something to reorder.
    pub fn has_room(self) -> bool {
        self.depth > 1 && self.leaves() > 4
    }
}

/// The tree of `seed` when no form is asked for. Alpha-beta skips at least four of its 22 nodes.
pub fn usual(seed: u64) -> Shape {
    Form::default().draw(seed, |shape| Typed::new(shape).searched(true).nodes_searched() <= 18)
}

/// Whether alpha-beta would visit fewer nodes of `shape` in another order.
pub fn can_be_reordered(shape: &Shape) -> bool {
    let nodes = |shape: &Shape| Typed::new(shape).searched(true).nodes_searched();
    nodes(&best_order(shape)) < nodes(shape)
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
