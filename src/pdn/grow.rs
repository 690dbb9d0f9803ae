//! Growing a record's tree from its movetext: the moves, their notes and their variations.

use std::mem::take;

use super::game_type::GameType;
use super::lexer::Note;
use super::movetext::{MoveText, Movetext};
use super::resolve::{Resolved, resolve};
use super::tags::Fault;
use crate::game::annotation::Comment;
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::next_number;
use crate::rules::Playable;

/// A record being filled from a file that names its squares and sides as `game_type` does.
pub struct Grower<'r, G: Playable> {
    pub record: &'r mut Record<G>,
    pub game_type: GameType,
}

impl<G: Playable> Grower<'_, G> {
    /// Adds the main line to an empty record. What cannot be read as moves is kept as a comment.
    pub fn main_line(
        &mut self,
        movetext: &Movetext,
        warnings: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let Resolved { moves, fault } =
            resolve(*self.record.start(), 1, &movetext.moves, self.game_type, warnings);
        let read = fault.as_ref().map_or(movetext.moves.len(), |&(index, _)| index);
        self.notes(NodeId::START, 1, &movetext.notes);
        let end = self.line(NodeId::START, 1, &movetext.moves[..read], moves);
        let unread = movetext.moves.get(read).map(|text| text.start).or(movetext.unread);
        self.comment(end).add(unread.map_or("", |start| &movetext.text[start..]));
        fault.map(|(_, fault)| fault).or(movetext.fault.clone()).map_or(Ok(()), Err)
    }

    /// Adds `moves` after `node`, where move `number` is to be played, with the notes of their
    /// `texts`. Returns the last node.
    fn line(
        &mut self,
        mut node: NodeId,
        mut number: usize,
        texts: &[MoveText],
        moves: Vec<(usize, G::Move)>,
    ) -> NodeId {
        let (mut moves, mut played) = (moves.into_iter().peekable(), number);
        for (index, text) in texts.iter().enumerate() {
            if let Some((_, mv)) = moves.next_if(|&(at, _)| at == index) {
                let before = *self.record.position(node);
                node = self.record.add(node, mv);
                played = number;
                number = next_number(number, &before, self.record.position(node));
            }
            self.notes(node, played, &text.notes);
        }
        node
    }

    /// Attaches `notes` to the move that leads to `node`, which is part of move `number`.
    fn notes(&mut self, node: NodeId, number: usize, notes: &[Note]) {
        for &note in notes {
            match note {
                Note::Mark(mark) => {
                    self.record.annotate(node).marks.push(self.game_type.mark(mark))
                }
                Note::Brackets(text) if self.variation(node, number, text).is_some() => {}
                Note::Brackets(text) | Note::Comment(text) => self.comment(node).add(text),
            }
        }
    }

    /// Where more text about the move to `node` goes: after its variations, once it has any.
    fn comment(&mut self, node: NodeId) -> &mut Comment {
        let is_last = self.record.alternatives(node).last().is_none_or(|&last| last == node);
        let written = self.record.annotate(node);
        if is_last { &mut written.comment } else { &mut written.afterword }
    }

    /// Adds `text` as an alternative to the move that leads to `node`, if it is a legal one. Any
    /// text since an earlier alternative becomes its preface.
    ///
    /// Each level of brackets is read again for the levels inside it, which keeps prose in brackets
    /// from ever spoiling a game: O(n d) time and O(n) space for n bytes nested d deep.
    fn variation(&mut self, node: NodeId, number: usize, text: &str) -> Option<()> {
        let ((before, _), line) = (self.record.origin(node)?, Movetext::of_brackets(text)?);
        let (start, place) = (*self.record.position(before), self.record.children(before).len());
        let found = resolve(start, number, &line.moves, self.game_type, &mut Vec::new());
        let (None, &[(first, _), ..]) = (&found.fault, &found.moves[..]) else { return None };
        let moves = found.moves.iter().map(|&(at, mv)| (at - first, mv));
        self.line(before, number, &line.moves[first..], moves.collect());
        let between = take(&mut self.record.annotate(node).afterword);
        let head = self.record.annotate(self.record.children(before)[place]);
        head.preface = between;
        for &note in line.notes.iter().chain(line.moves[..first].iter().flat_map(|it| &it.notes)) {
            match note {
                Note::Mark(mark) => head.marks.push(self.game_type.mark(mark)),
                Note::Brackets(text) | Note::Comment(text) => head.preface.add(text),
            }
        }
        Some(())
    }
}
