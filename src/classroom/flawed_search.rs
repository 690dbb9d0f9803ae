//! Alpha-beta that makes a student's mistakes on purpose.
//!
//! A program that gives the same answers as a search with some mistakes has most likely made those
//! mistakes. For alpha-beta without them, read `search/tree/alpha_beta.rs`.

use plyboard::{Side, Ties};
use serde::Deserialize;

use super::mistakes::{Mistake, Sides};
use super::number_tree::NumberTree;

/// A number that a student might write for infinity, though a leaf can be larger.
pub const SMALL_INFINITY: f64 = 999.0;

/// What a search says of a tree. Its numbers are floats, since a wrong search may return infinity.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SearchAnswer {
    /// The value of the root.
    pub value: f64,
    /// The scores of the leaves that the search looked at, in order.
    pub leaves: Vec<f64>,
}

/// What a search returns from a node. All these ways are right, but a mistake shows differently in each.
#[derive(Clone, Copy)]
pub enum Returns {
    /// The best score that it has seen. This is called fail-soft.
    BestScore,
    /// The mover's own bound: α at MAX, and β at MIN.
    OwnBound,
    /// The mover's own bound, but never beyond the other side's. This is called fail-hard.
    ClampedBound,
    /// The best score that it has seen, but never beyond the other side's bound.
    ClampedScore,
}

impl Returns {
    /// Every way to return from a node.
    pub const ALL: [Returns; 4] =
        [Returns::BestScore, Returns::OwnBound, Returns::ClampedBound, Returns::ClampedScore];
}

/// The bounds of a search: MAX is already sure of `alpha`, and MIN of `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

/// An alpha-beta search that makes some mistakes.
#[derive(Clone, Copy)]
pub struct FlawedSearch<'a> {
    pub returns: Returns,
    /// The rule for ties that the search is meant to follow.
    pub ties: Ties,
    pub mistakes: &'a [Mistake],
}

