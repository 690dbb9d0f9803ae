//! Working a typed tree by hand: the questions in the order of the search, and their marking.

use plyboard::{Bound, Node, Tree};

use super::explain;
use super::labels::{edges_after, mover, name, relation};
use super::picture::Look;
use super::typed::Typed;
use super::walk::{self, Path, Stage, Step, TreeRow, pruned, searched};
use crate::text::{counted, is_dash};

/// What is asked about a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// Its α and β as the search enters it.
    Window,
    /// Whether its other moves are cut.
    Cut,
    Value,
}

/// One question, about the node at `path` once `done` of its moves are searched.
struct QuizQuestion {
    path: Path,
    done: usize,
    topic: Topic,
}

/// Adds the questions about `node` at `path` and all below it. The root has an open window and
/// no cut, so those are not asked. Depth first, as the search went: O(n d) time and space.
fn add_questions(
    node: &Node<Typed>,
    path: &Path,
    pruning: bool,
    questions: &mut Vec<QuizQuestion>,
) {
    let searched = searched(node);
    if pruning && !path.is_empty() && searched > 0 {
        questions.push(QuizQuestion { path: path.clone(), done: 0, topic: Topic::Window });
    }
    for (child, done) in node.children().zip(1..=searched) {
        add_questions(&child, &walk::below(path, done - 1), pruning, questions);
        if pruning && !path.is_empty() && done < node.children().len() {
            questions.push(QuizQuestion { path: path.clone(), done, topic: Topic::Cut });
        }
        if done == searched {
            questions.push(QuizQuestion { path: path.clone(), done, topic: Topic::Value });
        }
    }
}

/// The parts of an answer such as `3 inf`, `(3, inf)` or `α = 3 and β = +∞`, without their labels.
fn parts(answer: &str) -> Vec<&str> {
    let words = answer.split(|c: char| c.is_whitespace() || ",;=<>≤≥()[]".contains(c));
    words.filter(|word| !["", "a", "b", "α", "β", "alpha", "beta", "and"].contains(word)).collect()
}

/// An answer that is neither right nor wrong.
#[derive(Debug, thiserror::Error)]
pub enum NotAnAnswer {
    #[error("Answer yes or no.")]
    YesOrNo,
    #[error("Answer with a whole number.")]
    Number,
    #[error("Answer with α and then β, as in: -inf 7")]
    Window,
    #[error("There are no more questions.")]
    Over,
}

/// A quiz in progress.
pub struct Quiz {
    /// Every node, as the student sees them.
    pub whole: Tree<Typed>,
    key: Tree<Typed>,
    questions: Vec<QuizQuestion>,
    answered: usize,
    /// How many of those were passed over, and how many were right.
    passed: usize,
    pub right: usize,
    /// How many questions have had a number, which one about a window does not.
    numbered: usize,
}

impl Quiz {
    /// What the student is to do.
    pub const TASK: &str = "Search from left to right. ▲ is MAX and ▼ is MIN. A node returns the best score that it has seen, even after a cut.";

    /// The questions about the tree at `root`.
    pub fn new(root: Typed, pruning: bool) -> Quiz {
        let (key, mut questions) = (root.searched(pruning), Vec::new());
        add_questions(&key.root(), &Path::new(), pruning, &mut questions);
        Quiz {
            whole: root.searched(false),
            key,
            questions,
            answered: 0,
            passed: 0,
            right: 0,
            numbered: 0,
        }
    }

    /// The moment of the search that is asked about now: the node in question has just been
    /// entered, or a child of it is done.
    pub fn moment(&self) -> Option<Step> {
        let QuizQuestion { path, done, .. } = self.questions.get(self.answered)?;
        let child = done.checked_sub(1).map(|last| walk::below(path, last));
        Some(Step { is_done: child.is_some(), path: child.unwrap_or(path.clone()) })
    }

    /// The path of the node in question.
    pub fn subject(&self) -> Option<&Path> {
        self.questions.get(self.answered).map(|question| &question.path)
    }

