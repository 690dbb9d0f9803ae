//! A record's moves in reading order, as a book prints them.

use plyboard::Side;

use crate::game::record::{NodeId, Record};
use crate::game::turns::next_number;
use crate::rules::Playable;

/// One move of the sheet.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub node: NodeId,
    /// How many variations it is inside.
    pub depth: usize,
    /// Whether it starts a line, or takes one up again after a variation.
    pub starts_paragraph: bool,
    number: usize,
    /// Whether it is the first of its side's turn.
    starts_turn: bool,
}

impl Item {
    /// What stands before the move: `3. `, `3... ` or nothing.
    pub fn prefix<G: Playable>(&self, record: &Record<G>) -> String {
        match record.origin(self.node).map(|(before, _)| record.position(before).turn()) {
            Some(Side::First) if self.starts_turn || self.starts_paragraph => {
                format!("{}. ", self.number)
            }
            Some(Side::Second) if self.starts_paragraph => format!("{}... ", self.number),
            _ => String::new(),
        }
    }

    /// The move itself.
    pub fn text<G: Playable>(&self, record: &Record<G>) -> String {
        let origin = record.origin(self.node);
        origin.map_or(String::new(), |(before, mv)| record.position(before).write_move(mv))
    }
}

/// Every move, with each variation just after the move that it replaces.
///
/// A depth-first walk with its own stack, so that no record is too deep: O(n) time and space.
pub fn sheet<G: Playable>(record: &Record<G>) -> Vec<Item> {
    let first = record.children(NodeId::START).first();
    let start =
        |&node| Item { node, depth: 0, starts_paragraph: true, number: 1, starts_turn: true };
    let (mut items, mut stack) = (Vec::new(), Vec::from_iter(first.map(start)));
    while let Some(item) = stack.pop() {
        items.push(item);
        let Some((before, _)) = record.origin(item.node) else { continue };
        let (before, after) = (record.position(before), record.position(item.node));
        let variations = match record.alternatives(item.node) {
            [main, others @ ..] if *main == item.node => others,
            _ => &[],
        };
        stack.extend(record.children(item.node).first().map(|&node| Item {
            node,
            depth: item.depth,
            starts_paragraph: !variations.is_empty(),
            number: next_number(item.number, before, after),
            starts_turn: before.turn() != after.turn(),
        }));
        let inner = |&node| Item { node, depth: item.depth + 1, starts_paragraph: true, ..item };
        stack.extend(variations.iter().rev().map(inner));
    }
    items
}
