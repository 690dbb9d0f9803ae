//! No wrong search passes. A right search is changed at each of its decisions in turn, for MAX, for MIN
//! and for both. It shares no code with the grader's own searches.

use plyboard::{Side, Ties};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

const INF: f64 = f64::INFINITY;

/// What a node knows. All scores are as the node's mover sees them, so that a change is written once.
#[derive(Clone, Copy)]
struct At {
    own: f64,
    other: f64,
    best: f64,
    score: f64,
}

/// The decisions of one side's half of a search.
#[derive(Clone, Copy)]
struct Code {
    root_bound: f64,
    start: fn(At) -> f64,
    children: fn(usize) -> Vec<usize>,
    window: fn(At) -> [f64; 2],
    score: fn(At) -> f64,
    is_better: fn(At) -> bool,
    bound: fn(At) -> f64,
    cuts: fn(At, Ties) -> bool,
    result: fn(At) -> f64,
    shares_bounds: bool,
    keeps_the_move: bool,
    skips_zero_leaves: bool,
}

fn reaches(a: f64, b: f64, ties: Ties) -> bool {
    if ties == Ties::Cut { a >= b } else { a > b }
}

/// `number`, unless it is zero, as Python's `or` has it.
fn or(number: f64, otherwise: f64) -> f64 {
    if number == 0.0 { otherwise } else { number }
}

const RIGHT: Code = Code {
    root_bound: -INF,
    start: |_| -INF,
    children: |count| (0..count).collect(),
    window: |at| [at.own, at.other],
    score: |at| at.score,
    is_better: |at| at.score > at.best,
    bound: |at| at.own.max(at.best),
    cuts: |at, ties| reaches(at.own, at.other, ties),
    result: |at| at.best,
    shares_bounds: false,
    keeps_the_move: false,
    skips_zero_leaves: false,
};

/// A list of changes to [`RIGHT`], each with its own text as its name.
macro_rules! changes {
    ($($field:ident: $($value:expr),+;)+) => {
        vec![$($((stringify!($field: $value), Code { $field: $value, ..RIGHT }),)+)+]
    };
}

fn changes() -> Vec<(&'static str, Code)> {
    changes! {
        root_bound: 0.0, -1.0, 1.0, -999.0, INF;
        start: |_| 0.0, |_| -1.0, |_| 1.0, |_| -999.0, |_| INF, |at| at.other;
        children: |n| (1..n).collect(), |n| (0..n - 1).collect(), |n| (0..n).rev().collect(),
            |n| (0..n.min(1)).collect(), |n| (0..n.min(2)).collect(), |n| (0..n.min(3)).collect(),
            |n| [0].into_iter().chain(0..n).collect();
        window: |at| [at.other, at.own], |at| [-at.own, -at.other], |at| [-at.other, -at.own],
            |at| [-INF, at.other], |at| [at.own, INF], |_| [-INF, INF], |at| [at.best, at.other],
            |at| [at.own, at.own], |at| [at.other, at.other],
            |at| [or(at.own, -INF), at.other], |at| [at.own, or(at.other, INF)],
            |at| [at.own + 1.0, at.other], |at| [at.own - 1.0, at.other],
            |at| [at.own, at.other + 1.0], |at| [at.own, at.other - 1.0];
        score: |at| -at.score, |at| at.score.abs(), |at| at.score + 1.0, |at| at.score - 1.0,
            |at| or(at.score, at.best), |at| or(at.score, -INF), |at| or(at.score, INF);
        is_better: |at| at.score >= at.best, |at| at.score < at.best, |at| at.score != at.best, |_| true,
            |at| at.score > at.best + 1.0, |at| at.score >= at.best - 1.0,
            |at| at.score > or(at.best, -INF), |at| at.score != 0.0 && at.score > at.best,
            |at| at.score > at.own, |at| at.score > at.other;
        bound: |at| at.own, |at| at.best, |at| at.score, |at| at.own.min(at.best), |at| at.other.max(at.best),
            |at| at.own.max(at.best + 1.0), |at| at.own.max(at.best - 1.0), |at| at.own.max(-at.best),
            |at| or(at.own, -INF).max(at.best), |at| at.own.max(or(at.best, -INF));
        cuts: |_, _| true, |_, _| false, |at, _| at.own >= at.other, |at, _| at.own > at.other,
            |at, _| at.own == at.other, |at, _| at.own <= at.other, |at, _| at.own < at.other,
            |at, ties| reaches(at.own + 1.0, at.other, ties), |at, ties| reaches(at.own - 1.0, at.other, ties),
            |at, ties| reaches(or(at.own, -INF), at.other, ties), |at, ties| reaches(at.own, or(at.other, INF), ties),
            |at, ties| reaches(at.best, at.own, ties), |at, ties| reaches(at.own, -at.other, ties);
        result: |at| at.score, |at| at.other, |at| -at.best, |at| at.best + 1.0, |at| at.best - 1.0,
            |at| or(at.best, at.score), |at| or(at.best, -INF), |at| at.best.min(at.own.min(at.other) - 1.0);
        shares_bounds: true;
        keeps_the_move: true;
        skips_zero_leaves: true;
    }
}

