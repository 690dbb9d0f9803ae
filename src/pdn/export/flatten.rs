//! Taking the nesting out of a record's variations.
//!
//! The standard lets variations nest, but CheckerBoard ends a variation at the first `)`, and plays the
//! rest of it as the main line. So an inner variation goes after the outer one, and starts by repeating
//! the moves that lead to it. A comment ends those moves, and tells our reader to put it back.
//!
//! ```text
//! nested:  1. 11-15 (1. 9-14 22-18 (1... 22-17) 2. 5-9)
//! flat:    1. 11-15 (1. 9-14 22-18 2. 5-9) (1. 9-14 {inner variation} 1... 22-17)
//! ```

use crate::game::annotation::Comment;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;

/// The comment on the last move that an inner variation repeats.
pub const BRANCH_COMMENT: &str = "inner variation";

/// The moves and notes of `nested`, with every variation leaving from the main line.
pub fn flattened<G: Playable>(nested: &Record<G>) -> Record<G> {
    let mut flattener = Flattener { nested, flat: Record::new(*nested.start()) };
    *flattener.flat.annotate(NodeId::START) = nested.annotation(NodeId::START).clone();
    let mut end = NodeId::START;
    for main in nested.line(NodeId::START).skip(1) {
        let next = flattener.copy_with_notes(end, main);
        for &head in &nested.alternatives(main)[1..] {
            flattener.add_variation(end, &[], head);
        }
        end = next;
    }
    flattener.flat
}

/// Copies the moves of one record to another. A `start` or an `end` is a node of the flat record, and
/// any other node is one of the nested record.
struct Flattener<'r, G: Playable> {
    nested: &'r Record<G>,
    flat: Record<G>,
}

impl<G: Playable> Flattener<'_, G> {
    /// Adds at `start` the variation that begins with `head` after the moves of `lead_in`, and then all
    /// the variations inside it.
    fn add_variation(&mut self, start: NodeId, lead_in: &[NodeId], head: NodeId) {
        let nested = self.nested;
        let line: Vec<NodeId> = nested.line(head).collect();
        let mut end = self.add_lead_in(start, lead_in);
        for &node in &line {
            end = self.copy_with_notes(end, node);
            // These two texts are moved to other places below.
            if node == head {
                self.flat.annotate(end).preface = Comment::default();
            } else if nested.alternatives(node).len() > 1 {
                self.flat.annotate(end).afterword = Comment::default();
            }
        }
        self.introduce_latest(start, &nested.annotation(head).preface);

        // The last fork comes first. Each inner variation then repeats a part of the one just before
        // it, so there is no doubt where it belongs, even if two variations start with the same move.
        for (index, &node) in line.iter().enumerate().skip(1).rev() {
            if nested.alternatives(node).len() > 1 {
                self.add_inner_variations(start, &[lead_in, &line[..index]].concat(), node);
            }
        }
    }

    /// Adds at `start` the variations of the move to `node`, which the moves of `lead_in` lead to. Any
    /// comment that follows them becomes the preface of one more, which has no moves of its own.
    fn add_inner_variations(&mut self, start: NodeId, lead_in: &[NodeId], node: NodeId) {
        let nested = self.nested;
        for &head in &nested.alternatives(node)[1..] {
            self.add_variation(start, lead_in, head);
        }
        let afterword = &nested.annotation(node).afterword;
        if !afterword.is_empty() {
            self.add_lead_in(start, lead_in);
            self.introduce_latest(start, afterword);
        }
    }

    /// Adds at `start` the bare moves of `lead_in`, if it has any, with the [`BRANCH_COMMENT`] on the
    /// last. Returns where they end.
    fn add_lead_in(&mut self, start: NodeId, lead_in: &[NodeId]) -> NodeId {
        let mut end = start;
        for &node in lead_in {
            end = self.copy_move(end, node);
        }
        if end != start {
            self.flat.annotate(end).comment = Comment::of(BRANCH_COMMENT);
        }
        end
    }

    /// Gives a `preface` to the latest variation at `start`.
    fn introduce_latest(&mut self, start: NodeId, preface: &Comment) {
        if let Some(&head) = self.flat.children(start).last() {
            self.flat.annotate(head).preface = preface.clone();
        }
    }

    /// Adds after `end` the move to `node` with all that is written about it, and returns the new end.
    fn copy_with_notes(&mut self, end: NodeId, node: NodeId) -> NodeId {
        let copy = self.copy_move(end, node);
        *self.flat.annotate(copy) = self.nested.annotation(node).clone();
        copy
    }

    /// Adds after `end` the move to `node`, and returns the new end.
    fn copy_move(&mut self, end: NodeId, node: NodeId) -> NodeId {
        match self.nested.parent_and_move(node) {
            Some((_parent, mv)) => self.flat.add(end, mv),
            None => end,
        }
    }
}
