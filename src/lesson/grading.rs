//! Marking a student's alpha-beta: the trees that it is asked about, and what its answers show.

use plyboard::{Forfeit, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::mistakes::{Finding, Mistake, Model, SMALL, SearchAnswer, Style};
use super::typed::Shape;
use crate::text::clipped;

/// The least that shows each mistake: in the mover, the start, the cut, a tie, a deep cut-off, and a bound
/// that has to stay or to rise.
const PROBES: [&str; 8] = [
    "(2)",
    "(2 3)",
    "((2 3))",
    "(3 (2 4))",
    "(2 (2 3))",
    "(3 (((2 4))))",
    "(3 (2) (3 4))",
    "((4) (5) (4 2))",
];
/// A tree whose leaves are beyond the numbers that are often written for infinity.
const LARGE: &str = "(20000 (25000 30000))";
/// How many random trees are asked about.
const RANDOM_TREES: usize = 24;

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
fn trees(seed: u64) -> Vec<Shape> {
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
pub fn read(line: &str) -> Result<SearchAnswer, Forfeit> {
    serde_json::from_str(&line.replace("Infinity", "1e300")).map_err(|_| {
        Forfeit::new(format!(
            "its answer is not JSON with a value and leaves: {}",
            clipped(line, 60)
        ))
    })
}

/// `answer` as the protocol has it.
pub fn written(answer: &SearchAnswer) -> Value {
    let number = |&it: &f64| if f64::from(it as i32) == it { json!(it as i32) } else { json!(it) };
    json!({ "value": number(&answer.value), "leaves": Value::from_iter(answer.leaves.iter().map(number)) })
}

/// How a program did.
pub struct Marks {
    pub passed: usize,
    pub total: usize,
    pub failure: Option<Failure>,
}

/// What is wrong with a program, and the smallest tree that shows it.
pub struct Failure {
    pub diagnosis: String,
    pub advice: String,
    pub tree: Shape,
    pub given: Option<SearchAnswer>,
}

/// Lets `ask` answer each tree of `seed`, from the smallest up, until it gives no answer.
pub fn mark(seed: u64, mut ask: impl FnMut(&Shape) -> Result<SearchAnswer, Forfeit>) -> Marks {
    let (trees, mut silence) = (trees(seed), None);
    let asked =
        |tree| ask(tree).map(|given| (tree, given)).map_err(|why| silence = Some((tree, why))).ok();
    let answers: Vec<_> = trees.iter().map_while(asked).collect();
    let wrong: Vec<_> =
        answers.iter().filter(|(tree, given)| *given != Model::RIGHT.answer(tree)).collect();
    let failure = match (silence, wrong.first()) {
        (Some((tree, why)), _) => Some(Failure {
            diagnosis: format!("no answer: {why}"),
            advice: r#"Answer each line with one such as {"value":3,"leaves":[3,12]}, and flush it. Leaves lie at any depth."#.into(),
            tree: tree.clone(),
            given: None,
        }),
        (None, Some(&(tree, given))) => {
            let findings = matching(&answers).unwrap_or_else(|| vec![guessed(&wrong)]);
            let (names, remedies): (Vec<_>, Vec<_>) = findings.iter().map(|it| (it.name, it.remedy)).unzip();
            Some(Failure { diagnosis: names.join(", and "), advice: remedies.join(" "), tree: Shape::clone(tree), given: Some(given.clone()) })
        }
        (None, None) => None,
    };
    Marks { passed: answers.len() - wrong.len(), total: trees.len(), failure }
}

/// The one or two mistakes with which a search would give just these `answers`, if there are any.
///
/// They are few, so each and then each pair is tried: O(m^2 n) time and O(n) space, for m mistakes and n nodes.
fn matching(answers: &[(&Shape, SearchAnswer)]) -> Option<Vec<Finding>> {
    // No leaf lies in this range, so every small infinity acts alike.
    let alike = |given: &SearchAnswer| match given.value.abs() {
        10.0..20_000.0 => SearchAnswer { value: SMALL.copysign(given.value), ..given.clone() },
        _ => given.clone(),
    };
    let all = Mistake::all();
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| all[at + 1..].iter().map(move |&other| vec![one, other]));
    let fits =
        |model: Model| answers.iter().all(|(tree, given)| alike(given) == model.answer(tree));
    let found = all.iter().map(|&mistake| vec![mistake]).chain(pairs).find(|mistakes| {
        [Style::Best, Style::Edge, Style::Clamped]
            .into_iter()
            .any(|style| fits(Model { style, mistakes }))
    });
    let mut findings: Vec<_> = found?.into_iter().map(Mistake::finding).collect();
    findings.dedup();
    Some(findings)
}

/// What can still be said of `wrong` answers that match no known mistake.
fn guessed(wrong: &[&(&Shape, SearchAnswer)]) -> Finding {
    let is_no_leaf = |(tree, given): &&(&Shape, SearchAnswer)| {
        tree.leaves().iter().all(|&leaf| f64::from(leaf.abs()) != given.value.abs())
    };
    let is_infinite = |(_, given): &&(&Shape, SearchAnswer)| given.value.abs() > 1e8;
    let (name, remedy) = if wrong.iter().any(is_infinite) {
        (
            "a value that is infinite",
            "A branch returned no leaf's score. Check which infinity each side starts at, what it returns, and the way round of α ≥ β.",
        )
    } else if wrong.iter().any(is_no_leaf) {
        return Mistake::BestFromZero([true, true]).finding();
    } else if wrong.iter().all(|(tree, given)| given.value == Model::RIGHT.answer(tree).value) {
        (
            "the right values from the wrong leaves",
            "After each child, first raise α to the best score so far or lower β to it, and then test α ≥ β. List each leaf as it is looked at, in a new list for each tree.",
        )
    } else {
        (
            "wrong values, by none of the usual mistakes",
            "Check that each call has an α and a β of its own, passed in that order, and that the search is right without its cuts.",
        )
    };
    Finding { name, remedy }
}