/// A search with its own code for MAX and for MIN.
struct Mutant {
    codes: [Code; 2],
    ties: Ties,
}

impl Mutant {
    fn answer(&self, tree: &NumberTree) -> SearchAnswer {
        let mut leaves = Vec::new();
        let mut bounds = [self.codes[0].root_bound, -self.codes[1].root_bound];
        let value = self.search(tree, tree.mover.unwrap(), &mut bounds, &mut leaves);
        // A program's infinity comes to the grader as a huge number.
        SearchAnswer { value: value.clamp(-1e300, 1e300), leaves }
    }

    /// The value of `node` as MAX sees it, which is also how `bounds` has α and β.
    fn search(
        &self,
        node: &NumberTree,
        mover: Side,
        bounds: &mut [f64; 2],
        leaves: &mut Vec<f64>,
    ) -> f64 {
        let code = self.codes[mover as usize];
        if node.is_leaf() {
            if node.score != 0 || !code.skips_zero_leaves {
                leaves.push(node.score.into());
            }
            return node.score.into();
        }
        let sign = if mover == Side::First { 1.0 } else { -1.0 };
        let turned = |[a, b]: [f64; 2]| if mover == Side::First { [a, b] } else { [-b, -a] };
        let [own, other] = turned(*bounds);
        let mut at = At { own, other, best: 0.0, score: -INF };
        at.best = (code.start)(at);
        for index in (code.children)(node.children.len()) {
            let next = if code.keeps_the_move { mover } else { mover.other() };
            let mut window = turned((code.window)(at));
            at.score = sign * self.search(&node.children[index], next, &mut window, leaves);
            at.score = (code.score)(at);
            if code.shares_bounds {
                [at.own, at.other] = turned(window);
            }
            if (code.is_better)(at) {
                at.best = at.score;
            }
            at.own = (code.bound)(at);
            if (code.cuts)(at, self.ties) {
                break;
            }
        }
        *bounds = turned([at.own, at.other]);
        sign * (code.result)(at)
    }

    fn marks(&self, seed: u64) -> Marks {
        mark(seed, self.ties, |tree| Ok(self.answer(tree)))
    }
}

/// A tree unlike the grader's: wider, more ragged, and at any `scale`.
fn any_tree(depth: u8, scale: i32, rng: &mut Xoshiro256PlusPlus) -> NumberTree {
    let child = |rng: &mut Xoshiro256PlusPlus| {
        if depth == 1 || rng.random_ratio(1, 3) {
            NumberTree::leaf(scale * rng.random_range(-2..=2))
        } else {
            any_tree(depth - 1, scale, rng)
        }
    };
    let count = rng.random_range(1..=4);
    NumberTree::branch((0..count).map(|_| child(rng)))
}

#[test]
fn every_mutant_that_changes_a_value_or_a_leaf_fails_with_a_small_example() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let trees: Vec<NumberTree> = (0..2000)
        .map(|index| {
            any_tree(5, if index % 10 < 8 { 1 } else { 5000 }, &mut rng)
                .with_mover(Side::BOTH[index % 2])
        })
        .collect();
    let trees_of_seeds: Vec<_> = (0..30).map(test_trees).collect();
    let mut wrong_mutants = 0;
    let mut escaped = Vec::new();
    for ties in [Ties::Cut, Ties::Search] {
        let right = Mutant { codes: [RIGHT; 2], ties };
        assert_eq!(right.marks(0).mark, 100);
        for (name, code) in changes() {
            for (sides, codes) in
                [("MAX", [code, RIGHT]), ("MIN", [RIGHT, code]), ("both", [code; 2])]
            {
                let mutant = Mutant { codes, ties };
                if trees.iter().all(|tree| mutant.answer(tree) == right.answer(tree)) {
                    assert_eq!(mutant.marks(0).mark, 100, "{name}");
                    continue;
                }
                wrong_mutants += 1;
                let is_wrong = |tree: &NumberTree| {
                    !Answered { tree: tree.clone(), ties, given: mutant.answer(tree) }.is_right()
                };
                let fails_every_seed =
                    trees_of_seeds.iter().all(|trees| trees.iter().any(is_wrong));
                let marks = mutant.marks(wrong_mutants);
                let size = marks.failure.map(|failure| failure.tree.leaves().len());
                if !fails_every_seed || size.is_none_or(|size| size > 8) || marks.mark == 100 {
                    escaped.push(format!("{name} for {sides}, {ties:?}: {size:?}"));
                }
            }
        }
    }
    assert!(escaped.is_empty(), "{escaped:#?}");
    assert!(wrong_mutants > 400, "{wrong_mutants}");
}

