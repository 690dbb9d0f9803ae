//! Building a record's tree from its movetext: the moves, their notes and their variations.

use super::game_type::GameType;
use super::movetext::{Movetext, WrittenMove};
use super::resolve::resolve;
use super::tags::Fault;
use super::token::Note;
use crate::game::annotation::Comment;
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::next_number;
use crate::rules::Playable;

/// Fills a record from a file that names its squares and sides as `game_type` says.
pub struct Grower<'r, G: Playable> {
    pub record: &'r mut Record<G>,
    pub game_type: GameType,
}

impl<G: Playable> Grower<'_, G> {
    /// Adds `movetext` to the empty record as its main line. What cannot be read as moves is kept as a
    /// comment on the last move that can.
    pub fn main_line(
        &mut self,
        movetext: &Movetext,
        warnings: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        let resolved = resolve(*self.record.start(), 1, &movetext.moves, self.game_type, warnings);
        let (read, unread) = match &resolved.fault {
            Some((index, _)) => (&movetext.moves[..*index], Some(movetext.moves[*index].start)),
            None => (&movetext.moves[..], movetext.unread),
        };
        self.add_notes(NodeId::START, 1, &opening_notes(&movetext.notes, read, &resolved.moves));
        let end = self.add_line(NodeId::START, 1, read, &resolved.moves);
        if let Some(start) = unread {
            self.latest_comment(end).add(&movetext.text[start..]);
        }
        if let Some((_index, fault)) = resolved.fault {
            return Err(fault);
        }
        match &movetext.fault {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }

    /// Adds a line after the node `start`, where move `number` is to be played, and returns its last
    /// node. Each of the `moves` comes with the index of the `written` move that it starts at.
    fn add_line(
        &mut self,
        start: NodeId,
        mut number: usize,
        written: &[WrittenMove],
        moves: &[(usize, G::Move)],
    ) -> NodeId {
        let mut node = start;
        for (ply, &(index, mv)) in moves.iter().enumerate() {
            let before = *self.record.position(node);
            node = self.record.add(node, mv);
            // This move has the notes of all that is written up to the next, such as its later legs.
            let next_index = moves.get(ply + 1).map_or(written.len(), |&(next, _)| next);
            for part in &written[index..next_index] {
                self.add_notes(node, number, &part.notes);
            }
            number = next_number(number, &before, self.record.position(node));
        }
        node
    }

    /// Attaches `notes` to the move that leads to `node`, which is a part of move `number`.
    fn add_notes(&mut self, node: NodeId, number: usize, notes: &[Note]) {
        for &note in notes {
            match note {
                Note::Mark(mark) => {
                    self.record.annotate(node).marks.push(self.game_type.mark(mark));
                }
                Note::Comment(text) => self.latest_comment(node).add(text),
                Note::Brackets(text) => {
                    let is_variation = self.try_variation(node, number, text);
                    if !is_variation {
                        self.latest_comment(node).add(text);
                    }
                }
            }
        }
    }

    /// The comment that more text about the move to `node` is added to. Once the move has variations,
    /// that is the one which follows them.
    fn latest_comment(&mut self, node: NodeId) -> &mut Comment {
        let has_variations =
            self.record.alternatives(node).last().is_some_and(|&last| last != node);
        let annotation = self.record.annotate(node);
        if has_variations { &mut annotation.afterword } else { &mut annotation.comment }
    }

    /// Adds the `text` of round brackets as an alternative to the move that leads to `node`, if it is a
    /// legal line, and says whether it was.
    ///
    /// Each level of brackets is read again for the levels inside it. That takes longer than one pass,
    /// but it keeps prose in brackets from ever spoiling a game.
    fn try_variation(&mut self, node: NodeId, number: usize, text: &str) -> bool {
        let Some((parent, _)) = self.record.origin(node) else { return false };
        let Some(variation) = Movetext::of_brackets(text) else { return false };
        let start = *self.record.position(parent);
        let resolved = resolve(start, number, &variation.moves, self.game_type, &mut Vec::new());
        if resolved.fault.is_some() || resolved.moves.is_empty() {
            return false;
        }
        let place = self.record.children(parent).len();
        self.add_line(parent, number, &variation.moves, &resolved.moves);
        let head = self.record.children(parent)[place];

        // Any text since the previous variation introduces this one.
        let introduction = std::mem::take(&mut self.record.annotate(node).afterword);
        let annotation = self.record.annotate(head);
        annotation.preface = introduction;
        for note in opening_notes(&variation.notes, &variation.moves, &resolved.moves) {
            match note {
                Note::Mark(mark) => annotation.marks.push(self.game_type.mark(mark)),
                Note::Brackets(text) | Note::Comment(text) => annotation.preface.add(text),
            }
        }
        true
    }
}

/// All the notes before the first of the legal `moves` of a line. Those are its `leading` ones, and any
/// after a `written` move that turned out to be a move number without its dot.
fn opening_notes<'a, M>(
    leading: &[Note<'a>],
    written: &[WrittenMove<'a>],
    moves: &[(usize, M)],
) -> Vec<Note<'a>> {
    let first_index = moves.first().map_or(written.len(), |&(index, _)| index);
    let mut notes = leading.to_vec();
    for move_number in &written[..first_index] {
        notes.extend(&move_number.notes);
    }
    notes
}
