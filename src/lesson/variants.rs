//! The three searches whose node counts show why pruning and ordering matter.

use plyboard::{Evaluate, History, Limit, TreeSearch, Weights};

/// One way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Minimax,
    AlphaBeta,
    Ordered,
}

impl Variant {
    /// From the most nodes to the fewest, as a rule.
    pub const ALL: [Variant; 3] = [Variant::Minimax, Variant::AlphaBeta, Variant::Ordered];
    /// The most nodes that are visited just to count them.
    pub const MOST_COUNTED: u64 = 3_000_000;

    /// The variant that visits the same nodes as `search`. Without pruning, order changes nothing.
    pub fn of(search: TreeSearch) -> Variant {
        match (search.pruning(), search.ordering()) {
            (false, _) => Variant::Minimax,
            (true, false) => Variant::AlphaBeta,
            (true, true) => Variant::Ordered,
        }
    }

    /// The nodes that `search` visits when done this way, unless they are too many to count. It
    /// runs the search: O(b^d) time and space at worst.
    pub fn count<G: Evaluate>(
        self,
        search: TreeSearch,
        weights: &Weights<G>,
        game: &History<G>,
        limit: &Limit,
    ) -> Option<u64> {
        let search =
            search.with_pruning(self != Variant::Minimax).with_ordering(self == Variant::Ordered);
        let tree =
            search.run_with(weights, game, &limit.clone().with_nodes(Variant::MOST_COUNTED))?;
        Some(tree.nodes_searched())
    }

    /// Its name, to stand after those before it.
    pub fn name(self) -> &'static str {
        match self {
            Variant::Minimax => "minimax",
            Variant::AlphaBeta => "alpha-beta",
            Variant::Ordered => "with ordering",
        }
    }
}
