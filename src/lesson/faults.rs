//! Alpha-beta with the mistakes that students make, to tell which of them a program has.

use plyboard::Side;
use serde::{Deserialize, Serialize};

use super::typed::Shape;

/// A usual mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoPruning,
    /// It cuts on > where the flag is set: at MAX's nodes, and at MIN's.
    StrictCut([bool; 2]),
    /// Where the flag is set, α or β reaches a child but none of its children.
    WindowDropped([bool; 2]),
    Swapped,
    IgnoresRoot,
    /// Where the flag is set, the best score of MAX or of MIN starts at 0.
    BestFromZero([bool; 2]),
    /// Where the flag is set, α or β starts at 0.
    WindowFromZero([bool; 2]),
    RightToLeft,
}

impl Fault {
    /// Every mistake, the likelier first.
    pub fn all() -> Vec<Fault> {
        let sided =
            [Fault::StrictCut, Fault::WindowDropped, Fault::BestFromZero, Fault::WindowFromZero];
        let sided = sided
            .into_iter()
            .flat_map(|fault| [[true, true], [true, false], [false, true]].map(fault));
        [Fault::NoPruning, Fault::Swapped, Fault::IgnoresRoot, Fault::RightToLeft]
            .into_iter()
            .chain(sided)
            .collect()
    }

    /// Its name, and what would mend it.
    pub fn told(self) -> [&'static str; 2] {
        match self {
            Fault::NoPruning => [
                "no pruning",
                "Raise α at MAX and lower β at MIN after each child, give them to the next child, and stop once α ≥ β.",
            ],
            Fault::StrictCut(_) => ["a cut on > and not ≥", "A tie is enough: stop once α ≥ β."],
            Fault::WindowDropped(_) => [
                "a window that is not passed down",
                "Give each child both α and β as they stand. A bound from far above can cut, too.",
            ],
            Fault::Swapped => {
                ["MAX and MIN swapped", "MAX takes the highest score, and MIN the lowest."]
            }
            Fault::IgnoresRoot => {
                ["the root is always taken as MAX", "Read \"root\": it may be \"min\"."]
            }
            Fault::BestFromZero(_) | Fault::WindowFromZero(_) => [
                "a wrong start value",
                "α and MAX's best start at -∞, and β and MIN's best at +∞. A leaf may be any whole number.",
            ],
            Fault::RightToLeft => {
                ["the children are taken from right to left", "Take them in the order given."]
            }
        }
    }
}

/// What a search says of a tree: the root's value, and the leaves that it looked at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub value: f64,
    pub leaves: Vec<f64>,
}

impl Answer {
    /// That of a search of `tree` that has these `faults`.
    pub fn of(tree: &Shape, faults: &[Fault]) -> Answer {
        let stated =
            tree.mover.filter(|_| !faults.contains(&Fault::IgnoresRoot)).unwrap_or(Side::First);
        let mover = if faults.contains(&Fault::Swapped) { stated.other() } else { stated };
        let (window, mut leaves) =
            (Side::BOTH.map(|side| start(faults, Fault::WindowFromZero, side)), Vec::new());
        Answer { value: search(tree, mover, window, faults, &mut leaves), leaves }
    }
}

/// Whether `faults` has this `kind` for `side`.
fn has(faults: &[Fault], kind: fn([bool; 2]) -> Fault, side: Side) -> bool {
    [[true, true], Side::BOTH.map(|it| it == side)]
        .iter()
        .any(|&flags| faults.contains(&kind(flags)))
}

/// Where a number of `side` starts: at the worst for it, or at 0 with this `kind` among the `faults`.
fn start(faults: &[Fault], kind: fn([bool; 2]) -> Fault, side: Side) -> f64 {
    if has(faults, kind, side) { 0.0 } else { f64::from(side.sign()) * f64::NEG_INFINITY }
}

/// The value of `node` within the `window` of α and β. It adds the `leaves` that it looks at.
///
/// It is `alpha_beta.rs` with a switch for each mistake: O(n) time and O(d) space.
fn search(
    node: &Shape,
    mover: Side,
    mut window: [f64; 2],
    faults: &[Fault],
    leaves: &mut Vec<f64>,
) -> f64 {
    let mut children: Vec<_> = node.children.iter().collect();
    if children.is_empty() {
        leaves.push(node.score.into());
        return node.score.into();
    } else if faults.contains(&Fault::RightToLeft) {
        children.reverse();
    }
    let (own, rival) = (mover as usize, mover.other() as usize);
    let better = [f64::max, f64::min][own];
    let open = Side::BOTH.map(|side| start(&[], Fault::WindowFromZero, side));
    let mut best = start(faults, Fault::BestFromZero, mover);
    for child in children {
        let mut passed = window;
        if has(faults, Fault::WindowDropped, mover.other()) {
            passed[rival] = open[rival];
        }
        best = better(best, search(child, mover.other(), passed, faults, leaves));
        window[own] = better(window[own], best);
        let [alpha, beta] = window;
        let is_cut =
            if has(faults, Fault::StrictCut, mover) { alpha > beta } else { alpha >= beta };
        if is_cut && !faults.contains(&Fault::NoPruning) {
            break;
        }
    }
    best
}

/// Whether something in `tree` is cut by a bound from further up than its parent.
pub fn has_deep_cut(tree: &Shape) -> bool {
    Answer::of(tree, &[]) != Answer::of(tree, &[Fault::WindowDropped([true, true])])
}
