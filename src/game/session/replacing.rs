//! Putting another move in the place of one, as after a slip in copying a score sheet.

use std::collections::HashMap;

use super::Session;
use crate::game::facts::LineEnd;
use crate::game::record::{NodeId, Record};
use crate::game::refusal::{Refusal, require};
use crate::rules::Playable;

/// What came of replacing a move.
pub struct Replaced {
    /// The node of the new move.
    pub node: NodeId,
    /// How many later moves of its line were kept.
    pub kept: usize,
    /// The first old node of each line that had to be dropped, because its move is no longer legal.
    pub dropped: Vec<NodeId>,
    /// Whether those have notes, so that the old move stays as a variation with all that follows it.
    pub keeps_old_line: bool,
}

impl<G: Playable> Session<G> {
    /// Puts the legal move `mv` in the place of the move to `old`. The notes on that move stay, and so
    /// do the later moves and variations, as far as they are still legal.
    pub fn replace(&mut self, old: NodeId, mv: G::Move) -> Result<Replaced, Refusal> {
        let before = self.check_deletion(old)?;
        require(self.record.child(before, mv) != Some(old), "That is the move already.")?;
        require(
            self.record.child(before, mv).is_none(),
            "That move starts another line here. Go to it, and delete it or promote it.",
        )?;
        let node = self.record.add(before, mv);
        if !self.record.is_variation(old) {
            self.record.promote(node);
        }
        let (copies, dropped) = copy_onward(&mut self.record, old, node);
        let kept = self.record.line(old).skip(1).filter(|later| copies.contains_key(later)).count();

        // Play and the result move over to the copy, as far along it as there is one.
        let copy_of = |record: &Record<G>, end: NodeId| {
            record.path(end).iter().rev().find_map(|on_the_way| copies.get(on_the_way)).copied()
        };
        if let Some((end, result)) = self.facts.finish
            && let Some(copy) = copy_of(&self.record, end.node)
        {
            self.facts.finish = Some((LineEnd { node: copy, ..end }, result));
        }
        if let Some(copy) = copy_of(&self.record, self.facts.now.node) {
            self.go_to(copy);
        }
        let keeps_old_line = dropped.iter().any(|&first| has_notes(&self.record, first));
        if !keeps_old_line {
            self.record.remove(old);
        }
        Ok(Replaced { node, kept, dropped, keeps_old_line })
    }
}

/// Copies all that `record` has at and after the node `old` to the node `new`, as far as it is legal
/// there. Returns the copy of each node, and the first node of each line that has none.
///
/// The walk is depth-first with its own stack, so that no game is too long for it: O(n) time and
/// space for n moves.
fn copy_onward<G: Playable>(
    record: &mut Record<G>,
    old: NodeId,
    new: NodeId,
) -> (HashMap<NodeId, NodeId>, Vec<NodeId>) {
    let mut copies = HashMap::new();
    let mut dropped = Vec::new();
    let mut stack = vec![(old, new)];
    while let Some((old, new)) = stack.pop() {
        copies.insert(old, new);
        *record.annotate(new) = record.annotation(old).clone();
        for child in record.children(old).to_vec() {
            if let Some(mv) = same_move(record, child, record.position(new)) {
                stack.push((child, record.add(new, mv)));
            } else if !record.is_variation(child) {
                // Its variations go too, or one of them would pass for the move that was played.
                dropped.extend(record.children(old));
                break;
            } else {
                dropped.push(child);
            }
        }
    }
    (copies, dropped)
}

/// Whether the line of `record` that goes on from `first` has any comment, mark or variation.
fn has_notes<G: Playable>(record: &Record<G>, first: NodeId) -> bool {
    record
        .line(first)
        .any(|node| !record.annotation(node).is_blank() || record.alternatives(node).len() > 1)
}

/// The legal move of `position` that is written like the move to `node`, and is the same side's.
fn same_move<G: Playable>(record: &Record<G>, node: NodeId, position: &G) -> Option<G::Move> {
    let (old_position, old_move) = record.played(node)?;
    if old_position.turn() != position.turn() {
        return None;
    }
    let text = old_position.write_move(old_move);
    position.legal_moves().into_iter().find(|&mv| position.write_move(mv) == text)
}
