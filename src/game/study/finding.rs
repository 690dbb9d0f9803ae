//! What the computer finds about a move, and the sentences that tell of a move.

use plyboard::{History, Limit};

use crate::analysis::lines::best_line;
use crate::analysis::review::Note;
use crate::game::annotation::{Mark, Marks};
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;

/// The judgement of a move, and for a mistake the play that shows it to be one.
#[derive(Clone, Debug)]
pub struct Finding<G: Playable> {
    pub note: Note<G>,
    /// The better move, and what would follow it.
    pub better: Vec<G::Move>,
    /// The best play after the mistake.
    pub punishment: Vec<G::Move>,
}

impl<G: Playable> Finding<G> {
    /// Adds the lines to a note on one of the moves of `game`, if that move was a mistake.
    pub fn of(note: Note<G>, game: &History<G>, limit: &Limit) -> Self {
        if note.fault().is_none() {
            return Finding { note, better: Vec::new(), punishment: Vec::new() };
        }
        let mut before = game.clone();
        while before.moves().len() > note.ply {
            before.pop();
        }
        let [better, played] =
            [note.best, note.played].map(|choice| best_line(&before, choice, limit));
        Finding { note, better, punishment: played[1..].to_vec() }
    }

    /// Whether the move was a mistake.
    pub fn is_mistake(&self) -> bool {
        self.note.fault().is_some()
    }

    /// The line that punishes a mistake, as a sentence, unless the mistake ended the game.
    pub fn punished(&self) -> Option<String> {
        let after = self.note.position.play(self.note.played.0);
        (!self.punishment.is_empty())
            .then(|| format!("It is punished by {}.", written(&after, &self.punishment)))
    }

    /// Marks the mistake that led to `node`, says why, and adds the better line as a variation.
    pub fn write_into(&self, record: &mut Record<G>, node: NodeId) {
        let Some((before, _)) = record.origin(node).filter(|_| self.is_mistake()) else { return };
        let annotation = record.annotate(node);
        if !annotation.marks.iter().any(|mark| mark.is_reproach()) {
            annotation.marks.insert(0, Mark::MISTAKE);
        }
        let why = self.note.comment();
        if !annotation.comment.text().is_some_and(|text| text.contains(&why)) {
            [why].into_iter().chain(self.punished()).for_each(|it| annotation.comment.add(&it));
        }
        record.analyse(before, &self.better);
    }
}

/// `moves` from `position`, with spaces within a turn and commas between turns.
pub fn written<G: Playable>(position: &G, moves: &[G::Move]) -> String {
    let (mut text, mut position, mut gap) = (String::new(), *position, "");
    for &mv in moves {
        text = text + gap + &position.write_move(mv);
        let after = position.play(mv);
        (gap, position) = (if after.turn() == position.turn() { " " } else { ", " }, after);
    }
    text
}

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
