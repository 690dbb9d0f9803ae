//! Playing a game: making moves, taking them back, and ending it.

use super::{Played, Session};
use crate::game::facts::{Conclusion, Kept};
use crate::game::identity::GameId;
use crate::game::rating::LadderVersion;
use crate::game::record::NodeId;
use crate::game::refusal::Refusal;
use crate::game::settings::Seating;
use crate::rules::Playable;

impl<G: Playable> Session<G> {
    /// Plays `mv` where play stands. The record gains the move, unless it has it already.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.may_pass_draw() {
            // Nobody claimed the draw, so the game did not end here after all.
            if self.stands_at_finish() {
                self.facts.finish = None;
            }
        } else if self.outcome().is_some() {
            return Err(Refusal::game_over());
        }
        let mover = self.position().turn();
        self.history.push(mv).map_err(|error| Refusal::bad_move(&error, self.position()))?;
        let before = self.facts.now.node;
        if self.record.child(before, mv).is_some() {
            self.plies_kept_on_undo = self.history.moves().len();
        }
        let after = self.record.extend(before, &[mv]);
        self.facts.now.node = after;
        // A move that is really played goes before any that were only tried in a study.
        if self.facts.origin.main_line_follows_play() && self.facts.finish.is_none() {
            self.record.promote(after);
        }
        self.facts.undone.clear();
        self.press_clock(mover);
        self.record_first_result();
        Ok(())
    }

    /// Ends the game where play stands, by the players' word.
    pub fn conclude(&mut self, conclusion: Conclusion) {
        self.facts.now.conclusion = Some(conclusion);
        self.record_first_result();
    }

    /// Forgets that an exercise has been resigned, so that its solution can be played out.
    pub fn reopen(&mut self) {
        self.facts.now.conclusion = None;
        self.facts.finish = None;
    }

    /// Whether play stands just where the game first ended.
    fn stands_at_finish(&self) -> bool {
        self.facts.finishing_line() == Some(self.facts.now)
    }

    /// Records the game's result, if it has just ended for the first time. A game whose main line is
    /// given gets a result only at the end of that line.
    fn record_first_result(&mut self) {
        if self.facts.finish.is_some() {
            return;
        }
        let Some(result) = self.outcome() else { return };
        let now = self.facts.now;
        if self.facts.origin.main_line_follows_play() {
            for node in self.record.path(now.node) {
                self.record.promote(node);
            }
        } else if self.record.line_end(NodeId::START) != now.node {
            return;
        }
        self.facts.finish = Some((now, result));
        if self.is_rated() {
            self.facts.ladder = LadderVersion::current(self.position().kind());
        }
        self.has_just_finished = true;
        self.plies_kept_on_undo = self.history.moves().len();
    }

    /// Lets play go on from `node`. Going somewhere else leaves nothing to redo, and in a game that
    /// is still open it counts as help.
    pub fn go_to(&mut self, node: NodeId) {
        if node == self.facts.now.node {
            return;
        }
        let opening = self.opening();
        self.has_just_finished = false;
        self.facts.now = self.end_at(node);
        self.facts.undone.clear();
        self.history = self.record.history_to(node);
        self.plies_kept_on_undo = self.history.moves().len();
        if self.opening() != opening {
            self.facts.opening = 0;
            self.facts.is_ballot = false;
        }
        if self.facts.origin.is_players_own() {
            self.take_help();
        }
    }

    /// Whether undo and redo stop at `position`: a person is to move there, or is only watching.
    fn undo_stops_at(&self, position: &G) -> bool {
        self.settings().is_human(position.turn()) || self.settings().seating == Seating::Watch
    }

    /// How many plies an undo would take back, or why there is nothing to undo. Taking back a
    /// resignation or an agreed draw takes none.
    ///
    /// The place to stop is near the end, so it scans backward: O(u) time for u plies to undo, and
    /// O(1) space beside the ballot.
    pub fn plies_to_undo(&self) -> Result<usize, Refusal> {
        if self.facts.now.conclusion.is_some() {
            return Ok(0);
        }
        let ballot_plies = self.ballot_plies();
        let earlier = &self.history.positions()[ballot_plies..self.history.moves().len()];
        match earlier.iter().rev().position(|position| self.undo_stops_at(position)) {
            Some(skipped) => Ok(skipped + 1),
            None if ballot_plies > 0 => Err("There is no move to undo: the ballot stays.".into()),
            None => Err("There is no move to undo.".into()),
        }
    }

    /// Takes back the players' word, or else the moves since a person was last to move. Returns
    /// those moves, the latest first.
    ///
    /// A result stands. So an undo at the finish of the player's own game makes this another game,
    /// which has no result yet and is not kept until it is played in.
    pub fn undo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let plies = self.plies_to_undo()?;
        if self.stands_at_finish() && self.facts.origin.is_players_own() {
            self.facts.id = Some(GameId::random());
            self.facts.finish = None;
            self.facts.kept = Kept::No;
            self.plies_kept_on_undo = 0;
        }
        self.facts.now.conclusion = None;
        self.take_help();
        let mut moves = Vec::new();
        for _ in 0..plies {
            moves.extend(self.take_back());
        }
        self.rewind_clocks();
        Ok(moves)
    }

    /// Takes back one move, and returns it. It leaves the record too, unless it was there before it
    /// was played, or has notes or later moves.
    pub(super) fn take_back(&mut self) -> Option<Played<G>> {
        let node = self.facts.now.node;
        let (before, mv) = self.record.parent_and_move(node)?;
        let is_bare =
            self.record.children(node).is_empty() && self.record.annotation(node).is_blank();
        if is_bare && self.history.moves().len() > self.plies_kept_on_undo {
            self.record.remove(node);
        }
        self.history.pop();
        self.facts.undone.push(mv);
        self.facts.now.node = before;
        let plies = self.history.moves().len();
        self.plies_kept_on_undo = self.plies_kept_on_undo.min(plies);
        if self.facts.finish.is_none() {
            self.facts.opening = self.facts.opening.min(plies);
        }
        Some((*self.position(), mv))
    }

    /// Whether there is an undone move that could be played again.
    pub fn can_redo(&self) -> bool {
        let goes_on = self.outcome().is_none() || self.may_pass_draw();
        goes_on && !self.facts.undone.is_empty()
    }

    /// Plays undone moves again until a person is to move, and returns them.
    pub fn redo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        // Playing a move forgets the undone ones, so they are set aside meanwhile.
        let mut undone = std::mem::take(&mut self.facts.undone);
        let mut moves = Vec::new();
        while let Some(mv) = undone.pop() {
            moves.push((*self.position(), mv));
            self.play(mv)?;
            if self.undo_stops_at(self.position()) {
                break;
            }
        }
        self.facts.undone = undone;
        Ok(moves)
    }
}
