//! Marking a student's alpha-beta: the trees that it is asked about, and what its answers show.

use plyboard::Side;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::faults::{Answer, Fault};
use super::typed::Shape;

/// The least that shows each mistake: in the mover, the start, the cut, a tie and a deep cut-off.
const PROBES: [&str; 6] = ["(2)", "(2 3)", "((2))", "(3 (2 4))", "(2 (2 3))", "(3 (((2 4))))"];
/// A tree whose leaves are beyond the numbers that are often written for infinity.
const LARGE: &str = "(20000 (25000 30000))";
/// How many random trees are asked about.
const RANDOM_TREES: usize = 32;

/// `shape` with every leaf multiplied by `sign`.
fn signed(shape: &Shape, sign: i32) -> Shape {
    Shape {
        score: sign * shape.score,
        ..Shape::branch(shape.children.iter().map(|child| signed(child, sign)))
    }
}

/// A tree of up to `depth` plies, with ties among its leaves. None is -1, 0 or 1, so such a value
/// can only be one that a search started with.
fn random(depth: u8, dice: &mut Xoshiro256PlusPlus) -> Shape {
    if depth == 0 || (depth < 3 && dice.random_ratio(1, 8)) {
        return Shape::leaf(dice.random_range(2..10) * if dice.random() { 1 } else { -1 });
    }
    Shape::branch((0..dice.random_range(2..4)).map(|_| random(depth - 1, dice)))
}

/// The trees to ask about: each probe with either root and either sign, and those that `seed` draws.
///
/// The standard sort by size puts the simplest failure first: O(t log t) time and O(t) space.
pub fn trees(seed: u64) -> Vec<Shape> {
    let (mut dice, mut trees) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
    for probe in PROBES.iter().chain(&[LARGE]).filter_map(|text| text.parse().ok()) {
        for mover in Side::BOTH {
            trees.extend([1, -1].map(|sign| Shape { mover: Some(mover), ..signed(&probe, sign) }));
        }
    }
    let drawn = (0..RANDOM_TREES)
        .map(|at| Shape { mover: Some(Side::BOTH[at % 2]), ..random(3 + at as u8 % 3, &mut dice) });
    trees.extend(drawn);
    trees.sort_by_cached_key(|tree| (tree.leaves().len(), request(tree).to_string().len()));
    trees
}

/// What asks a program about `tree`.
pub fn request(tree: &Shape) -> Value {
    /// The nested arrays of `shape`.
    fn nested(shape: &Shape) -> Value {
        if shape.children.is_empty() {
            shape.score.into()
        } else {
            shape.children.iter().map(nested).collect()
        }
    }
    json!({ "game": "tree", "root": if tree.mover == Some(Side::Second) { "min" } else { "max" }, "tree": nested(tree) })
}

/// Reads a program's answer. JSON has no infinity, but Python writes one.
pub fn read(line: &str) -> Option<Answer> {
    serde_json::from_str(&line.replace("Infinity", "1e300")).ok()
}

/// The names of the mistakes that these `answers` show, each with its remedy. At least one is wrong.
///
/// A mistake is named if a search that has it gives every one of them, so each mistake and then each
/// pair is tried: O(f^2 n) time and O(n) space, for f mistakes and n nodes.
pub fn diagnose(answers: &[(&Shape, Answer)]) -> Vec<[&'static str; 2]> {
    let (all, is_wrong) =
        (Fault::all(), |(tree, given): &&(&Shape, Answer)| *given != Answer::of(tree, &[]));
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| all[at + 1..].iter().map(move |&other| vec![one, other]));
    let mut models = all.iter().map(|&fault| vec![fault]).chain(pairs);
    if let Some(model) =
        models.find(|model| answers.iter().all(|(tree, given)| *given == Answer::of(tree, model)))
    {
        let mut told: Vec<_> = model.into_iter().map(Fault::told).collect();
        told.dedup();
        return told;
    }
    let wrong: Vec<_> = answers.iter().filter(is_wrong).collect();
    let is_no_leaf = |(tree, given): &&(&Shape, Answer)| {
        tree.leaves().iter().all(|&leaf| f64::from(leaf.abs()) != given.value.abs())
    };
    let has_value = |(tree, given): &&(&Shape, Answer)| given.value == Answer::of(tree, &[]).value;
    vec![if wrong.iter().any(is_no_leaf) {
        Fault::BestFromZero([true, true]).told()
    } else if wrong.iter().all(has_value) {
        [
            "the right values from the wrong leaves",
            "List each leaf as it is looked at, start a new list for each tree, and stop once α ≥ β.",
        ]
    } else {
        [
            "wrong values, by none of the usual mistakes",
            "Make plain minimax right first, and add the cuts to that.",
        ]
    }]
}
