//! The flags that give a random tree its shape.

use clap::{Args, ValueEnum, value_parser};
use plyboard::Side;

use crate::app::Usage;
use crate::classroom::random::TreeShape;

/// Who moves at the root.
#[derive(Clone, Copy, ValueEnum)]
enum Root {
    Max,
    Min,
}

#[derive(Args)]
pub struct ShapeFlags {
    /// How many plies deep a random tree is [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    depth: Option<u8>,
    /// How many children each branch of a random tree has [default: 3 at the root, and 2 below]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..))]
    branching: Option<u8>,
    /// Who moves at the root [default: max]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    root: Option<Root>,
}

impl ShapeFlags {
    /// The side to move at the root, if `--root` is given.
    pub fn root(&self) -> Option<Side> {
        match self.root? {
            Root::Max => Some(Side::First),
            Root::Min => Some(Side::Second),
        }
    }

    /// The shape that these flags ask for. It is refused if it has more than `most_leaves` leaves.
    pub fn tree_shape(&self, most_leaves: usize) -> Result<TreeShape, Usage> {
        let usual = TreeShape::default();
        let shape = TreeShape {
            depth: self.depth.unwrap_or(usual.depth),
            branching: self.branching,
            root: self.root().unwrap_or(usual.root),
        };
        if shape.leaf_count() > most_leaves {
            return Err(Usage(format!(
                "the tree would have more than {most_leaves} leaves: lower --depth or --branching"
            )));
        }
        Ok(shape)
    }
}