    /// How many questions have been marked.
    pub fn asked(&self) -> usize {
        self.answered - self.passed
    }

    /// How many questions there are.
    pub fn total(&self) -> usize {
        self.questions.len()
    }

    /// Passes over the questions about windows up to the next of another kind, if `answer` is one word.
    /// A list of answers for the cuts and values alone then still fits.
    pub fn pass_over_windows(&mut self, answer: &str) {
        while parts(answer).len() == 1
            && self.questions.get(self.answered).is_some_and(|it| it.topic == Topic::Window)
        {
            (self.answered, self.passed) = (self.answered + 1, self.passed + 1);
        }
    }

    /// The question to answer now, with its number, unless all are answered.
    pub fn question(&self) -> Option<String> {
        let QuizQuestion { path, done, topic } = self.questions.get(self.answered)?;
        let (node, tried) = (walk::node_at(&self.key, path), counted(*done, "move"));
        let (number, who, name) = (self.numbered + 1, mover(&node), name(&node));
        Some(match topic {
            Topic::Window => {
                format!("The search enters {name}. What are α and β? (each a number, -inf or inf)")
            }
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
        let answer = answer.trim().to_lowercase().replace(is_dash, "-");
        let (is_right, reason) = match question.topic {
            Topic::Window => self.mark_window(&question.path, &answer)?,
            Topic::Cut => self.mark_cut(question, &answer)?,
            Topic::Value => self.mark_value(&question.path, &answer)?,
        };
        self.numbered += usize::from(question.topic != Topic::Window);
        self.answered += 1;
        self.right += usize::from(is_right);
        Ok((is_right, format!("{} {reason}", if is_right { "Right." } else { "Wrong." })))
    }

    /// Whether `answer` gives the window that the node at `path` is entered with, and why.
    fn mark_window(&self, path: &[usize], answer: &str) -> Result<(bool, String), NotAnAnswer> {
        let edge = |text: &&str| match text
            .replace("infinity", "∞")
            .replace("inf", "∞")
            .trim_start_matches('+')
        {
            "∞" => Some("+∞".into()),
            "-∞" => Some("-∞".into()),
            number => number.parse::<i32>().ok().map(|points| points.to_string()),
        };
        let given: Option<Vec<String>> = parts(answer).iter().map(edge).collect();
        let given = given.filter(|edges| edges.len() == 2).ok_or(NotAnAnswer::Window)?;
        let [node, parent] = [path, &path[..path.len() - 1]].map(|it| walk::node_at(&self.key, it));
        let reason = format!(
            "{} is entered{}, as they stand at {}.",
            name(&node),
            explain::with_window(&node),
            name(&parent)
        );
        Ok((given == edges_after(&node, 0), reason))
    }

    /// Whether `answer` is right about the cut in `question`, and why.
    fn mark_cut(
        &self,
        question: &QuizQuestion,
        answer: &str,
    ) -> Result<(bool, String), NotAnAnswer> {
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
        let answer = answer.replace("<=", "≤").replace(">=", "≥");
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
        format!("{} of {} right", self.right, self.asked())
    }

    /// How a `row` of the whole tree looks now: every leaf shows, and nothing yet to be answered.
    pub fn look(&self, row: &TreeRow<Typed>) -> Look {
        let trail = walk::trail(&self.key, &row.path);
        let (reached, known) = (&row.path[..trail.len() - 1], &trail[trail.len() - 1]);
        // Once a node's value is asked for, its cut has been marked.
        let is_marked = self.questions.get(self.answered).is_some_and(
            |QuizQuestion { path, topic, .. }| {
                *topic == Topic::Value && reached.len() > path.len() && reached.starts_with(path)
            },
        );
        let stage = self.moment().map_or(Stage::Done, |moment| moment.stage(reached));
        Look::unsolved(&row.node, known, if is_marked { Stage::Done } else { stage })
    }
}
