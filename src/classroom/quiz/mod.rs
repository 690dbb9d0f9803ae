//! A quiz in which a student works a typed tree by hand, and each answer is marked with its reason.

mod answers;
mod questions;

use plyboard::{Bound, Tree};

use super::explain;
use super::labels::{alpha_text, beta_text, bound_sign, mover, name};
use super::picture::Look;
use super::tree_position::TreePosition;
use super::walk::{self, Path, Stage, Step, TreeRow, pruned_count, searched_count};
use crate::text::counted;
use answers::NotAnAnswer;
use questions::{Question, Topic, questions_about};

/// A quiz in progress.
pub struct Quiz {
    /// The tree with every node in it, as the student sees it.
    pub whole: Tree<TreePosition>,
    /// The tree that the search leaves, which holds the right answers.
    key: Tree<TreePosition>,
    questions: Vec<Question>,
    /// The index of the question to answer now.
    current: usize,
    /// How many questions were skipped.
    skipped: usize,
    /// How many answers were right.
    pub right: usize,
    /// The number that the next question on a cut or a value is shown with. Those on windows have none.
    next_number: usize,
}

/// The marking of one answer.
struct Marking {
    is_right: bool,
    /// Sentences that give the right answer, and why it is right.
    reason: String,
}

impl Quiz {
    /// What the student is asked to do.
    pub const TASK: &str = "Search from left to right. ▲ is MAX and ▼ is MIN. A node returns the best score that it has seen, even after a cut.";

    /// Starts a quiz on the tree at `root`: on alpha-beta with `pruning`, and otherwise on minimax.
    pub fn new(root: TreePosition, pruning: bool) -> Quiz {
        let key = root.searched(pruning);
        Quiz {
            whole: root.searched(false),
            questions: questions_about(&key),
            key,
            current: 0,
            skipped: 0,
            right: 0,
            next_number: 1,
        }
    }

    /// The question to answer now, unless the quiz is over.
    fn current_question(&self) -> Option<&Question> {
        self.questions.get(self.current)
    }

    /// The step of the search that the current question is about, unless the quiz is over.
    pub fn moment(&self) -> Option<Step> {
        self.current_question().map(Question::step)
    }

    /// The path of the node that the current question is about, unless the quiz is over.
    pub fn subject(&self) -> Option<&Path> {
        self.current_question().map(|question| &question.path)
    }

    /// How many answers have been marked.
    pub fn asked(&self) -> usize {
        self.current - self.skipped
    }

    /// How many questions the quiz has.
    pub fn total(&self) -> usize {
        self.questions.len()
    }

    /// The marks so far, as text: `7 of 9 right`.
    pub fn score(&self) -> String {
        format!("{} of {} right", self.right, self.asked())
    }

    /// Skips any questions about windows that come next, if `answer` is one word and so cannot be a
    /// window. That lets a list of answers leave out every α and β.
    pub fn skip_windows_for(&mut self, answer: &str) {
        if answers::values_in(answer).len() != 1 {
            return;
        }
        while self.current_question().is_some_and(|question| question.topic == Topic::Window) {
            self.current += 1;
            self.skipped += 1;
        }
    }

    /// The text of the current question, unless the quiz is over.
    pub fn question(&self) -> Option<String> {
        let question = self.current_question()?;
        let node = walk::node_at(&self.key, &question.path);
        let number = self.next_number;
        let mover = mover(&node);
        let name = name(&node);
        Some(match question.topic {
            Topic::Window => {
                format!("The search enters {name}. What are α and β? (each a number, -inf or inf)")
            }
            Topic::Cut => {
                let tried = counted(question.done, "move");
                format!(
                    "{number}. {mover} has tried {tried} at {name}. Are the rest cut? (yes or no)"
                )
            }
            Topic::Value => format!("{number}. What value does {mover} return from {name}?"),
        })
    }

