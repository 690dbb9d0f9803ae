//! Marking a student's alpha-beta program: it is asked about many trees, and its answers are compared
//! with the right ones.

mod diagnose;
pub mod protocol;
mod test_trees;

use plyboard::Forfeit;

use super::flawed_search::SearchAnswer;
use super::number_tree::NumberTree;
use diagnose::{Answered, diagnose};
use test_trees::test_trees;

/// What a student is told if the program gives no answer that can be read.
const NO_ANSWER_ADVICE: &str = r#"Answer each request with one line such as {"value":3,"leaves":[3,12]}, and flush the output. A leaf may be at any depth."#;

/// How a program did.
pub struct Marks {
    /// How many trees it answered rightly.
    pub passed: usize,
    /// How many trees there are, whether or not it got to them.
    pub total: usize,
    pub failure: Option<Failure>,
}

/// What is wrong with a program, and the smallest tree that shows it.
pub struct Failure {
    pub diagnosis: String,
    pub advice: String,
    pub tree: NumberTree,
    /// The program's answer for that tree, if it gave one.
    pub given: Option<SearchAnswer>,
}

/// Marks a program on the test trees of `seed`. `ask` gets the program's answer for one tree. The
/// trees are asked from the smallest up, until the program fails to answer.
pub fn mark(seed: u64, mut ask: impl FnMut(&NumberTree) -> Result<SearchAnswer, Forfeit>) -> Marks {
    let trees = test_trees(seed);
    let total = trees.len();
    let mut answers = Vec::new();
    let mut unanswered = None;
    for tree in trees {
        match ask(&tree) {
            Ok(given) => answers.push(Answered { tree, given }),
            Err(why) => {
                unanswered = Some(no_answer(tree, &why));
                break;
            }
        }
    }
    let passed = answers.iter().filter(|answer| answer.is_right()).count();
    let failure = unanswered.or_else(|| wrong_answer(&answers));
    Marks { passed, total, failure }
}

/// The failure of a program that gave no answer for `tree`, for the reason `why`.
fn no_answer(tree: NumberTree, why: &Forfeit) -> Failure {
    Failure {
        diagnosis: format!("no answer: {why}"),
        advice: NO_ANSWER_ADVICE.into(),
        tree,
        given: None,
    }
}

/// The failure that a program's `answers` show, if any of them is wrong.
fn wrong_answer(answers: &[Answered]) -> Option<Failure> {
    let smallest = answers.iter().find(|answer| !answer.is_right())?;
    let diagnoses = diagnose(answers);
    let names: Vec<&str> = diagnoses.iter().map(|diagnosis| diagnosis.name).collect();
    let advice: Vec<&str> = diagnoses.iter().map(|diagnosis| diagnosis.advice).collect();
    Some(Failure {
        diagnosis: names.join(", and "),
        advice: advice.join(" "),
        tree: smallest.tree.clone(),
        given: Some(smallest.given.clone()),
    })
}
