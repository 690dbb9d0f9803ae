//! Working a typed tree by hand: the questions in the order of the search, and their marking.

use plyboard::{Bound, Node, Tree};

use super::explain;
use super::labels::{edges_after, mover, name, relation};
use super::picture::{Look, Tone};
use super::typed::Typed;
use super::walk::{self, Path, Stage, Step, TreeRow, pruned, searched};
use crate::text::counted;

/// What is asked about a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// Whether its other moves are cut.
    Cut,
    Value,
}

/// One question, about the node at `path` once `done` of its moves are searched.
struct Question {
    path: Path,
    done: usize,
    topic: Topic,
}

/// Adds the questions about `node` at `path` and all below it. Nothing is ever cut at the root,
/// so that is not asked. Depth first, as the search went: O(n d) time and space.
fn add_questions(node: &Node<Typed>, path: &Path, pruning: bool, questions: &mut Vec<Question>) {
    let searched = searched(node);
    for (child, done) in node.children().zip(1..=searched) {
        add_questions(&child, &walk::below(path, done - 1), pruning, questions);
        if pruning && !path.is_empty() && done < node.children().len() {
            questions.push(Question { path: path.clone(), done, topic: Topic::Cut });
        }
        if done == searched {
            questions.push(Question { path: path.clone(), done, topic: Topic::Value });
        }
    }
}

/// An answer that is neither right nor wrong.
#[derive(Debug, thiserror::Error)]
pub enum NotAnAnswer {
    #[error("Answer yes or no.")]
    YesOrNo,
    #[error("Answer with a whole number.")]
    Number,
    #[error("There are no more questions.")]
    Over,
}

/// A quiz in progress.
pub struct Quiz {
    /// Every node, as the student sees them.
    pub whole: Tree<Typed>,
    key: Tree<Typed>,
    questions: Vec<Question>,
    answered: usize,
    right: usize,
}

impl Quiz {
    /// What the student is to do.
    pub const TASK: &str = "Search from left to right. ▲ is MAX and ▼ is MIN. A node returns the best score that it has seen, even after a cut.";

    /// The questions about the tree at `root`.
    pub fn new(root: Typed, pruning: bool) -> Quiz {
        let (key, mut questions) = (root.searched(pruning), Vec::new());
        add_questions(&key.root(), &Path::new(), pruning, &mut questions);
        Quiz { whole: root.searched(false), key, questions, answered: 0, right: 0 }
    }

    /// The moment of the search that is asked about now: a child of the node in question is done.
    pub fn moment(&self) -> Option<Step> {
        let Question { path, done, .. } = self.questions.get(self.answered)?;
        Some(Step { path: walk::below(path, done - 1), is_done: true })
    }

    /// The question to answer now, with its number, unless all are answered.
    pub fn question(&self) -> Option<String> {
        let Question { path, done, topic } = self.questions.get(self.answered)?;
        let (node, tried) = (walk::node_at(&self.key, path), counted(*done, "move"));
        let (number, who, name) = (self.answered + 1, mover(&node), name(&node));
        Some(match topic {
            Topic::Cut => format!(
                "{number}. {who} has tried {tried} at {name}. Are the rest cut? (yes or no)"
            ),
            Topic::Value => format!("{number}. What value does {who} return from {name}?"),
        })
    }

    /// Marks `answer`, and goes on to the next question. Returns whether it is right, and the
    /// verdict with its reason.
    pub fn mark(&mut self, answer: &str) -> Result<(bool, String), NotAnAnswer> {
        let question = self.questions.get(self.answered).ok_or(NotAnAnswer::Over)?;
        let answer = answer.trim().to_lowercase();
        let (is_right, reason) = match question.topic {
            Topic::Cut => self.mark_cut(question, &answer)?,
            Topic::Value => self.mark_value(&question.path, &answer)?,
        };
        self.answered += 1;
        self.right += usize::from(is_right);
        Ok((is_right, format!("{} {reason}", if is_right { "Right." } else { "Wrong." })))
    }

    /// Whether `answer` is right about the cut in `question`, and why.
    fn mark_cut(&self, question: &Question, answer: &str) -> Result<(bool, String), NotAnAnswer> {
        let says_cut = match answer {
            "y" | "yes" => true,
            "n" | "no" => false,
            _ => return Err(NotAnAnswer::YesOrNo),
        };
        let node = walk::node_at(&self.key, &question.path);
        if question.done == searched(&node) {
            return Ok((
                says_cut,
                explain::cut_off(&walk::trail(&self.key, &question.path), "here"),
            ));
        }
        let [alpha, beta] = edges_after(&node, question.done);
        Ok((!says_cut, format!("α = {alpha} and β = {beta}. As α < β, the search goes on.")))
    }

    /// Whether `answer` is the value at `path`, and why. It may have `=`, `≤` or `≥` before it.
    fn mark_value(&self, path: &[usize], answer: &str) -> Result<(bool, String), NotAnAnswer> {
        let answer = answer.replace("<=", "≤").replace(">=", "≥").replace('−', "-");
        let number = answer.trim_start_matches(['=', '≤', '≥']);
        let points: i32 = number.trim().parse().map_err(|_| NotAnAnswer::Number)?;
        let node = walk::node_at(&self.key, path);
        let (score, bound) = node.value().ok_or(NotAnAnswer::Over)?;
        let (sign, is_cut) = (relation(bound), pruned(&node) > 0);
        let is_true_value =
            !is_cut && walk::node_at(&self.whole, path).value() == Some((score, Bound::Exact));
        let is_related = number == answer
            || answer.starts_with(sign)
            || (answer.starts_with('=') && is_true_value);
        let (name, who, value) = (name(&node), mover(&node), score.points());
        let reason = match is_cut {
            true => format!(
                "{name} returns {value}, the best that {who} found before the cut. It is a bound: {name} {sign} {value}."
            ),
            false => explain::node(&self.key, path, Stage::Done),
        };
        Ok((value == points && is_related, reason))
    }

    /// The marks so far.
    pub fn score(&self) -> String {
        format!("{} of {} right", self.right, self.answered)
    }

    /// How a `row` of the whole tree looks now: every leaf shows, and nothing yet to be answered.
    pub fn look(&self, row: &TreeRow<Typed>) -> Look {
        let trail = walk::trail(&self.key, &row.path);
        let (reached, known) = (&row.path[..trail.len() - 1], &trail[trail.len() - 1]);
        // Once a node's value is asked for, its cut has been marked.
        let is_marked =
            self.questions.get(self.answered).is_some_and(|Question { path, topic, .. }| {
                *topic == Topic::Value && reached.len() > path.len() && reached.starts_with(path)
            });
        match self.moment().map_or(Stage::Done, |moment| moment.stage(reached)) {
            Stage::Open(_) => Look::blank(&row.node, "?", Tone::Open),
            Stage::Waiting if !is_marked => Look::blank(&row.node, "", Tone::Waiting),
            _ => Look::of(known, Stage::Done, true),
        }
    }
}
