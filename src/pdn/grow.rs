//! Growing a record's tree from its movetext: the moves, their notes and their variations.

use super::game_type::GameType;
use super::lexer::Note;
use super::movetext::{MoveText, Movetext};
use super::resolve::{Resolved, resolve};
use super::tags::Fault;
use crate::game::record::{NodeId, Record};
use crate::game::sheet::next_number;
use crate::rules::Playable;

/// Adds the main line to an empty record. What cannot be read as moves is kept as a comment.
pub fn main_line<G: Playable>(
    record: &mut Record<G>,
    movetext: &Movetext,
    game_type: GameType,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let Resolved { moves, fault } =
        resolve(*record.position(NodeId::START), 1, &movetext.moves, game_type, warnings);
    let read = fault.as_ref().map_or(movetext.moves.len(), |&(index, _)| index);
    add_notes(record, game_type, NodeId::START, 1, &movetext.notes);
    let end = add_line(record, game_type, NodeId::START, 1, &movetext.moves[..read], moves);
    let unread = movetext.moves.get(read).map(|text| text.start).or(movetext.unread);
    record.annotate(end).comment.add(unread.map_or("", |start| &movetext.text[start..]));
    fault.map(|(_, fault)| fault).or(movetext.fault.clone()).map_or(Ok(()), Err)
}

/// Adds `moves` after `node`, where move `number` is to be played, with the notes of their
/// `texts`. Returns the last node.
fn add_line<G: Playable>(
    record: &mut Record<G>,
    game_type: GameType,
    mut node: NodeId,
    mut number: usize,
    texts: &[MoveText],
    moves: Vec<(usize, G::Move)>,
) -> NodeId {
    let (mut moves, mut played) = (moves.into_iter().peekable(), number);
    for (index, text) in texts.iter().enumerate() {
        if let Some((_, mv)) = moves.next_if(|&(at, _)| at == index) {
            let before = *record.position(node);
            node = record.add(node, mv);
            (played, number) = (number, next_number(number, &before, record.position(node)));
        }
        add_notes(record, game_type, node, played, &text.notes);
    }
    node
}

/// Attaches `notes` to the move that leads to `node`, which is part of move `number`.
fn add_notes<G: Playable>(
    record: &mut Record<G>,
    game_type: GameType,
    node: NodeId,
    number: usize,
    notes: &[Note],
) {
    for &note in notes {
        match note {
            Note::Mark(mark) => record.annotate(node).marks.push(mark),
            Note::Brackets(text)
                if add_variation(record, game_type, node, number, text).is_some() => {}
            Note::Brackets(text) | Note::Comment(text) => record.annotate(node).comment.add(text),
        }
    }
}

/// Adds `text` as an alternative to the move that leads to `node`, if it is a legal one.
///
/// Each level of brackets is read again for the levels inside it, which keeps prose in brackets
/// from ever spoiling a game: O(n d) time and O(n) space for n bytes nested d deep.
fn add_variation<G: Playable>(
    record: &mut Record<G>,
    game_type: GameType,
    node: NodeId,
    number: usize,
    text: &str,
) -> Option<()> {
    let ((before, _), line) = (record.origin(node)?, Movetext::of_brackets(text)?);
    let found = resolve(*record.position(before), number, &line.moves, game_type, &mut Vec::new());
    let &(first, _) = found.moves.first().filter(|_| found.fault.is_none())?;
    let (moves, place) =
        (found.moves.iter().map(|&(at, mv)| (at - first, mv)), record.children(before).len());
    add_line(record, game_type, before, number, &line.moves[first..], moves.collect());
    let annotation = record.annotate(record.children(before)[place]);
    for &note in line.notes.iter().chain(line.moves[..first].iter().flat_map(|text| &text.notes)) {
        match note {
            Note::Mark(mark) => annotation.marks.push(mark),
            Note::Brackets(text) | Note::Comment(text) => annotation.preface.add(text),
        }
    }
    Some(())
}
