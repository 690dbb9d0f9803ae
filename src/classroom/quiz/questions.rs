//! The questions of a quiz, in the order that the search would meet them.

use plyboard::{Node, Tree};

use crate::classroom::tree_position::TreePosition;
use crate::classroom::walk::{Path, Step, below, searched_count};

/// What a question asks about a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Its α and β as the search enters it.
    Window,
    /// Whether its remaining moves are cut.
    Cut,
    /// The value that it returns.
    Value,
}

/// One question about a node.
pub struct Question {
    pub topic: Topic,
    pub path: Path,
    /// How many of the node's moves have been searched when the question is asked.
    pub done: usize,
}

impl Question {
    /// The step of the search at which this question is asked: its node has just been entered, or
    /// one of the node's children has just been finished.
    pub fn step(&self) -> Step {
        if self.done == 0 {
            Step::entering(self.path.clone())
        } else {
            Step::finishing(below(&self.path, self.done - 1))
        }
    }
}

/// All the questions about the search that left this `tree`.
pub fn questions_about(tree: &Tree<TreePosition>) -> Vec<Question> {
    let mut questions = Vec::new();
    add_questions(&tree.root(), &[], tree.settings().pruning(), &mut questions);
    questions
}

/// Adds to `questions` those about the `node` at `path` and all below it, depth first as the search went.
fn add_questions(
    node: &Node<TreePosition>,
    path: &[usize],
    pruning: bool,
    questions: &mut Vec<Question>,
) {
    let searched = searched_count(node);
    if searched == 0 {
        return;
    }
    let question = |topic, done| Question { topic, path: path.to_vec(), done };
    // The root's window is always -∞ to +∞, and nothing is ever cut there.
    let asks_about_pruning = pruning && !path.is_empty();

    if asks_about_pruning {
        questions.push(question(Topic::Window, 0));
    }
    for (index, child) in node.children().take(searched).enumerate() {
        add_questions(&child, &below(path, index), pruning, questions);
        let done = index + 1;
        if asks_about_pruning && done < node.children().len() {
            questions.push(question(Topic::Cut, done));
        }
    }
    questions.push(question(Topic::Value, searched));
}
