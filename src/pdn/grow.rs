//! Building a record's tree from its movetext: the moves, their notes and their variations.

use super::export::BRANCH_COMMENT;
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
        let Some((parent, _)) = self.record.parent_and_move(node) else { return false };
        let Some(variation) = Movetext::of_brackets(text) else { return false };
        let start = *self.record.position(parent);
        let resolved = resolve(start, number, &variation.moves, self.game_type, &mut Vec::new());
        if resolved.fault.is_some() || resolved.moves.is_empty() {
            return false;
        }
        let opening = opening_notes(&variation.notes, &variation.moves, &resolved.moves);
        let (fork, repeated) =
            self.inner_fork(parent, &variation.moves, &resolved.moves).unwrap_or((parent, 0));
        let (lead_in, new_moves) = resolved.moves.split_at(repeated);
        if new_moves.is_empty() {
            // These brackets only hold the comment that follows the variations at the fork.
            let main = self.record.children(fork)[0];
            self.add_notes(main, number, &opening);
            return true;
        }
        let place = self.record.children(fork).len();
        self.add_line(fork, number_after(start, number, lead_in), &variation.moves, new_moves);
        let head = self.record.children(fork)[place];

        // Any text since the previous variation introduces this one.
        let introduction = std::mem::take(&mut self.record.annotate(node).afterword);
        let annotation = self.record.annotate(head);
        annotation.preface = introduction;
        for note in opening {
            match note {
                Note::Mark(mark) => annotation.marks.push(self.game_type.mark(mark)),
                Note::Brackets(text) | Note::Comment(text) => annotation.preface.add(text),
            }
        }
        true
    }

    /// Where the variation of these `moves` from `start` belongs, if it is an inner one that was written
    /// without nesting. Such a variation repeats moves of the one before it, and then has the
    /// [`BRANCH_COMMENT`]. Returns the node at which the two part, and how many moves were repeated.
    fn inner_fork(
        &self,
        start: NodeId,
        written: &[WrittenMove],
        moves: &[(usize, G::Move)],
    ) -> Option<(NodeId, usize)> {
        let first_noted = written.iter().position(|part| !part.notes.is_empty())?;
        let [Note::Comment(text)] = written[first_noted].notes[..] else { return None };
        if Comment::of(text) != Comment::of(BRANCH_COMMENT) {
            return None;
        }
        let repeated = moves.iter().take_while(|&&(index, _)| index <= first_noted).count();
        let mut node = start;
        for &(_index, mv) in &moves[..repeated] {
            let &latest = self.record.children(node).last()?;
            if self.record.parent_and_move(latest) != Some((node, mv)) {
                return None;
            }
            node = latest;
        }
        let goes_on = !self.record.children(node).is_empty();
        if goes_on { Some((node, repeated)) } else { None }
    }
}

/// The number of the move to be played after `moves`, which start from `position` in move `number`.
fn number_after<G: Playable>(
    mut position: G,
    mut number: usize,
    moves: &[(usize, G::Move)],
) -> usize {
    for &(_index, mv) in moves {
        let next = position.play(mv);
        number = next_number(number, &position, &next);
        position = next;
    }
    number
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
