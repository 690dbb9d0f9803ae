//! One sitting at a repertoire: which line comes next, and the verdict on each of the player's moves.

use std::collections::HashSet;

use anyhow::{Context, ensure};
use plyboard::{History, Side};

use super::cards::{LineStatus, Schedule};
use super::repertoire::{Line, Repertoire, card_name};
use crate::game::exercise;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::rules::Playable;
use crate::text::sentence;

/// The verdict on a move in a drill.
#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    /// It is the move of the line.
    Right,
    /// It is the move of another line that is still to be done, which has become the present one.
    RightInOtherLine,
    /// The file has it too, but in no line that is still to be done.
    NotAsked,
    Wrong,
}

/// A repertoire, and how the player is getting on with it today.
pub struct Drill<G: Playable> {
    pub(super) side: Side,
    pub(super) lines: Vec<Line<G>>,
    schedule: Schedule,
    /// How each line stands.
    pub(super) statuses: Vec<LineStatus>,
    /// The index of the present line.
    pub(super) index: usize,
    /// The cards that have been missed in this try at the line.
    pub(super) missed: HashSet<String>,
    /// The lines that have been skipped in this sitting, or played without a miss.
    passed: HashSet<usize>,
    /// Whether nothing was due as the sitting began, so that every line is asked once.
    is_extra: bool,
    /// Why the progress could not be stored, until the player has been told.
    warning: Option<String>,
}

impl<G: Playable> Drill<G> {
    /// Starts on the most pressing line of `repertoire`, by the cards in `schedule`.
    pub fn new(repertoire: Repertoire<G>, schedule: Schedule) -> anyhow::Result<Self> {
        let Repertoire { side, lines, .. } = repertoire;
        ensure!(!lines.is_empty(), "there is no move to learn for that side");
        let statuses: Vec<LineStatus> =
            lines.iter().map(|line| schedule.status(&line.cards)).collect();
        let index = (0..lines.len()).min_by_key(|&index| statuses[index]).unwrap_or(0);
        let is_extra = matches!(statuses[index], LineStatus::Waiting(_));
        let missed = HashSet::new();
        let passed = HashSet::new();
        Ok(Drill {
            side,
            lines,
            schedule,
            statuses,
            index,
            missed,
            passed,
            is_extra,
            warning: None,
        })
    }

    /// Begins a new try at the present line, as a game that is neither rated nor saved.
    pub fn begin(&mut self) -> Session<G> {
        self.missed.clear();
        self.session()
    }

    /// The present line as a game that stands at its start.
    pub fn session(&self) -> Session<G> {
        exercise::session(self.lines[self.index].record(), self.side, Settings::default())
    }

    /// The present line's number, counted from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// The move that the present line has at the end of `game`, unless it has ended.
    pub fn next_move(&self, game: &History<G>) -> Option<G::Move> {
        self.lines[self.index].game.moves().get(game.moves().len()).copied()
    }

    /// Judges the player's legal move `mv` at the end of `game`, and moves its card accordingly.
    pub fn judge(&mut self, game: &History<G>, mv: G::Move) -> Finding {
        let name = card_name(game.position(), mv);
        let finding = if self.next_move(game) == Some(mv) {
            Finding::Right
        } else if let Some(index) = self.other_line_with(game, mv) {
            self.index = index;
            Finding::RightInOtherLine
        } else if self.lines.iter().any(|line| line.cards.contains(&name)) {
            return Finding::NotAsked;
        } else {
            self.miss(game);
            return Finding::Wrong;
        };
        if !self.missed.contains(&name) {
            let stored = self.schedule.promote(&name);
            self.take_stock(stored);
        }
        if self.missed.is_empty() && self.lines[self.index].cards.last() == Some(&name) {
            self.passed.insert(self.index);
        }
        finding
    }

    /// The index of a line that is still to be done, and that goes on from `game` with `mv`.
    ///
    /// This is rarely needed, so all the lines are scanned: O(n) time and O(1) space for n moves.
    fn other_line_with(&self, game: &History<G>, mv: G::Move) -> Option<usize> {
        let plies = game.moves().len();
        (0..self.lines.len()).find(|&index| {
            let line = &self.lines[index].game;
            let goes_on = line.positions().starts_with(game.positions());
            goes_on && line.moves().get(plies) == Some(&mv) && self.is_to_do(index)
        })
    }

    /// Counts the move that the present line has at the end of `game` as missed, and returns it.
    pub fn miss(&mut self, game: &History<G>) -> Option<G::Move> {
        let mv = self.next_move(game)?;
        let name = card_name(game.position(), mv);
        let stored = self.schedule.demote(&name);
        self.take_stock(stored);
        self.missed.insert(name);
        self.passed.remove(&self.index);
        Some(mv)
    }

    /// Works out how the lines stand after a card has moved, and keeps any error in how it was `stored`.
    fn take_stock(&mut self, stored: anyhow::Result<()>) {
        self.statuses = self.lines.iter().map(|line| self.schedule.status(&line.cards)).collect();
        if let Err(error) = stored {
            self.warning =
                Some(sentence(&format!("{error:#}. The drill goes on, but is not kept")));
            self.schedule.persist = None;
        }
    }

    /// Why the player's progress could not be stored, if that has happened since the last call.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Whether the line at `index` is still to be done in this sitting.
    fn is_to_do(&self, index: usize) -> bool {
        let is_waiting = matches!(self.statuses[index], LineStatus::Waiting(_));
        (self.is_extra || !is_waiting) && !self.passed.contains(&index)
    }

    /// The index of the line to do next, if any is left. New lines wait for those that are due. The
    /// present line waits for one other, so that a missed move is not just repeated.
    ///
    /// Only one line is wanted, so a scan finds it: O(n) time and O(1) space for n lines.
    fn next_index(&self) -> Option<usize> {
        let count = self.lines.len();
        let from_here = (1..=count).map(|steps| (self.index + steps) % count);
        let to_do = from_here.filter(|&index| self.is_to_do(index));
        to_do.min_by_key(|&index| (index == self.index, self.statuses[index] == LineStatus::New))
    }

    /// Whether any line is still to be done in this sitting.
    pub fn has_more(&self) -> bool {
        self.next_index().is_some()
    }

    /// Whether any line besides the present one is still to be done in this sitting.
    pub fn has_other(&self) -> bool {
        self.next_index().is_some_and(|index| index != self.index)
    }

    /// Goes on to the next line that is to be done.
    pub fn advance(&mut self) -> anyhow::Result<()> {
        self.index = self.next_index().context("no other line is due")?;
        Ok(())
    }

    /// Leaves the present line out of this sitting.
    pub fn skip(&mut self) {
        self.passed.insert(self.index);
    }

    /// Goes to the line with this `number`, counted from 1.
    pub fn go_to(&mut self, number: usize) -> anyhow::Result<()> {
        let count = self.lines.len();
        ensure!((1..=count).contains(&number), "the lines are numbered 1 to {count}");
        self.index = number - 1;
        Ok(())
    }
}