impl FlawedSearch<'_> {
    /// The answer that this search gives for `tree`.
    pub fn answer(self, tree: &NumberTree) -> SearchAnswer {
        let mut window =
            Window { alpha: self.first_bound(Side::First), beta: self.first_bound(Side::Second) };
        let mut leaves = Vec::new();
        let mover = self.root_mover(tree);
        let mut value = self.alpha_beta(tree, mover, &mut window, &mut leaves);
        if mover == Side::Second && self.makes(Mistake::RootSign) {
            value = -value;
        }
        SearchAnswer { value, leaves }
    }

    /// The value of `node`, where `mover` is to move. Each leaf that it looks at is added to `leaves`.
    ///
    /// It is alpha-beta, as that is what a student writes, but it asks at each step whether to go
    /// wrong. It takes O(n) time for n nodes, and O(b d) space for b children a node and depth d.
    fn alpha_beta(
        self,
        node: &NumberTree,
        mover: Side,
        window: &mut Window,
        leaves: &mut Vec<f64>,
    ) -> f64 {
        if node.is_leaf() {
            let score = f64::from(node.score);
            leaves.push(score);
            let has_wrong_sign = mover == Side::Second && self.makes(Mistake::LeafSign);
            return if has_wrong_sign { -score } else { score };
        }
        let mut best = self.first_best(mover);
        for child in self.children_in_order(node) {
            let mut child_window = self.window_for_child(*window, mover);
            let score = self.alpha_beta(child, self.next_mover(mover), &mut child_window, leaves);
            if self.makes(Mistake::SharedBounds) {
                *window = child_window;
            }
            best = self.next_best(best, score, mover);
            let bound = if mover == Side::First { &mut window.alpha } else { &mut window.beta };
            *bound = self.next_bound(*bound, best, score, mover);
            if self.cuts(*window, mover) {
                break;
            }
        }
        self.returned_value(best, *window, mover)
    }

    /// What this search makes of the `best` score of `mover`, once a child has returned this `score`.
    fn next_best(self, best: f64, score: f64, mover: Side) -> f64 {
        if best == 0.0 && self.makes_for(Mistake::ZeroIsNothing, mover) {
            score
        } else {
            better(best, score, mover)
        }
    }

    /// What this search makes of the `bound` of `mover`, who has this `best` score after a child's `score`.
    fn next_bound(self, bound: f64, best: f64, score: f64, mover: Side) -> f64 {
        if self.makes_for(Mistake::BoundSetToBest, mover) {
            best
        } else if self.makes_for(Mistake::BoundSetToScore, mover) {
            score
        } else {
            better(bound, best, mover)
        }
    }

    /// Whether this search makes `mistake`.
    fn makes(self, mistake: Mistake) -> bool {
        self.mistakes.contains(&mistake)
    }

    /// Whether this search makes a `kind` of mistake, such as `Mistake::NoPruning`, for `side`.
    fn makes_for(self, kind: fn(Sides) -> Mistake, side: Side) -> bool {
        self.makes(kind(Sides::Both)) || self.makes(kind(Sides::Only(side)))
    }

    /// The side that this search takes to be moving at the root of `tree`.
    fn root_mover(self, tree: &NumberTree) -> Side {
        let mut mover = tree.mover.unwrap_or(Side::First);
        if self.makes(Mistake::RootAlwaysMax) {
            mover = Side::First;
        }
        if self.makes(Mistake::SidesSwapped) {
            mover = mover.other();
        }
        mover
    }

    /// The side that this search takes to be moving after `mover`.
    fn next_mover(self, mover: Side) -> Side {
        if self.makes(Mistake::SidesNeverAlternate) { mover } else { mover.other() }
    }

    /// Where this search starts the bound of `side` at the root: α for MAX, and β for MIN.
    fn first_bound(self, side: Side) -> f64 {
        if self.makes_for(Mistake::BoundStartsAtZero, side) {
            return 0.0;
        }
        let is_small = self.makes(Mistake::SmallInfinityEverywhere)
            || self.makes(Mistake::SmallInfinityForBounds);
        worst_score(side, is_small)
    }

    /// Where this search starts the best score of `mover` at a node.
    fn first_best(self, mover: Side) -> f64 {
        if self.makes_for(Mistake::BestStartsAtZero, mover) {
            return 0.0;
        }
        let is_small = self.makes(Mistake::SmallInfinityEverywhere)
            || self.makes(Mistake::SmallInfinityForBest);
        worst_score(mover, is_small)
    }

    /// The children of `node`, in the order that this search takes them.
    fn children_in_order(self, node: &NumberTree) -> Vec<&NumberTree> {
        let mut children: Vec<&NumberTree> = node.children.iter().collect();
        if self.makes(Mistake::RightToLeft) {
            children.reverse();
        }
        children
    }

    /// The window that this search passes to a child of a node where `mover` has this `window`.
    fn window_for_child(self, window: Window, mover: Side) -> Window {
        if self.makes(Mistake::SwappedBounds) {
            return Window { alpha: window.beta, beta: window.alpha };
        }
        // The bound that can be forgotten is the other side's, which came from further up.
        if !self.makes_for(Mistake::BoundNotPassedDown, mover.other()) {
            return window;
        }
        match mover {
            Side::First => Window { alpha: window.alpha, beta: f64::INFINITY },
            Side::Second => Window { alpha: f64::NEG_INFINITY, beta: window.beta },
        }
    }

    /// Whether this search skips the remaining children of a node where `mover` has this `window`.
    fn cuts(self, window: Window, mover: Side) -> bool {
        if self.makes(Mistake::FirstChildOnly) {
            true
        } else if self.makes_for(Mistake::NoPruning, mover) {
            false
        } else if window.alpha == window.beta {
            (self.ties == Ties::Cut) != self.makes_for(Mistake::WrongOnTie, mover)
        } else {
            window.alpha > window.beta
        }
    }

    /// What this search returns from a node where `mover` has ended with this `best` score and `window`.
    fn returned_value(self, best: f64, window: Window, mover: Side) -> f64 {
        let maximising = mover == Side::First;
        match self.returns {
            Returns::BestScore => best,
            Returns::OwnBound if maximising => window.alpha,
            Returns::OwnBound => window.beta,
            Returns::ClampedBound if maximising => window.alpha.min(window.beta),
            Returns::ClampedBound => window.beta.max(window.alpha),
            Returns::ClampedScore if maximising => best.min(window.beta),
            Returns::ClampedScore => best.max(window.alpha),
        }
    }
}

/// The one of two scores that `side` prefers.
fn better(a: f64, b: f64, side: Side) -> f64 {
    if side == Side::First { a.max(b) } else { a.min(b) }
}

/// The worst score there is for `side`: -∞ for MAX and +∞ for MIN. If the search's infinity
/// `is_small`, it is only [`SMALL_INFINITY`].
fn worst_score(side: Side, is_small: bool) -> f64 {
    let infinity = if is_small { SMALL_INFINITY } else { f64::INFINITY };
    if side == Side::First { -infinity } else { infinity }
}

/// The answer for `tree` of an alpha-beta search with this rule for `ties` that makes no mistake.
pub fn right_answer(tree: &NumberTree, ties: Ties) -> SearchAnswer {
    FlawedSearch { returns: Returns::BestScore, ties, mistakes: &[] }.answer(tree)
}

/// Whether `tree` has a deep cut-off: a cut that needs a bound from further up than the node's
/// parent. A search that does not pass its bounds down misses just those cuts.
pub fn has_deep_cut(tree: &NumberTree) -> bool {
    let mistakes = &[Mistake::BoundNotPassedDown(Sides::Both)];
    let forgetful = FlawedSearch { returns: Returns::BestScore, ties: Ties::Cut, mistakes };
    forgetful.answer(tree) != right_answer(tree, Ties::Cut)
}
