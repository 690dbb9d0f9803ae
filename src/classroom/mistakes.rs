//! The mistakes that students make when they write alpha-beta, and the advice for each.

use plyboard::{Side, Ties};

/// A usual mistake in a student's alpha-beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// MAX takes the lowest score, and MIN the highest.
    SidesSwapped,
    /// MAX moves at the root, even when the request says that MIN does.
    RootAlwaysMax,
    /// The side that moves at the root moves at every node.
    SidesNeverAlternate,
    /// Every node returns after its first child.
    FirstChildOnly,
    /// The children are searched in reverse order.
    RightToLeft,
    /// These sides never cut.
    NoPruning(Sides),
    /// These sides go on after a tie where the course cuts, or cut where it goes on.
    WrongOnTie(Sides),
    /// The bound of these sides, α for MAX and β for MIN, reaches a child but not that child's children.
    BoundNotPassedDown(Sides),
    /// All nodes share one α and one β, so a child changes those of its parent.
    SharedBounds,
    /// A child gets β for α, and α for β. Negamax does just that if it negates them and does not swap them.
    SwappedBounds,
    /// The bound of these sides is set to the best score so far, even where that loosens it.
    BoundSetToBest(Sides),
    /// The bound of these sides is set to the last child's score, even where that loosens it.
    BoundSetToScore(Sides),
    /// Negamax gives the root's value as the side to move sees it.
    RootSign,
    /// Negamax takes a leaf's score as it stands, whichever side is to move there.
    LeafSign,
    /// A best score of 0 is taken by these sides for no score yet.
    ZeroIsNothing(Sides),
    /// The best score of these sides starts at 0, and not at an infinity.
    BestStartsAtZero(Sides),
    /// The bound of these sides, α for MAX and β for MIN, starts at 0.
    BoundStartsAtZero(Sides),
    /// A number such as 999 stands for infinity everywhere, though a leaf can be larger.
    SmallInfinityEverywhere,
    /// Such a number stands for infinity only where the best scores start.
    SmallInfinityForBest,
    /// Such a number stands for infinity only where α and β start.
    SmallInfinityForBounds,
}

/// The sides that a mistake affects. A program has code for MAX and code for MIN, and only one of
/// them may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    Only(Side),
}

/// What is wrong with a student's search, and what would mend it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Diagnosis {
    pub name: &'static str,
    pub advice: &'static str,
}

impl Mistake {
    /// Every mistake. Where two would explain the same answers, the likelier comes first.
    pub fn all() -> Vec<Mistake> {
        let each_way = [Sides::Both, Sides::Only(Side::First), Sides::Only(Side::Second)];
        let mut all = vec![
            Mistake::SidesSwapped,
            Mistake::RootAlwaysMax,
            Mistake::SidesNeverAlternate,
            Mistake::FirstChildOnly,
            Mistake::RightToLeft,
        ];
        all.extend(each_way.map(Mistake::NoPruning));
        all.extend(each_way.map(Mistake::WrongOnTie));
        all.extend(each_way.map(Mistake::BoundNotPassedDown));
        all.extend([
            Mistake::SharedBounds,
            Mistake::SwappedBounds,
            Mistake::RootSign,
            Mistake::LeafSign,
        ]);
        all.extend(each_way.map(Mistake::BoundSetToBest));
        all.extend(each_way.map(Mistake::BoundSetToScore));
        all.extend(each_way.map(Mistake::ZeroIsNothing));
        all.extend(each_way.map(Mistake::BestStartsAtZero));
        all.extend(each_way.map(Mistake::BoundStartsAtZero));
        all.push(Mistake::SmallInfinityEverywhere);
        all.push(Mistake::SmallInfinityForBest);
        all.push(Mistake::SmallInfinityForBounds);
        all
    }

    /// What a student who has made this mistake is told, in a course with this rule for `ties`.
    pub fn diagnosis(self, ties: Ties) -> Diagnosis {
        match self {
            Mistake::SidesSwapped => Diagnosis {
                name: "MAX and MIN swapped",
                advice: "MAX takes the highest score, and MIN the lowest.",
            },
            Mistake::RootAlwaysMax => Diagnosis {
                name: "the root is always taken as MAX",
                advice: "Read the request's \"root\" field: it may be \"min\".",
            },
            Mistake::SidesNeverAlternate => Diagnosis {
                name: "the sides do not alternate",
                advice: "MIN moves at the children of a MAX node, and MAX at the children of a MIN node.",
            },
            Mistake::FirstChildOnly => Diagnosis {
                name: "only the first child is searched",
                advice: "Start with α = -∞ and β = +∞. Return after the loop over the children, and leave that loop early only once α ≥ β.",
            },
            Mistake::RightToLeft => Diagnosis {
                name: "the children are taken from right to left",
                advice: "Take them in the order given.",
            },
            Mistake::NoPruning(Sides::Both) => Diagnosis {
                name: "no pruning",
                advice: "Raise α at MAX and lower β at MIN after each child, give them to the next child, and stop once α ≥ β.",
            },
            Mistake::NoPruning(Sides::Only(_)) => Diagnosis {
                name: "only one side ever cuts",
                advice: "Both MAX and MIN should stop once α ≥ β.",
            },
            Mistake::WrongOnTie(_) if ties == Ties::Search => Diagnosis {
                name: "a cut on ≥ and not >",
                advice: "Your search stops when α = β. In this course a tie is not enough: stop once α > β.",
            },
            Mistake::WrongOnTie(_) => Diagnosis {
                name: "a cut on > and not ≥",
                advice: "Your search goes on when α = β. A tie is enough: stop once α ≥ β.",
            },
            Mistake::BoundNotPassedDown(_) => Diagnosis {
                name: "a window that is not passed down",
                advice: "Give each child the current α and the current β. A bound from several plies up can cause a cut, too.",
            },
            Mistake::SharedBounds => Diagnosis {
                name: "bounds that are shared between calls",
                advice: "A child changes its parent's α or β. Pass them as arguments, and not as globals or in a list, so that each call has its own.",
            },
            Mistake::SwappedBounds => Diagnosis {
                name: "bounds that are swapped, or a negamax window that is negated but not swapped",
                advice: "Give each child α and then β. In negamax, give it -β and then -α.",
            },
            Mistake::BoundSetToBest(_) | Mistake::BoundSetToScore(_) => Diagnosis {
                name: "a bound that is overwritten",
                advice: "α may only rise, and β only fall. Write α = max(α, score) and β = min(β, score), not α = score.",
            },
            Mistake::RootSign => Diagnosis {
                name: "negamax's sign is wrong at the root",
                advice: "Negamax gives a value as the side to move sees it. The answer is as MAX sees it, so negate it when the root is MIN.",
            },
            Mistake::LeafSign => Diagnosis {
                name: "negamax's sign is missing at the leaves",
                advice: "A leaf's score is as MAX sees it. Negate it where MIN is to move.",
            },
            Mistake::ZeroIsNothing(_) => Diagnosis {
                name: "a score of zero is taken for no score",
                advice: "A test such as `not best` is true for 0 too. Test `best is None`, or start from an infinity.",
            },
            Mistake::BestStartsAtZero(_)
            | Mistake::BoundStartsAtZero(_)
            | Mistake::SmallInfinityEverywhere
            | Mistake::SmallInfinityForBest
            | Mistake::SmallInfinityForBounds => Diagnosis {
                name: "a wrong start value",
                advice: "Start α and MAX's best score at -∞, and β and MIN's best score at +∞. A leaf may be any whole number, so 0 or 999 will not do.",
            },
        }
    }
}
