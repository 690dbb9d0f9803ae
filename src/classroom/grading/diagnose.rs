//! Working out from a program's answers which mistakes it makes.

use super::answered::Answered;
use super::test_trees::UNUSED_SIZES;
use crate::classroom::flawed_search::{FlawedSearch, Returns, SMALL_INFINITY};
use crate::classroom::mistakes::{Diagnosis, Mistake, Sides};

/// A value further from zero than this is taken to be a program's infinity.
const HUGE: f64 = 1e8;

const INFINITE_VALUE: Diagnosis = Diagnosis {
    name: "a value that is infinite",
    advice: "A branch returned its starting value, and not the score of a leaf. Check that MAX starts at -∞ and MIN at +∞, that each looks at its first child, and that each returns its best score.",
};
const WRONG_CUTS: Diagnosis = Diagnosis {
    name: "the right values from the wrong leaves",
    advice: "After each child, first raise α to the best score so far or lower β to it, and then test α ≥ β. List each leaf as it is looked at, in a new list for each tree.",
};
const WRONG_LIST: Diagnosis = Diagnosis {
    name: WRONG_CUTS.name,
    advice: "The tree below has nothing to cut. List each of its leaves once, as it is looked at and with its own sign, in a new list for each tree.",
};
const WRONG_BOUNDS: Diagnosis = Diagnosis {
    name: "wrong values, by none of the usual mistakes",
    advice: "A leaf that matters was skipped. Check that each call has an α and a β of its own, and that the search is right without its cuts.",
};
const WRONG_CHOICE: Diagnosis = Diagnosis {
    name: WRONG_BOUNDS.name,
    advice: "No cut is to blame. Check that a leaf returns its score, and that MAX returns the highest of its children's scores and MIN the lowest.",
};

/// What is wrong with a program that gave these `answers`, and this wrong answer as an `example`.
pub fn diagnose(answers: &[Answered], example: &Answered) -> Vec<Diagnosis> {
    let Some(mistakes) = matching_mistakes(answers) else { return vec![best_guess(example)] };
    let mut diagnoses: Vec<Diagnosis> =
        mistakes.into_iter().map(|mistake| mistake.diagnosis(example.ties)).collect();
    // Two mistakes can have the same diagnosis.
    diagnoses.dedup();
    diagnoses
}

/// The one or two mistakes with which a search would give just these `answers`, if there are any.
///
/// The known mistakes are few, so it tries each of them, and then each pair. That takes O(m^2 n)
/// time and O(n) space, for m mistakes and n nodes in all the trees.
fn matching_mistakes(answers: &[Answered]) -> Option<Vec<Mistake>> {
    let all = Mistake::all();
    for &mistake in &all {
        if explains(&[mistake], answers) {
            return Some(vec![mistake]);
        }
    }
    for (index, &first) in all.iter().enumerate() {
        for &second in &all[index + 1..] {
            if explains(&[first, second], answers) {
                return Some(vec![first, second]);
            }
        }
    }
    None
}

/// Whether a search with these `mistakes` gives all the `answers`, in one of the ways to return from a node.
fn explains(mistakes: &[Mistake], answers: &[Answered]) -> bool {
    Returns::ALL.into_iter().any(|returns| {
        answers
            .iter()
            .all(|answer| agrees(answer, FlawedSearch { returns, ties: answer.ties, mistakes }))
    })
}

/// Whether `search` gives the same `answer` as the program did.
fn agrees(answer: &Answered, search: FlawedSearch) -> bool {
    let mut given = answer.given.clone();
    // A program's small infinity may be 100 or 9999. They all act alike, so one stands for all.
    if UNUSED_SIZES.contains(&given.value.abs()) {
        given.value = SMALL_INFINITY.copysign(given.value);
    }
    given == search.answer(&answer.tree)
}

/// What can be said of a program that matches no known mistakes. It goes by the one `example` that the
/// student is shown, so that the two agree.
fn best_guess(example: &Answered) -> Diagnosis {
    let size = example.given.value.abs();
    if example.has_right_value() {
        if example.has_something_to_cut() || example.has_skipped_leaves() {
            WRONG_CUTS
        } else {
            WRONG_LIST
        }
    } else if size > HUGE {
        INFINITE_VALUE
    } else if UNUSED_SIZES.contains(&size) {
        // No leaf is near such a value, so it can only be one that the search started with.
        Mistake::BestStartsAtZero(Sides::Both).diagnosis(example.ties)
    } else if example.has_skipped_leaves() {
        WRONG_BOUNDS
    } else {
        WRONG_CHOICE
    }
}
