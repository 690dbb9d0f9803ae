//! Moves numbered as a score sheet has them, and a record's moves in the order that a book prints.

use std::ops::Range;

use plyboard::{Game, History, Side};

use super::record::{NodeId, Record};

/// One numbered line of a score sheet: the plies of the first side's turn, then of the second's.
/// A ply is one move by one side. A Kalah turn may have several, and a turn not played has none.
pub type Round = [Range<usize>; 2];

/// The rounds of `game`, in order. The first is move 1.
pub fn rounds<G: Game>(game: &History<G>) -> Vec<Round> {
    let mut rounds = Vec::new();
    let mut ply = 0;
    while ply < game.moves().len() {
        let first = turn_from(game, ply, Side::First);
        let second = turn_from(game, first.end, Side::Second);
        ply = second.end;
        rounds.push([first, second]);
    }
    rounds
}

/// The plies that `side` plays in a row in `game`, from ply `start` on. There may be none.
fn turn_from<G: Game>(game: &History<G>, start: usize, side: Side) -> Range<usize> {
    let mut end = start;
    while end < game.moves().len() && game.positions()[end].turn() == side {
        end += 1;
    }
    start..end
}

/// The move number in the position `after` a ply, given the `number` in the position `before` it.
/// The number goes up when the turn comes back to the first side.
pub fn next_number<G: Game>(number: usize, before: &G, after: &G) -> usize {
    let starts_round = before.turn() == Side::Second && after.turn() == Side::First;
    if starts_round { number + 1 } else { number }
}

/// The number of the move that `ply` of `game` belongs to, or would if it were played.
pub fn move_number<G: Game>(game: &History<G>, ply: usize) -> usize {
    let mut number = 1;
    for pair in game.positions()[..=ply].windows(2) {
        number = next_number(number, &pair[0], &pair[1]);
    }
    number
}

/// This `number` as it is printed before a move by `mover`: `3. ` for the first side, and `3... ` for the second.
pub fn number_prefix(number: usize, mover: Side) -> String {
    match mover {
        Side::First => format!("{number}. "),
        Side::Second => format!("{number}... "),
    }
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
    /// The number to print before this move: `3. ` for the first side, `3... ` for the second, or
    /// nothing. A move that `is_after_break`, such as a comment, always has its number.
    pub fn prefix(&self, is_after_break: bool) -> String {
        let needs_number = is_after_break || self.starts_paragraph;
        let starts_move = self.mover == Side::First && self.starts_turn;
        if needs_number || starts_move {
            number_prefix(self.number, self.mover)
        } else {
            String::new()
        }
    }
}

/// Every move of `record`, with each variation just after the move that it replaces.
///
/// That is the order of a depth-first walk. The walk keeps its own stack, so that no record is too
/// deep for it. It takes O(n) time and space for n moves.
pub fn scoresheet<G: Game>(record: &Record<G>) -> Vec<ListedMove> {
    let mut sheet = Vec::new();
    let mut stack = Vec::new();
    if let Some(&node) = record.children(NodeId::START).first() {
        stack.push(ListedMove {
            node,
            depth: 0,
            starts_paragraph: true,
            number: 1,
            mover: record.start().turn(),
            starts_turn: true,
        });
    }
    while let Some(listed) = stack.pop() {
        sheet.push(listed);
        // What is pushed last comes off first, so the variations come before the rest of the line.
        if let Some(next) = next_in_line(record, listed) {
            stack.push(next);
        }
        let depth = listed.depth + 1;
        for &node in variations(record, listed.node).iter().rev() {
            stack.push(ListedMove { node, depth, starts_paragraph: true, ..listed });
        }
    }
    sheet
}

/// The move that follows `listed` in its line, if the line goes on.
fn next_in_line<G: Game>(record: &Record<G>, listed: ListedMove) -> Option<ListedMove> {
    let &node = record.children(listed.node).first()?;
    let (before, _) = record.played(listed.node)?;
    let after = record.position(listed.node);
    Some(ListedMove {
        node,
        depth: listed.depth,
        starts_paragraph: !variations(record, listed.node).is_empty(),
        number: next_number(listed.number, &before, after),
        mover: after.turn(),
        starts_turn: before.turn() != after.turn(),
    })
}

/// The first nodes of the variations that replace the move to `node`. Only a main move has any.
fn variations<G: Game>(record: &Record<G>, node: NodeId) -> &[NodeId] {
    match record.alternatives(node) {
        [main, others @ ..] if *main == node => others,
        _ => &[],
    }
}
