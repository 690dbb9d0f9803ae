//! The flags that set `expert` up where it plays other programs: in `match` and in `bot`.

use clap::Args;

use super::values::threads;
use crate::analysis::endings::Endings;

#[derive(Args)]
pub struct ExpertFlags {
    /// How many threads expert thinks on [default: 1]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Make expert search from its first move, without its opening book
    #[arg(long)]
    no_book: bool,
}

impl ExpertFlags {
    /// These `endings`, for the `expert` that the flags describe.
    pub fn applied_to(&self, endings: &Endings) -> Endings {
        endings.for_expert(self.threads.unwrap_or(1), self.no_book)
    }
}
