//! The three searches whose node counts show why pruning and move ordering matter.

use plyboard::{Evaluate, History, Limit, TreeSearch, Weights};

/// One way to search a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Visits every node.
    Minimax,
    /// Prunes, and takes the moves in the order of their notation.
    AlphaBeta,
    /// Prunes, and takes the most promising moves first.
    Ordered,
}

impl Variant {
    /// The variants, from the one that usually visits the most nodes to the one that visits the fewest.
    pub const ALL: [Variant; 3] = [Variant::Minimax, Variant::AlphaBeta, Variant::Ordered];
    /// The most nodes that are visited just to count them.
    pub const MOST_COUNTED: u64 = 3_000_000;

    /// The variant that visits the same nodes as `search`. Without pruning, order changes nothing.
    pub fn of(search: TreeSearch) -> Variant {
        if !search.pruning() {
            Variant::Minimax
        } else if search.ordering() {
            Variant::Ordered
        } else {
            Variant::AlphaBeta
        }
    }

    /// How many nodes `search` visits in `game` when it is run as this variant, unless they are too
    /// many to count.
    ///
    /// Only running the search can tell. With b moves a position and depth d, that takes O(b^d) time
    /// and space at worst.
    pub fn count<G: Evaluate>(
        self,
        search: TreeSearch,
        weights: &Weights<G>,
        game: &History<G>,
        limit: &Limit,
    ) -> Option<u64> {
        let pruning = self != Variant::Minimax;
        let ordering = self == Variant::Ordered;
        let search = search.with_pruning(pruning).with_ordering(ordering);
        let limit = limit.clone().with_nodes(Variant::MOST_COUNTED);
        let tree = search.run_with(weights, game, &limit)?;
        Some(tree.nodes_searched())
    }

    /// The name of this variant, as it reads in a list of all three.
    pub fn name(self) -> &'static str {
        match self {
            Variant::Minimax => "minimax",
            Variant::AlphaBeta => "alpha-beta",
            Variant::Ordered => "with ordering",
        }
    }
}
