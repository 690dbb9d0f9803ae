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
        let opening = opening_notes(&variation.notes, &variation.moves, &resolved.moves);
        let (fork, repeated) = self.follow_lead_in(parent, &variation.moves, &resolved.moves);
        let new_moves = &resolved.moves[repeated..];
        if repeated > 0
            && opening.is_empty()
            && self.try_afterword(fork, &variation.moves, new_moves)
        {
            return true;
        }
        let place = self.record.children(fork).len();
        let number_at_fork = number_after(start, number, &resolved.moves[..repeated]);
        self.add_line(fork, number_at_fork, &variation.moves, new_moves);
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

    /// Follows the first `moves` of a variation from `start`, as long as they only repeat an earlier
    /// variation. That is how an inner variation is written without nesting. Returns the node at which
    /// the two part, and how many moves were repeated.
    fn follow_lead_in(
        &self,
        start: NodeId,
        written: &[WrittenMove],
        moves: &[(usize, G::Move)],
    ) -> (NodeId, usize) {
        let mut node = start;
        let mut repeated = 0;
        // The last move is never followed, since a variation needs a move of its own.
        for pair in moves.windows(2) {
            let (index, mv) = pair[0];
            let (next_index, _) = pair[1];
            let has_notes = written[index..next_index].iter().any(|part| !part.notes.is_empty());
            let mut latest_first = self.record.children(node).iter().rev().copied();
            let earlier = latest_first.find(|&child| self.record.origin(child) == Some((node, mv)));
            match earlier {
                Some(child) if !has_notes && !self.record.children(child).is_empty() => {
                    node = child
                }
                _ => break,
            }
            repeated += 1;
        }
        (node, repeated)
    }

    /// Reads the end of a variation as the comment that follows the variations at `fork`, if it is one,
    /// and says whether it was. It is if the `moves` left are only the main move there, with a comment.
    fn try_afterword(
        &mut self,
        fork: NodeId,
        written: &[WrittenMove],
        moves: &[(usize, G::Move)],
    ) -> bool {
        let &[(index, mv)] = moves else { return false };
        let [last] = &written[index..] else { return false };
        let [Note::Comment(text)] = last.notes[..] else { return false };
        let &[main, _variation, ..] = self.record.children(fork) else { return false };
        if self.record.origin(main) != Some((fork, mv)) {
            return false;
        }
        self.record.annotate(main).afterword.add(text);
        true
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
