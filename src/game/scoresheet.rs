//! Moves numbered as a score sheet has them, and a record's moves in the order that a book prints.

use std::ops::Range;

use plyboard::{Game, History, Side};

use super::record::{NodeId, Record};

/// One numbered line of a score sheet: the plies of the first side's turn, then of the second's.
/// A Kalah turn may be several plies, and a turn that was not played is none.
pub type Round = [Range<usize>; 2];

/// The game's rounds in order; the first is move 1.
pub fn rounds<G: Game>(game: &History<G>) -> Vec<Round> {
    let (mut rounds, mut ply) = (Vec::new(), 0);
    while ply < game.moves().len() {
        rounds.push(Side::BOTH.map(|side| {
            let start = ply;
            while ply < game.moves().len() && game.positions()[ply].turn() == side {
                ply += 1;
            }
            start..ply
        }));
    }
    rounds
}

/// The number of the move to be played `after` a ply of move `number`, which was played `before`.
pub fn next_number<G: Game>(number: usize, before: &G, after: &G) -> usize {
    number + usize::from((before.turn(), after.turn()) == (Side::Second, Side::First))
}

/// The number of the move that `ply` belongs to, or would if it were played.
pub fn move_number<G: Game>(game: &History<G>, ply: usize) -> usize {
    game.positions()[..=ply].windows(2).fold(1, |number, it| next_number(number, &it[0], &it[1]))
}

/// One move of a [`scoresheet`].
#[derive(Clone, Copy, Debug)]
pub struct ListedMove {
    pub node: NodeId,
    /// How many variations it is inside.
    pub depth: usize,
    /// Whether it starts a line, or takes one up again after a variation.
    pub starts_paragraph: bool,
    number: usize,
    mover: Side,
    /// Whether it is the first of its side's turn.
    pub starts_turn: bool,
}

impl ListedMove {
    /// What stands before the move: `3. `, `3... ` or nothing. After a break it always has its number.
    pub fn prefix(&self, is_after_break: bool) -> String {
        match (self.mover, is_after_break || self.starts_paragraph) {
            (Side::First, is_new) if is_new || self.starts_turn => format!("{}. ", self.number),
            (Side::Second, true) => format!("{}... ", self.number),
            _ => String::new(),
        }
    }
}

/// Every move, with each variation just after the move that it replaces.
///
/// A depth-first walk with its own stack, so that no record is too deep: O(n) time and space.
pub fn scoresheet<G: Game>(record: &Record<G>) -> Vec<ListedMove> {
    let (mover, first) = (record.start().turn(), record.children(NodeId::START).first());
    let start = |&node| ListedMove {
        node,
        depth: 0,
        starts_paragraph: true,
        number: 1,
        mover,
        starts_turn: true,
    };
    let (mut items, mut stack) = (Vec::new(), Vec::from_iter(first.map(start)));
    while let Some(item) = stack.pop() {
        items.push(item);
        let Some((before, _)) = record.played(item.node) else { continue };
        let after = record.position(item.node);
        let variations = match record.alternatives(item.node) {
            [main, others @ ..] if *main == item.node => others,
            _ => &[],
        };
        stack.extend(record.children(item.node).first().map(|&node| ListedMove {
            node,
            depth: item.depth,
            starts_paragraph: !variations.is_empty(),
            number: next_number(item.number, &before, after),
            mover: after.turn(),
            starts_turn: before.turn() != after.turn(),
        }));
        let inner =
            |&node| ListedMove { node, depth: item.depth + 1, starts_paragraph: true, ..item };
        stack.extend(variations.iter().rev().map(inner));
    }
    items
}
