//! Alpha-beta with the mistakes that students make, to tell which of them a program has.

use plyboard::Side;
use serde::Deserialize;

use super::typed::Shape;

/// A usual mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// It never cuts where the flag is set: at MAX's nodes, and at MIN's.
    NoPruning([bool; 2]),
    /// It cuts on > where the flag is set: at MAX's nodes, and at MIN's.
    StrictCut([bool; 2]),
    /// Where the flag is set, α or β reaches a child but none of its children.
    WindowDropped([bool; 2]),
    Swapped,
    IgnoresRoot,
    NeverAlternates,
    FirstChildOnly,
    /// Where the flag is set, the best score of MAX or of MIN starts at 0.
    BestFromZero([bool; 2]),
    /// Where the flag is set, α or β starts at 0.
    WindowFromZero([bool; 2]),
    /// Where the flag is set, the best scores or α and β start at [`SMALL`] in place of infinity.
    SmallInfinity([bool; 2]),
    RightToLeft,
}

/// A number that is written for infinity, but that a leaf can exceed.
pub const SMALL: f64 = 999.0;

/// What a node returns. All are right, but a mistake shows differently in each.
#[derive(Clone, Copy)]
pub enum Style {
    /// Its best score ("fail-soft").
    Best,
    /// Its own edge of the window.
    Edge,
    /// That, but never beyond the other edge ("fail-hard").
    Clamped,
}

/// What is wrong with a search, and what would mend it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    pub name: &'static str,
    pub remedy: &'static str,
}

impl Mistake {
    /// Every mistake, the likelier first.
    pub fn all() -> Vec<Mistake> {
        let sided = [
            Mistake::NoPruning,
            Mistake::StrictCut,
            Mistake::WindowDropped,
            Mistake::BestFromZero,
            Mistake::WindowFromZero,
            Mistake::SmallInfinity,
        ];
        let sided = sided
            .into_iter()
            .flat_map(|mistake| [[true, true], [true, false], [false, true]].map(mistake));
        [
            Mistake::Swapped,
            Mistake::IgnoresRoot,
            Mistake::NeverAlternates,
            Mistake::FirstChildOnly,
            Mistake::RightToLeft,
        ]
        .into_iter()
        .chain(sided)
        .collect()
    }

    /// Its name, and what would mend it.
    pub fn finding(self) -> Finding {
        let [name, remedy] = match self {
            Mistake::NeverAlternates => [
                "the sides do not alternate",
                "The children of MAX are MIN's, and those of MIN are MAX's.",
            ],
            Mistake::FirstChildOnly => [
                "only the first child is searched",
                "Start with α = -∞ and β = +∞, return after the loop, and leave it early only once α ≥ β.",
            ],
            Mistake::NoPruning([true, false] | [false, true]) => {
                ["only one side ever cuts", "Both MAX and MIN stop once α ≥ β."]
            }
            Mistake::NoPruning(_) => [
                "no pruning",
                "Raise α at MAX and lower β at MIN after each child, give them to the next child, and stop once α ≥ β.",
            ],
            Mistake::StrictCut(_) => ["a cut on > and not ≥", "A tie is enough: stop once α ≥ β."],
            Mistake::WindowDropped(_) => [
                "a window that is not passed down",
                "Give each child both α and β as they stand. A bound from far above can cut, too.",
            ],
            Mistake::Swapped => {
                ["MAX and MIN swapped", "MAX takes the highest score, and MIN the lowest."]
            }
            Mistake::IgnoresRoot => {
                ["the root is always taken as MAX", "Read \"root\": it may be \"min\"."]
            }
            Mistake::BestFromZero(_) | Mistake::WindowFromZero(_) | Mistake::SmallInfinity(_) => [
                "a wrong start value",
                "α and MAX's best start at -∞, and β and MIN's best at +∞. A leaf may be any whole number.",
            ],
            Mistake::RightToLeft => {
                ["the children are taken from right to left", "Take them in the order given."]
            }
        };
        Finding { name, remedy }
    }
}

