//! Working out from a program's answers which mistakes it makes.

use super::test_trees::UNUSED_SIZES;
use crate::classroom::flawed_search::{
    FlawedSearch, Returns, SMALL_INFINITY, SearchAnswer, right_answer,
};
use crate::classroom::mistakes::{Diagnosis, Mistake, Sides};
use crate::classroom::number_tree::NumberTree;

/// A value further from zero than this is taken to be a program's infinity.
const HUGE: f64 = 1e8;

const INFINITE_VALUE: Diagnosis = Diagnosis {
    name: "a value that is infinite",
    advice: "A branch returned its starting value, and not the score of a leaf. Check that MAX starts at -∞ and MIN at +∞, that each returns its best score, and that the test for a cut is α ≥ β and not the reverse.",
};
const WRONG_LEAVES: Diagnosis = Diagnosis {
    name: "the right values from the wrong leaves",
    advice: "After each child, first raise α to the best score so far or lower β to it, and then test α ≥ β. List each leaf as it is looked at, in a new list for each tree.",
};
const WRONG_VALUES: Diagnosis = Diagnosis {
    name: "wrong values, by none of the usual mistakes",
    advice: "Check that each call has an α and a β of its own, passed in that order, and that the search is right without its cuts.",
};

/// A tree, and the answer that the program gave for it.
pub struct Answered {
    pub tree: NumberTree,
    pub given: SearchAnswer,
}

impl Answered {
    /// Whether the program gave the right value and looked at the right leaves.
    pub fn is_right(&self) -> bool {
        self.given == right_answer(&self.tree)
    }

    /// Whether the program gave the right value, whichever leaves it looked at.
    fn has_right_value(&self) -> bool {
        self.given.value == right_answer(&self.tree).value
    }

    /// Whether the program's value is the score of some leaf, or that score negated.
    fn has_value_of_a_leaf(&self) -> bool {
        self.tree.leaves().iter().any(|&leaf| f64::from(leaf.abs()) == self.given.value.abs())
    }

    /// Whether `search` gives the same answer as the program did.
    fn agrees_with(&self, search: FlawedSearch) -> bool {
        let mut given = self.given.clone();
        // A program's small infinity may be 100 or 9999. They all act alike, so one stands for all.
        if UNUSED_SIZES.contains(&given.value.abs()) {
            given.value = SMALL_INFINITY.copysign(given.value);
        }
        given == search.answer(&self.tree)
    }
}

/// What is wrong with a program that gave these `answers`, of which at least one is wrong.
pub fn diagnose(answers: &[Answered]) -> Vec<Diagnosis> {
    let Some(mistakes) = matching_mistakes(answers) else { return vec![best_guess(answers)] };
    let mut diagnoses: Vec<Diagnosis> = mistakes.into_iter().map(Mistake::diagnosis).collect();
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
        let search = FlawedSearch { returns, mistakes };
        answers.iter().all(|answer| answer.agrees_with(search))
    })
}

/// What can still be said of a program whose `answers` match no known mistakes.
fn best_guess(answers: &[Answered]) -> Diagnosis {
    let wrong: Vec<&Answered> = answers.iter().filter(|answer| !answer.is_right()).collect();
    if wrong.iter().any(|answer| answer.given.value.abs() > HUGE) {
        INFINITE_VALUE
    } else if wrong.iter().any(|answer| !answer.has_value_of_a_leaf()) {
        // A value that no leaf has can only be one that the search started with.
        Mistake::BestStartsAtZero(Sides::Both).diagnosis()
    } else if wrong.iter().all(|answer| answer.has_right_value()) {
        WRONG_LEAVES
    } else {
        WRONG_VALUES
    }
}
