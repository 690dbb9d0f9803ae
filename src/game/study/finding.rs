//! The sentence that tells of a move.

use crate::game::annotation::Marks;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;

/// The sentence that says who made the move to `node`, with the marks that it has been given.
pub fn played<G: Playable>(record: &Record<G>, node: NodeId) -> Option<String> {
    let (before, mv) = record.origin(node)?;
    let (position, marks) = (record.position(before), &record.annotation(node).marks);
    let mover = position.side_name(position.turn());
    Some(match marks[..] {
        [] => position.played(mv),
        _ => format!("{mover} played {}{}", position.name_move(mv), Marks(marks)),
    })
}
