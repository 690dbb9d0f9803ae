//! Working a typed tree by hand: the questions in the order of the search, and their marking.

use plyboard::{Bound, Score, Tree};

use super::explain;
use super::labels::{Labelled, edges, mover, name, relation};
use super::picture::{Look, Tone};
use super::typed::Typed;
use super::walk::{self, Path, Row, Stage, Step, pruned, searched};
use crate::text::counted;

/// What is asked about a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// Whether its other moves are cut, after this many.
    Cut(usize),
    Value,
}

/// One question.
struct Question {
    path: Path,
    topic: Topic,
    /// The moment just before the answer shows.
    after: Step,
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

/// How an answer was marked.
pub struct Marked {
    pub is_right: bool,
    /// The verdict and its reason.
    pub text: String,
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

    /// The questions about the tree at `root`. Nothing is ever cut at the root, so that is not asked.
    pub fn new(root: Typed, pruning: bool) -> Quiz {
        let key = root.searched(pruning);
        let steps =
            std::iter::successors(Some(Step::reaching(&key, Path::new())), |step| step.next(&key));
        let asked = steps.filter(|step| step.is_done).flat_map(|after| {
            let topics = after.path.split_last().map(|(index, path)| {
                let (node, done) = (walk::node_at(&key, path), index + 1);
                let cut = (pruning && !path.is_empty() && done < node.children().len())
                    .then_some(Topic::Cut(done));
                (path.to_vec(), [cut, (done == searched(&node)).then_some(Topic::Value)])
            });
            let (path, topics) = topics.unwrap_or_default();
            topics.into_iter().flatten().map(move |topic| Question {
                path: path.clone(),
                topic,
                after: after.clone(),
            })
        });
        let questions = asked.collect();
        Quiz { whole: root.searched(false), key, questions, answered: 0, right: 0 }
    }

    /// The node that is asked about now.
    pub fn subject(&self) -> Option<&[usize]> {
        self.questions.get(self.answered).map(|question| &question.path[..])
    }

    /// The question to answer now, with its number, unless all are answered.
    pub fn question(&self) -> Option<String> {
        let Question { path, topic, .. } = self.questions.get(self.answered)?;
        let node = walk::node_at(&self.key, path);
        let (number, who, name) = (self.answered + 1, mover(&node), name(&node));
        Some(match topic {
            Topic::Cut(done) => format!(
                "{number}. {who} has tried {} at {name}. Are the rest cut? (yes or no)",
                counted(*done, "move")
            ),
            Topic::Value => format!("{number}. What value does {who} return from {name}?"),
        })
    }

    /// Marks `answer`, and goes on to the next question. A value may have `=`, `≤` or `≥` before it.
    pub fn mark(&mut self, answer: &str) -> Result<Marked, NotAnAnswer> {
        let Question { path, topic, .. } =
            self.questions.get(self.answered).ok_or(NotAnAnswer::Over)?;
        let (node, answer) = (walk::node_at(&self.key, path), answer.trim().to_lowercase());
        let (is_right, reason) = match *topic {
            Topic::Cut(done) => {
                let says_cut = match &*answer {
                    "y" | "yes" => true,
                    "n" | "no" => false,
                    _ => return Err(NotAnAnswer::YesOrNo),
                };
                let is_cut = done == searched(&node);
                let [alpha, beta] = node.window_after(done).map(edges::<Typed>).unwrap_or_default();
                let reason = match is_cut {
                    true => explain::cut_off(&walk::trail(&self.key, path), "here"),
                    false => format!("α = {alpha} and β = {beta}. As α < β, the search goes on."),
                };
                (says_cut == is_cut, reason)
            }
            Topic::Value => {
                let answer = answer.replace("<=", "≤").replace(">=", "≥").replace('−', "-");
                let number = answer.trim_start_matches(['=', '≤', '≥']);
                let points: i32 = number.trim().parse().map_err(|_| NotAnAnswer::Number)?;
                let (score, bound) = node.value().ok_or(NotAnAnswer::Over)?;
                let is_true_value = pruned(&node) == 0
                    && walk::node_at(&self.whole, path).value() == Some((score, Bound::Exact));
                let is_related = number == answer
                    || answer.starts_with(relation(bound))
                    || (answer.starts_with('=') && is_true_value);
                (score.points() == points && is_related, self.reason_for(path, score))
            }
        };
        self.answered += 1;
        self.right += usize::from(is_right);
        Ok(Marked {
            is_right,
            text: format!("{} {reason}", if is_right { "Right." } else { "Wrong." }),
        })
    }

    /// Why the node at `path` returns `score`.
    fn reason_for(&self, path: &[usize], score: Score) -> String {
        let node = walk::node_at(&self.key, path);
        match node.value().filter(|_| pruned(&node) > 0) {
            Some((_, bound)) => format!(
                "{0} returns {1}, the best that {2} found before the cut. It is a bound: {0} {3} {1}.",
                name(&node),
                Typed::score_text(score),
                mover(&node),
                relation(bound)
            ),
            None => explain::node(&self.key, path, Stage::Done),
        }
    }

    /// The marks so far.
    pub fn score(&self) -> String {
        format!("{} of {} right", self.right, self.answered)
    }

    /// How a `row` of the whole tree looks now: every leaf shows, and nothing yet to be answered.
    pub fn look(&self, row: &Row<Typed>) -> Look {
        let question = self.questions.get(self.answered);
        let trail = walk::trail(&self.key, &row.path);
        let reached = &row.path[..trail.len() - 1];
        let known = walk::node_at(&self.key, &row.path);
        let stage = match question {
            // Once a node's value is asked for, its cut has been marked.
            Some(Question { topic: Topic::Value, path, .. })
                if reached.len() > path.len() && reached.starts_with(path) =>
            {
                Stage::Done
            }
            Some(question) => question.after.stage(reached),
            None => Stage::Done,
        };
        let leaf = row
            .node
            .value()
            .filter(|_| row.node.is_leaf())
            .map(|(score, _)| Typed::score_text(score));
        match stage {
            Stage::Done => Look::of(&known, stage, true),
            Stage::Open(_) => Look::valued(&row.node, "?", Tone::Open),
            Stage::Waiting => Look::valued(&row.node, &leaf.unwrap_or_default(), Tone::Waiting),
        }
    }
}
