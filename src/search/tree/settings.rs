//! The settings of a tree search.

use crate::core::mix;
use crate::search::evaluate::Evaluate;
use crate::search::random::noise;
use crate::search::score::Score;
use crate::search::tuning::Tuning;

/// What alpha-beta does when α equals β. Both ways find the same value, and courses differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// It cuts when α ≥ β.
    #[default]
    Cut,
    /// It searches on, and cuts only when α > β.
    Search,
}

impl Ties {
    /// The sign that stands between α and β when the search cuts: `≥` or `>`.
    pub fn sign(self) -> &'static str {
        match self {
            Ties::Cut => "≥",
            Ties::Search => ">",
        }
    }
}

/// The settings of a fixed-depth search that builds a [`Tree`](crate::Tree).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSearch {
    depth: u8,
    pruning: bool,
    ties: Ties,
    ordering: bool,
    pub(super) seed: Option<u64>,
}

impl TreeSearch {
    /// The deepest search, in plies.
    pub const MAX_DEPTH: u8 = 64;

    /// A search of `depth` plies, brought into the range 1 to [`MAX_DEPTH`](Self::MAX_DEPTH),
    /// with pruning and move ordering and without noise.
    pub fn new(depth: u8) -> Self {
        TreeSearch { depth: 1, pruning: true, ties: Ties::Cut, ordering: true, seed: None }
            .with_depth(depth)
    }

    /// This search at another depth, brought into the range 1 to [`MAX_DEPTH`](Self::MAX_DEPTH).
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        TreeSearch { depth: depth.clamp(1, Self::MAX_DEPTH), ..self }
    }

    /// This search with alpha-beta pruning, or as plain minimax over the whole tree.
    #[must_use]
    pub fn with_pruning(self, pruning: bool) -> Self {
        TreeSearch { pruning, ..self }
    }

    /// This search cutting or searching on when α equals β.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        TreeSearch { ties, ..self }
    }

    /// This search trying promising moves first, or in the order of their notation.
    #[must_use]
    pub fn with_ordering(self, ordering: bool) -> Self {
        TreeSearch { ordering, ..self }
    }

    /// This search with a little seeded randomness, which varies its choice among close moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        TreeSearch { seed: Some(seed), ..self }
    }

    /// How many plies deep this search goes.
    pub fn depth(self) -> u8 {
        self.depth
    }

    /// Whether alpha-beta pruning is on.
    pub fn pruning(self) -> bool {
        self.pruning
    }

    /// What this search does when α equals β. It cuts, unless it was told otherwise.
    pub fn ties(self) -> Ties {
        self.ties
    }

    /// Whether move ordering is on.
    pub fn ordering(self) -> bool {
        self.ordering
    }

    /// The few random points that this search adds to the score of `position`, or 0 if it has no
    /// seed.
    pub(super) fn noise<G: Evaluate>(self, position: &G) -> Score {
        let Some(seed) = self.seed else {
            return Score(0);
        };
        let scrambled_seed = mix(seed, 0);
        Score(noise(scrambled_seed, position, G::tuning().most_noise()))
    }
}
