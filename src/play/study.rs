//! Stepping through a game's record, without disturbing the game.

use anyhow::Context;
use plyboard::History;

use super::games::Playable;
use super::record::{NodeId, Record};
use super::review::Note;

/// Where to go in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Next,
    First,
    Last,
    /// To the position after this many plies.
    To(usize),
    NextMistake,
    PreviousMistake,
}

/// What is known about a game from a file, besides its record.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Its number, names and result.
    pub title: String,
    /// Its error and its warnings.
    pub problems: Vec<String>,
    /// Whether the player takes over whichever side is to move, for want of a choice.
    pub any_side: bool,
}

/// One line of a record, and a place in it.
pub struct Study<G: Playable> {
    /// The file that the game has just been opened from, if it has.
    pub source: Option<Source>,
    /// The line's nodes, from the start.
    line: Vec<NodeId>,
    game: History<G>,
    /// The plies played up to the position shown.
    plies: usize,
    /// The notes that have come so far, from the last move backward.
    notes: Vec<Note<G>>,
}

impl<G: Playable> Study<G> {
    /// Shows the record's cursor, on the line that it is on.
    pub fn new(record: &Record<G>, source: Option<Source>) -> Self {
        let end = record.line_end(record.cursor());
        let (line, game) = (record.path(end), record.history_to(end));
        Study { source, line, game, plies: record.history().moves().len(), notes: Vec::new() }
    }

    /// The whole line.
    pub fn game(&self) -> &History<G> {
        &self.game
    }

    /// The plies played up to the position shown.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The plies of the whole line.
    pub fn length(&self) -> usize {
        self.game.moves().len()
    }

    /// The position shown.
    pub fn node(&self) -> NodeId {
        self.line[self.plies]
    }

    /// Takes in more notes, which come from the last move backward.
    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = Note<G>>) {
        self.notes.extend(notes);
    }

    /// The notes that have come, in the order of play.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note<G>> + ExactSizeIterator + Clone {
        self.notes.iter().rev()
    }

    /// The note on the move played after `plies` plies, once it has come.
    pub fn note(&self, plies: usize) -> Option<&Note<G>> {
        self.notes.get(self.length().checked_sub(plies + 1)?)
    }

    /// The mistakes found so far, in the order of play.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &Note<G>> + Clone {
        self.notes().filter(|note| note.fault().is_some())
    }

    /// Shows another position. Stepping between mistakes goes round from the last to the first.
    pub fn step(&mut self, step: Step) -> anyhow::Result<()> {
        let (now, last) = (self.plies, self.length());
        let mistakes: Vec<_> = self.mistakes().map(|note| note.ply).collect();
        let flawless = "there is no mistake in this game";
        self.plies = match step {
            Step::Back => now.checked_sub(1).context("this is the start")?,
            Step::Next => (now < last).then_some(now + 1).context("this is the end")?,
            Step::First => 0,
            Step::Last => last,
            Step::To(plies) => {
                (plies <= last).then_some(plies).context(format!("give a ply from 0 to {last}"))?
            }
            Step::NextMistake => {
                *mistakes.iter().find(|&&ply| ply > now).or(mistakes.first()).context(flawless)?
            }
            Step::PreviousMistake => {
                *mistakes.iter().rfind(|&&ply| ply < now).or(mistakes.last()).context(flawless)?
            }
        };
        Ok(())
    }
}