    /// Marks `answer`, and goes on to the next question. Returns whether it was right, and sentences
    /// that say so and why.
    pub fn mark(&mut self, answer: &str) -> Result<(bool, String), NotAnAnswer> {
        let question = self.current_question().ok_or(NotAnAnswer::Over)?;
        let Marking { is_right, reason } = match question.topic {
            Topic::Window => self.mark_window(&question.path, answer)?,
            Topic::Cut => self.mark_cut(question, answer)?,
            Topic::Value => self.mark_value(&question.path, answer)?,
        };
        if question.topic != Topic::Window {
            self.next_number += 1;
        }
        self.current += 1;
        if is_right {
            self.right += 1;
        }
        let verdict = if is_right { "Right." } else { "Wrong." };
        Ok((is_right, format!("{verdict} {reason}")))
    }

    /// Marks an `answer` for the α and β with which the search enters the node at `path`.
    fn mark_window(&self, path: &[usize], answer: &str) -> Result<Marking, NotAnAnswer> {
        let [alpha, beta] = answers::read_window(answer)?;
        let node = walk::node_at(&self.key, path);
        let parent = walk::node_at(&self.key, &path[..path.len() - 1]);
        let is_right = alpha == alpha_text(&node, 0) && beta == beta_text(&node, 0);
        let reason = format!(
            "{} is entered{}, which {} passes down to it.",
            name(&node),
            explain::with_window(&node),
            name(&parent)
        );
        Ok(Marking { is_right, reason })
    }

    /// Marks an `answer` to a `question` on whether a node's remaining moves are cut.
    fn mark_cut(&self, question: &Question, answer: &str) -> Result<Marking, NotAnAnswer> {
        let says_cut = answers::read_yes_or_no(answer)?;
        let node = walk::node_at(&self.key, &question.path);
        let is_cut = question.done == searched_count(&node);
        let reason = if is_cut {
            explain::cut_off(&walk::trail(&self.key, &question.path), "here")
        } else {
            let alpha = alpha_text(&node, question.done);
            let beta = beta_text(&node, question.done);
            let reason = if alpha == beta { "only α > β cuts" } else { "α < β" };
            format!("α = {alpha} and β = {beta}. As {reason}, the search goes on.")
        };
        Ok(Marking { is_right: says_cut == is_cut, reason })
    }

    /// Marks an `answer` for the value of the node at `path`. It needs no sign, but any that it has
    /// must be true.
    fn mark_value(&self, path: &[usize], answer: &str) -> Result<Marking, NotAnAnswer> {
        let given = answers::read_value(answer)?;
        let node = walk::node_at(&self.key, path);
        let (score, bound) = node.value().ok_or(NotAnAnswer::Over)?;
        let is_cut = pruned_count(&node) > 0;

        // Where nothing was cut, the search's bound may be the true value too, and then `=` is fair.
        let true_value = walk::node_at(&self.whole, path).value();
        let is_true_value = !is_cut && true_value == Some((score, Bound::Exact));
        let is_sign_right = match given.bound {
            None => true,
            Some(Bound::Exact) => bound == Bound::Exact || is_true_value,
            Some(claimed) => claimed == bound,
        };

        let points = score.points();
        let reason = if is_cut {
            let name = name(&node);
            format!(
                "{name} returns {points}, the best that {} found before the cut. It is a bound: {name} {} {points}.",
                mover(&node),
                bound_sign(bound)
            )
        } else {
            explain::node(&self.key, path, Stage::Done)
        };
        Ok(Marking { is_right: given.points == points && is_sign_right, reason })
    }

    /// How a `row` of the whole tree looks now. Every leaf shows, but nothing that is still to be answered.
    pub fn look(&self, row: &TreeRow<TreePosition>) -> Look {
        // The key stops at a pruned node, which stands for all that is below it.
        let trail = walk::trail(&self.key, &row.path);
        let plies_in_key = trail.len() - 1;
        let stage = self.stage(&row.path[..plies_in_key]);
        Look::unsolved(&row.node, &trail[plies_in_key], stage)
    }

    /// How far the student has got with the node at `path` in the key.
    fn stage(&self, path: &[usize]) -> Stage {
        let Some(question) = self.current_question() else { return Stage::Done };
        // By the time a node's value is asked for, its cut has been marked, so the cut moves may show.
        let is_below_question =
            path.len() > question.path.len() && path.starts_with(&question.path);
        if question.topic == Topic::Value && is_below_question {
            Stage::Done
        } else {
            question.step().stage(path)
        }
    }
}
