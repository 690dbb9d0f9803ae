//! Marking a student's alpha-beta program: it is asked about many trees, and its answers are compared
//! with the right ones.

mod answered;
mod diagnose;
#[cfg(test)]
mod mutants;
pub mod protocol;
mod shrink;
mod test_trees;

use plyboard::{Forfeit, Ties};

use super::flawed_search::{SearchAnswer, right_answer};
use super::number_tree::NumberTree;
use answered::{Answered, leaves_to_cut};
use diagnose::diagnose;
use shrink::shrink;
use test_trees::test_trees;

/// What a student is told if the program gives no answer that can be read.
const NO_ANSWER_ADVICE: &str = r#"Answer each request with one line such as {"value":3,"leaves":[3,12]}, and flush the output before reading the next request. A leaf may be at any depth, and a branch may have one child."#;

/// The points for right values. They are few, since minimax with no pruning has those.
const VALUE_POINTS: usize = 20;
/// The points for skipping leaves and still finding the value.
const PRUNING_POINTS: usize = 30;
/// The points for looking at just the right leaves.
const LEAF_POINTS: usize = 50;
/// The most that one tree counts for. Any slip spoils a large tree, so those must not decide the mark.
const MOST_WEIGHT: usize = 4;
const FULL_MARK: usize = VALUE_POINTS + PRUNING_POINTS + LEAF_POINTS;

/// How a program did.
pub struct Marks {
    /// How many trees there are, whether or not it answered them.
    pub total: usize,
    /// In how many trees it gave the right value.
    pub values_right: usize,
    /// In how many trees it looked at the right leaves.
    pub leaves_right: usize,
    /// In how many trees it did both.
    pub passed: usize,
    /// Its mark out of 100.
    pub mark: usize,
    pub failure: Option<Failure>,
}

/// What is wrong with a program, and the smallest tree that shows it.
pub struct Failure {
    pub diagnosis: String,
    pub advice: String,
    pub tree: NumberTree,
    pub expected: SearchAnswer,
    /// The program's answer for that tree, if it gave one.
    pub given: Option<SearchAnswer>,
}

/// Marks a program on the test trees of `seed`, under this rule for `ties`. `ask` gets the program's
/// answer for one tree. The trees are asked from the smallest up.
pub fn mark(
    seed: u64,
    ties: Ties,
    mut ask: impl FnMut(&NumberTree) -> Result<SearchAnswer, Forfeit>,
) -> Marks {
    let trees = test_trees(seed);
    let mut answers = Vec::new();
    let mut failure = None;
    for tree in &trees {
        match ask(tree) {
            Ok(given) => answers.push(Answered { tree: tree.clone(), ties, given }),
            Err(why) if failure.is_none() => failure = Some(no_answer(tree, ties, &why)),
            Err(_) => {}
        }
    }
    if failure.is_none() {
        failure =
            wrong_answer(&answers, |tree| Some(Answered { given: ask(&tree).ok()?, tree, ties }));
    }
    let count = |test: fn(&Answered) -> bool| answers.iter().filter(|answer| test(answer)).count();
    let points = points(&trees, ties, &answers);
    Marks {
        total: trees.len(),
        values_right: count(Answered::has_right_value),
        leaves_right: count(Answered::has_right_leaves),
        passed: count(Answered::is_right),
        mark: if failure.is_some() { points.min(FULL_MARK - 1) } else { points },
        failure,
    }
}

/// The points that a program earns with its `answers` to some of the `trees`. For pruning and for leaves,
/// a tree counts by how many leaves should be skipped in it, up to [`MOST_WEIGHT`].
fn points(trees: &[NumberTree], ties: Ties, answers: &[Answered]) -> usize {
    let weight_of = |tree: &NumberTree| leaves_to_cut(tree, ties).min(MOST_WEIGHT);
    let mut value_points = 0;
    let mut cut_points = 0;
    for answer in answers {
        let weight = weight_of(&answer.tree);
        if answer.has_right_value() {
            value_points += VALUE_POINTS;
        }
        if answer.has_right_leaves() {
            cut_points += LEAF_POINTS * weight;
        }
        if answer.is_right() || (answer.has_pruned_soundly() && answer.skipped() >= weight) {
            cut_points += PRUNING_POINTS * weight;
        }
    }
    let total_weight: usize = trees.iter().map(weight_of).sum();
    value_points / trees.len() + cut_points / total_weight
}

/// The failure of a program that gave no answer for `tree`, for the reason `why`.
fn no_answer(tree: &NumberTree, ties: Ties, why: &Forfeit) -> Failure {
    Failure {
        diagnosis: format!("no answer: {why}"),
        advice: NO_ANSWER_ADVICE.into(),
        tree: tree.clone(),
        expected: right_answer(tree, ties),
        given: None,
    }
}

/// The failure that a program's `answers` show, if any of them is wrong. Its example has a wrong value
/// if any answer has. `ask` gets the program's answers for smaller examples.
fn wrong_answer(
    answers: &[Answered],
    ask: impl FnMut(NumberTree) -> Option<Answered>,
) -> Option<Failure> {
    let first_wrong = answers.iter().find(|answer| !answer.is_right())?;
    let first_wrong_value = answers.iter().find(|answer| !answer.has_right_value());
    let example = shrink(first_wrong_value.unwrap_or(first_wrong).clone(), ask);

    let diagnoses = diagnose(answers, &example);
    let names: Vec<&str> = diagnoses.iter().map(|diagnosis| diagnosis.name).collect();
    let advice: Vec<&str> = diagnoses.iter().map(|diagnosis| diagnosis.advice).collect();
    Some(Failure {
        diagnosis: names.join(", and "),
        // The advice is written for the usual rule for ties.
        advice: advice.join(" ").replace("α ≥ β", &format!("α {} β", example.ties.sign())),
        expected: example.expected(),
        tree: example.tree,
        given: Some(example.given),
    })
}
