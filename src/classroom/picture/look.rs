//! How a node looks at some moment of the search: its text and its tone.

use plyboard::Node;

use crate::classroom::labels::{Labelled, bound_sign, is_max, symbol};
use crate::classroom::walk::{Stage, best_so_far};

/// What a piece of a picture stands for, which decides its colour. Where edges share a line, the
/// tone that is later in this list shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// Pruned.
    Cut,
    /// Not reached yet.
    Waiting,
    /// A leaf whose score can be read, though the search has not reached it.
    Given,
    /// Searched.
    Done,
    /// On the best line.
    Best,
    /// Being searched.
    Open,
}

/// How one node is shown.
#[derive(Clone)]
pub struct Look {
    pub text: String,
    pub tone: Tone,
}

impl Look {
    /// The look of `node` when the search of it has reached this `stage`, with or without `pruning`.
    pub fn of<G: Labelled>(node: &Node<G>, stage: Stage, pruning: bool) -> Look {
        match stage {
            Stage::Waiting => Look::waiting(node),
            Stage::Open(done) => Look::open(node, done, pruning),
            Stage::Done => Look::finished(node),
        }
    }

    /// The look of a `node` that the search has not reached: a hollow symbol, or a dot if the game is over.
    fn waiting<G: Labelled>(node: &Node<G>) -> Look {
        let text = if node.outcome().is_some() {
            "·"
        } else if is_max(node) {
            "△"
        } else {
            "▽"
        };
        Look { text: text.into(), tone: Tone::Waiting }
    }

    /// The look of a `node` that has `done` of its moves searched: its best score so far. With
    /// `pruning` that is shown as a bound. Plain minimax has no bounds, so there it is in brackets.
    fn open<G: Labelled>(node: &Node<G>, done: usize, pruning: bool) -> Look {
        let Some(best) = best_so_far(node, done) else {
            return Look::with_symbol(node, "", Tone::Open);
        };
        let best = G::score_text(best);
        let value = if !pruning {
            format!("({best})")
        } else if is_max(node) {
            format!("≥{best}")
        } else {
            format!("≤{best}")
        };
        Look::with_symbol(node, &value, Tone::Open)
    }

    /// The look of a `node` that the search has finished with: its value, or ✗ if it was pruned.
    fn finished<G: Labelled>(node: &Node<G>) -> Look {
        let Some((score, bound)) = node.value() else {
            return Look { text: "✗".into(), tone: Tone::Cut };
        };
        let sign = if node.is_leaf() { "" } else { bound_sign(bound) };
        Look::with_symbol(node, &format!("{sign}{}", G::score_text(score)), Tone::Done)
    }

    /// The look of `node` in an exercise: a leaf shows its score, and a branch shows `blank`.
    pub fn blank<G: Labelled>(node: &Node<G>, blank: &str, tone: Tone) -> Look {
        match leaf_score(node) {
            Some(text) => Look { text, tone },
            None => Look::with_symbol(node, blank, tone),
        }
    }

    /// The look of a `node` of a bare tree that is being solved: every leaf shows its score, but a
    /// branch shows no value until its `stage` is done.
    ///
    /// `node` is from the whole tree. `searched` is the same node in the tree of the search, or the
    /// pruned node above it if the search never got there.
    pub fn unsolved<G: Labelled>(node: &Node<G>, searched: &Node<G>, stage: Stage) -> Look {
        match stage {
            Stage::Waiting if node.is_leaf() => Look::blank(node, "", Tone::Given),
            Stage::Waiting => Look::blank(node, "", Tone::Waiting),
            Stage::Open(_) => Look::blank(node, "?", Tone::Open),
            Stage::Done if searched.value().is_some() => Look::finished(searched),
            Stage::Done => {
                let score = leaf_score(node).unwrap_or_default();
                Look { text: format!("✗{score}"), tone: Tone::Cut }
            }
        }
    }

    /// The look that has `value` after the ▲ or ▼ of `node`. A leaf has no symbol.
    fn with_symbol<G: Labelled>(node: &Node<G>, value: &str, tone: Tone) -> Look {
        let symbol = if node.is_leaf() { "" } else { symbol(node).unwrap_or_default() };
        Look { text: format!("{symbol}{value}"), tone }
    }
}

/// The score of `node` as text, if it is a leaf.
fn leaf_score<G: Labelled>(node: &Node<G>) -> Option<String> {
    let (score, _) = node.value()?;
    if node.is_leaf() { Some(G::score_text(score)) } else { None }
}