/// What a search says of a tree: the root's value, and the leaves that it looked at.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SearchAnswer {
    pub value: f64,
    pub leaves: Vec<f64>,
}

/// A search in some style, with some mistakes.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub style: Style,
    pub mistakes: &'a [Mistake],
}

impl Model<'_> {
    /// One with no mistake.
    pub const RIGHT: Model<'static> = Model { style: Style::Best, mistakes: &[] };

    /// What it says of `tree`.
    pub fn answer(self, tree: &Shape) -> SearchAnswer {
        let stated = tree
            .mover
            .filter(|_| !self.mistakes.contains(&Mistake::IgnoresRoot))
            .unwrap_or(Side::First);
        let mover = if self.mistakes.contains(&Mistake::Swapped) { stated.other() } else { stated };
        let is_small = self.has(Mistake::SmallInfinity, 1);
        let (window, mut leaves) = (
            Side::BOTH.map(|side| self.start(Mistake::WindowFromZero, side, is_small)),
            Vec::new(),
        );
        SearchAnswer { value: self.search(tree, mover, window, &mut leaves), leaves }
    }

    /// Whether it has this `kind` of mistake, with the flag at this `index` set.
    fn has(self, kind: fn([bool; 2]) -> Mistake, index: usize) -> bool {
        [[true, true], [index == 0, index == 1]]
            .iter()
            .any(|&flags| self.mistakes.contains(&kind(flags)))
    }

    /// Where a number of `side` starts: at 0 with this `kind` of mistake, or else at the worst for it.
    fn start(self, kind: fn([bool; 2]) -> Mistake, side: Side, is_small: bool) -> f64 {
        let infinity = if is_small { SMALL } else { f64::INFINITY };
        if self.has(kind, side as usize) { 0.0 } else { -f64::from(side.sign()) * infinity }
    }

    /// The value of `node` within the `window` of α and β. It adds the `leaves` that it looks at.
    ///
    /// It is `alpha_beta.rs` with a switch for each mistake: O(n) time and O(b d) space.
    fn search(self, node: &Shape, mover: Side, mut window: [f64; 2], leaves: &mut Vec<f64>) -> f64 {
        let mut children: Vec<_> = node.children.iter().collect();
        if children.is_empty() {
            leaves.push(node.score.into());
            return node.score.into();
        } else if self.mistakes.contains(&Mistake::RightToLeft) {
            children.reverse();
        }
        let (own, rival) = (mover as usize, mover.other() as usize);
        let [better, worse] = [own, rival].map(|side| [f64::max, f64::min][side]);
        let mut best =
            self.start(Mistake::BestFromZero, mover, self.has(Mistake::SmallInfinity, 0));
        let next =
            if self.mistakes.contains(&Mistake::NeverAlternates) { mover } else { mover.other() };
        for child in children {
            let mut passed = window;
            if self.has(Mistake::WindowDropped, rival) {
                passed[rival] = f64::from(mover.sign()) * f64::INFINITY;
            }
            best = better(best, self.search(child, next, passed, leaves));
            window[own] = better(window[own], best);
            let [alpha, beta] = window;
            let is_cut =
                if self.has(Mistake::StrictCut, own) { alpha > beta } else { alpha >= beta };
            if (is_cut && !self.has(Mistake::NoPruning, own))
                || self.mistakes.contains(&Mistake::FirstChildOnly)
            {
                break;
            }
        }
        match self.style {
            Style::Best => best,
            Style::Edge => window[own],
            Style::Clamped => worse(window[own], window[rival]),
        }
    }
}

/// Whether something in `tree` is cut by a bound from further up than its parent.
pub fn has_deep_cut(tree: &Shape) -> bool {
    Model::RIGHT.answer(tree)
        != Model { mistakes: &[Mistake::WindowDropped([true, true])], ..Model::RIGHT }.answer(tree)
}
