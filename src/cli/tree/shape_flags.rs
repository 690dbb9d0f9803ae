//! The flags that shape a random tree.

use clap::{Args, ValueEnum, value_parser};
use plyboard::Side;

use crate::app::Usage;
use crate::lesson::random::Form;

/// Who moves at the root.
#[derive(Clone, Copy, ValueEnum)]
enum Root {
    Max,
    Min,
}

#[derive(Args)]
pub struct ShapeFlags {
    /// The plies of a random tree [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    depth: Option<u8>,
    /// The children of each of its branches [default: 3 at the root, and 2 below]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..))]
    branching: Option<u8>,
    /// Who moves at the root [default: max]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    root: Option<Root>,
}

impl ShapeFlags {
    /// Who is to move at the root, if that is given.
    pub fn root(&self) -> Option<Side> {
        self.root.map(|root| Side::BOTH[root as usize])
    }

    /// The form that they ask for, if any is given. It may have this `most` leaves.
    pub fn form(&self, most: usize) -> Result<Option<Form>, Usage> {
        let usual = Form::default();
        let form = Form {
            depth: self.depth.unwrap_or(usual.depth),
            branching: self.branching,
            root: self.root().unwrap_or(usual.root),
        };
        let is_given = self.depth.is_some() || self.branching.is_some() || self.root.is_some();
        is_given.then(|| form.within(most).map_err(|why| Usage(why.to_string()))).transpose()
    }
}