#[test]
fn a_headline_agrees_with_its_example() {
    for (name, code) in changes() {
        let Some(failure) = Mutant { codes: [code, RIGHT], ties: Ties::Cut }.marks(1).failure
        else {
            continue;
        };
        let has_right_value = failure.given.unwrap().value == failure.expected.value;
        assert!(!(failure.diagnosis.starts_with("wrong values") && has_right_value), "{name}");
        assert!(!failure.diagnosis.starts_with("the right values") || has_right_value, "{name}");
        if failure.tree.leaves().len() == 1 && failure.diagnosis.contains(" values") {
            assert!(!failure.advice.contains('α'), "{name}");
        }
    }
}

#[test]
fn a_near_miss_gets_a_higher_mark_than_minimax() {
    let mark_of = |code| Mutant { codes: [code; 2], ties: Ties::Cut }.marks(1).mark;
    assert!(mark_of(Code { cuts: |_, _| true, ..RIGHT }) < VALUE_POINTS);
    assert_eq!(mark_of(Code { cuts: |_, _| false, ..RIGHT }), VALUE_POINTS);
    assert!(mark_of(Code { children: |n| (0..n).rev().collect(), ..RIGHT }) > VALUE_POINTS);
    assert!(mark_of(Code { cuts: |at, _| at.own > at.other, ..RIGHT }) > 50);
    assert!(mark_of(Code { is_better: |at| at.score > or(at.best, -INF), ..RIGHT }) > 70);
}

#[test]
fn the_usual_slips_are_named() {
    let named = |codes| Mutant { codes, ties: Ties::Cut }.marks(1).failure.unwrap();
    for (code, name, most_leaves) in [
        (Code { shares_bounds: true, ..RIGHT }, "shared", 4),
        (Code { window: |at| [at.other, at.own], ..RIGHT }, "swapped", 4),
        (Code { bound: |at| at.best, ..RIGHT }, "overwritten", 4),
        (Code { bound: |at| at.score, ..RIGHT }, "overwritten", 4),
        (Code { is_better: |at| at.score > or(at.best, -INF), ..RIGHT }, "zero", 2),
    ] {
        let failure = named([code; 2]);
        assert!(failure.diagnosis.contains(name), "{name}: {}", failure.diagnosis);
        assert!(failure.tree.leaves().len() <= most_leaves, "{name}");
    }
    let wrong_sign = mark(1, Ties::Cut, |tree| {
        let mut answer = Mutant { codes: [RIGHT; 2], ties: Ties::Cut }.answer(tree);
        if tree.mover == Some(Side::Second) {
            answer.value = -answer.value;
        }
        Ok(answer)
    });
    assert_eq!(wrong_sign.failure.unwrap().diagnosis, "negamax's sign is wrong at the root");
}

#[test]
fn every_right_way_to_return_passes_under_either_rule_for_ties() {
    let results: [fn(At) -> f64; 3] =
        [|at| at.own, |at| at.own.min(at.other), |at| at.best.min(at.other)];
    for ties in [Ties::Cut, Ties::Search] {
        for result in results {
            assert_eq!(Mutant { codes: [Code { result, ..RIGHT }; 2], ties }.marks(2).mark, 100);
        }
    }
}

#[test]
fn a_guess_at_the_leaves_earns_little_and_a_crash_costs_only_its_tree() {
    let minimax = Mutant { codes: [Code { cuts: |_, _| false, ..RIGHT }; 2], ties: Ties::Cut };
    let guess = mark(1, Ties::Cut, |tree| {
        let mut answer = minimax.answer(tree);
        answer.leaves.pop();
        Ok(answer)
    });
    assert!(guess.mark < 35, "{}", guess.mark);
    let right = Mutant { codes: [RIGHT; 2], ties: Ties::Cut };
    let crashing = mark(1, Ties::Cut, |tree| {
        if tree.leaves().contains(&30_000) {
            Err(Forfeit::new("it crashed"))
        } else {
            Ok(right.answer(tree))
        }
    });
    assert_eq!(crashing.passed, crashing.total - 2);
}
