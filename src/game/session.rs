//! One game: a record, and apart from it the facts of what was played.
//!
//! A study may rearrange the record as it likes. The line on which the game first ended, its result,
//! and who played it with what help are then fixed.

use plyboard::{Checkers, Game, History, Kalah, Level, Outcome, Side};

use super::command::Refusal;
use super::facts::{Conclusion, Facts, Kept, LineEnd};
use super::record::{NodeId, Record};
use super::settings::{Opponent, Seating, Settings};
use super::timing;
use crate::rules::Playable;
use crate::rules::any::Any;
use crate::rules::ballots::Ballots;
use crate::text::today;

/// The tags that name the first and the second mover, in every game.
pub const PLAYER_TAGS: [&str; 2] = ["Black", "White"];

/// A move, after the position that it is played in.
pub type Played<G> = (G, <G as Game>::Move);

/// A session of any game on offer.
pub type AnySession = Any<Session<Checkers>, Session<Kalah>>;

/// A game. Once a controller has it, only that can change it.
#[derive(Clone, Debug, PartialEq)]
pub struct Session<G: Playable> {
    pub(super) record: Record<G>,
    pub(super) facts: Facts<G>,
    /// The game from the start to where play stands.
    history: History<G>,
    /// The plies of that which stay in the record when they are taken back.
    lasting: usize,
}

impl<G: Playable> Session<G> {
    /// A new game that goes on from `opening`, tagged with today's date and its players.
    pub fn new(opening: &History<G>, settings: Settings) -> Self {
        let mut record = Record::new(opening.positions()[0]);
        let end = record.extend(NodeId::START, opening.moves());
        let facts = Facts {
            is_helped: end != NodeId::START,
            opening: opening.moves().len(),
            ..Facts::new(settings, end)
        };
        record.set_tag("Event", record.start().kind().to_string());
        record.set_tag("Date", today());
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
            record.set_tag(tag, facts.player_name(side));
        }
        let mut session = Session::of(record, facts);
        session.settle();
        session
    }

    /// The game of `record` and its `facts`.
    pub fn of(record: Record<G>, facts: Facts<G>) -> Self {
        let history = record.history_to(facts.now.node);
        let is_own = !facts.is_copy && facts.finish.is_none();
        Session { lasting: if is_own { 0 } else { history.moves().len() }, record, facts, history }
    }

    /// A new game under the rules of `position`, from the ballot that its seed draws.
    pub fn from_ballot(position: &G, settings: Settings) -> anyhow::Result<Self> {
        Ok(Session::after_ballot(&Ballots::of(position)?.draw(settings.seed)?, settings))
    }

    /// A new game with `opening` as its ballot. One that the lot never draws counts as help.
    pub fn after_ballot(opening: &History<G>, settings: Settings) -> Self {
        let mut session = Session::new(opening, settings);
        let is_fair = Ballots::of(opening.position()).is_ok_and(|ballots| ballots.has(opening));
        (session.facts.is_ballot, session.facts.is_helped) = (true, !is_fair);
        session
    }

    /// A new game from the same start and opening.
    pub(super) fn again(&self, settings: Settings) -> Self {
        match self.ballot() {
            Some(ballot) => Session::after_ballot(&ballot, settings),
            None => Session::new(&self.opening(), settings),
        }
    }

    /// This game as somebody else's, at the end of its main line. Playing on loses nothing of it.
    pub fn into_copy(mut self) -> Self {
        (self.facts.is_copy, self.facts.kept) = (true, Kept::No);
        self.go_to(self.record.line_end(NodeId::START));
        Session::of(self.record, self.facts)
    }

    /// An empty game from `start`, to enter one that was played elsewhere.
    pub fn blank(start: G, settings: Settings) -> Self {
        let facts = Facts::new(Settings { clock: None, ..settings }, NodeId::START);
        Session::of(Record::new(start), Facts { is_standard: true, ..facts })
    }

    /// Changes who plays. In the middle of a game that is help, and a finished game becomes a copy.
    pub fn seat(&mut self, settings: Settings, opponent: Opponent<G>) {
        let before = self.facts.clone();
        (self.facts.settings, self.facts.opponent) = (settings, opponent);
        self.facts.is_paired &= settings.is_auto;
        let old = (before.settings.level, before.settings.seating, &before.opponent);
        if before.is_copy || old == (settings.level, settings.seating, &self.facts.opponent) {
            return;
        } else if before.finish.is_some() && before.kept == Kept::AsPlayed {
            (self.facts.is_copy, self.facts.kept) = (true, Kept::No);
            return;
        }
        self.facts.is_helped |= self.history.moves().len() > self.ballot_plies();
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
            if self.record.tag(tag) == Some(&before.player_name(side)) {
                self.record.set_tag(tag, self.facts.player_name(side));
            }
        }
    }

    /// Whether `auto` has still to find its rung. The computer does not move until then.
    pub fn needs_pairing(&self) -> bool {
        self.settings().is_auto && !self.facts.is_paired && self.outcome().is_none()
    }

    /// Lets the computer play at the `level` that `auto` has found. Before its first turn that is no help.
    pub(super) fn pair(&mut self, level: Level) {
        let (settings, was_helped) = (self.settings(), self.facts.is_helped);
        self.seat(Settings { level, ..settings }, self.facts.opponent.clone());
        let has_moved = settings.you().is_some_and(|you| self.turns_taken(you.other()) > 0);
        (self.facts.is_paired, self.facts.is_helped) =
            (true, was_helped || (has_moved && self.facts.is_helped));
    }

    /// The moves, and what is written about them.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// What was played, and by whom.
    pub fn facts(&self) -> &Facts<G> {
        &self.facts
    }

    /// Who plays, and how well.
    pub fn settings(&self) -> Settings {
        self.facts.settings
    }

    /// The game up to where play stands.
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// The position in which play stands.
    pub fn position(&self) -> &G {
        self.history.position()
    }

    /// The outcome where play stands, by the rules or by the players' word.
    pub fn outcome(&self) -> Option<Outcome> {
        self.facts.now.outcome(&self.history)
    }

    /// The result of the game as it was played.
    pub fn result(&self) -> Option<Outcome> {
        self.facts.finish.map(|(_, result)| result)
    }

    /// Whether a person has left play open here: before any result, or in a try with a new move.
    pub fn is_unfinished(&self) -> bool {
        let now = self.facts.now.node;
        let is_new =
            self.facts.finish.is_none_or(|(end, _)| !self.record.path(end.node).contains(&now));
        is_new && self.outcome().is_none() && self.facts.kept == Kept::AsPlayed
    }

    /// Whether play has gone on from where the game ended.
    pub(super) fn is_past_finish(&self) -> bool {
        let now = self.facts.now.node;
        self.facts
            .finish
            .is_some_and(|(end, _)| end.node != now && self.record.path(now).contains(&end.node))
    }

    /// The end of a line of play at `node`, with any word of the players there.
    pub fn end_at(&self, node: NodeId) -> LineEnd {
        let ends = [self.facts.now].into_iter().chain(self.facts.finish.map(|(end, _)| end));
        LineEnd {
            node,
            conclusion: ends.filter(|end| end.node == node).find_map(|end| end.conclusion),
        }
    }

    /// The game as it was before play began.
    fn opening(&self) -> History<G> {
        let played = self.facts.finish.map_or(self.facts.now, |(end, _)| end);
        let end = self.record.path(played.node).get(self.facts.opening).copied();
        self.record.history_to(end.unwrap_or(NodeId::START))
    }

    /// The opening, if it is a ballot.
    pub fn ballot(&self) -> Option<History<G>> {
        let opening = self.facts.is_ballot.then(|| self.opening())?;
        (opening.moves().len() == self.facts.opening).then_some(opening)
    }

    /// The plies up to where play stands that are the ballot's.
    fn ballot_plies(&self) -> usize {
        let is_on = |ballot: History<G>| self.history.moves().starts_with(ballot.moves());
        if self.ballot().is_some_and(is_on) { self.facts.opening } else { 0 }
    }

    /// The turns that `side` has finished since the opening.
    pub fn turns_taken(&self, side: Side) -> usize {
        let positions = self.history.positions().get(self.facts.opening..).unwrap_or_default();
        positions.windows(2).filter(|it| it[0].turn() == side && it[1].turn() != side).count()
    }

    /// Whether the result belongs in the player's record against the levels.
    pub fn is_rated(&self) -> bool {
        self.settings().you().is_some()
            && !self.facts.is_copy
            && self.facts.opponent == Opponent::Level
    }

    /// Whether the game goes on and waits for a person.
    pub fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.settings().is_human(self.position().turn())
    }

    /// Whether two people have come to a draw that over the board has to be claimed, so that they
    /// may go on past it.
    pub fn may_pass_draw(&self) -> bool {
        self.settings().seating == Seating::TwoPlayer
            && self.facts.now.conclusion.is_none()
            && self.position().outcome().is_none()
            && self.history.draw_rule().is_some()
    }

    /// The side that a command is for: the one person, or of two the one to move.
    pub(super) fn acting_side(&self) -> Result<Side, Refusal> {
        match self.settings().seating {
            _ if self.outcome().is_some() => Err(Refusal::game_over()),
            Seating::Watch => Err("You are only watching.".into()),
            Seating::Versus(side) => Ok(side),
            Seating::TwoPlayer => Ok(self.position().turn()),
        }
    }

    /// Counts the game as helped, unless it has finished.
    pub(super) fn take_help(&mut self) {
        self.facts.is_helped |= self.facts.finish.is_none();
    }

    /// Fixes the result, if the game has just ended for the first time. The player's own game then
    /// has what was played as its main line; a copy ends only on its own main line.
    fn settle(&mut self) {
        let (now, None, Some(result)) = (self.facts.now, self.facts.finish, self.outcome()) else {
            return;
        };
        if !self.facts.is_copy {
            self.record.path(now.node).into_iter().for_each(|node| self.record.promote(node));
        } else if self.record.line_end(NodeId::START) != now.node {
            return;
        }
        (self.facts.finish, self.lasting) = (Some((now, result)), self.history.moves().len());
    }

    /// Lets play go on from `node`. If that is somewhere else, there is nothing left to redo.
    pub(super) fn go_to(&mut self, node: NodeId) {
        if node != self.facts.now.node {
            let opening = self.opening();
            (self.facts.now, self.history) = (self.end_at(node), self.record.history_to(node));
            (self.facts.undone, self.lasting) = (Vec::new(), self.history.moves().len());
            if self.opening() != opening {
                (self.facts.opening, self.facts.is_ballot) = (0, false);
            }
            self.facts.is_helped |= self.facts.finish.is_none() && !self.facts.is_copy;
        }
    }

    /// Plays a move, along the line that has it already or else as a new one. In a game of the
    /// player's own that is still open, it goes before any move that was only tried there.
    pub(super) fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.may_pass_draw() {
            let now = self.facts.now;
            self.facts.finish.take_if(|(end, _)| *end == now);
        } else if self.outcome().is_some() {
            return Err(Refusal::game_over());
        }
        let mover = self.position().turn();
        self.history.push(mv).map_err(|why| Refusal::bad_move(&why, self.position()))?;
        let node = self.facts.now.node;
        if self.record.child(node, mv).is_some() {
            self.lasting = self.history.moves().len();
        }
        self.facts.now.node = self.record.extend(node, &[mv]);
        if !self.facts.is_copy && self.facts.finish.is_none() {
            self.record.promote(self.facts.now.node);
        }
        self.facts.undone.clear();
        timing::press_clock(self, mover);
        self.settle();
        Ok(())
    }

    /// Ends the game by the players' word.
    pub(super) fn conclude(&mut self, conclusion: Conclusion) {
        self.facts.now.conclusion = Some(conclusion);
        self.settle();
    }

    /// Whether undo and redo stop at `position`.
    fn rests_at(&self, position: &G) -> bool {
        self.settings().is_human(position.turn()) || self.settings().seating == Seating::Watch
    }

    /// Takes back the players' word, or else the moves since a person was last to move, and returns
    /// those from the last to the first. From the finish of the player's own game, that makes this
    /// another game, which has no result yet and is not kept until it is played in.
    ///
    /// A scan back from the end finds that point: O(u) time and space for u moves to undo.
    pub(super) fn undo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let (first, now) = (self.ballot_plies(), self.facts.now);
        let earlier = &self.history.positions()[first..self.history.moves().len()];
        let count = match earlier.iter().rev().position(|position| self.rests_at(position)) {
            _ if now.conclusion.is_some() => 0,
            Some(later) => later + 1,
            None if first > 0 => return Err("There is no move to undo: the ballot stays.".into()),
            None => return Err("There is no move to undo.".into()),
        };
        if self.facts.finish.take_if(|(end, _)| *end == now && !self.facts.is_copy).is_some() {
            (self.lasting, self.facts.kept) = (0, Kept::No);
        }
        self.facts.now.conclusion = None;
        self.take_help();
        let moves = (0..count).filter_map(|_| self.take_back()).collect();
        timing::rewind_clocks(self);
        Ok(moves)
    }

    /// Takes back one move. It leaves the record, unless it is lasting or something depends on it.
    fn take_back(&mut self) -> Option<Played<G>> {
        let (node, (before, mv)) = (self.facts.now.node, self.record.origin(self.facts.now.node)?);
        let is_bare =
            self.record.children(node).is_empty() && self.record.annotation(node).is_blank();
        if is_bare && self.history.moves().len() > self.lasting {
            self.record.remove(node);
        }
        self.facts.undone.extend(self.history.pop());
        (self.facts.now.node, self.lasting) =
            (before, self.lasting.min(self.history.moves().len()));
        if self.facts.finish.is_none() {
            self.facts.opening = self.facts.opening.min(self.history.moves().len());
        }
        Some((*self.position(), mv))
    }

    /// Plays undone moves again until a person is to move, and returns them.
    pub(super) fn redo(&mut self) -> Result<Vec<Played<G>>, Refusal> {
        let (mut moves, mut undone) = (Vec::new(), self.facts.undone.clone());
        while self.facts.now.conclusion.is_none()
            && (moves.is_empty() || !self.rests_at(self.position()))
        {
            let Some(mv) = undone.pop() else { break };
            moves.push((*self.position(), mv));
            self.play(mv)?;
        }
        self.facts.undone = undone;
        if moves.is_empty() { Err("There is no move to redo.".into()) } else { Ok(moves) }
    }

    /// Goes back to how the game was `before` an edit. Help stays taken, time stays spent, and a saved game is saved again.
    pub(super) fn revert(&mut self, before: Self) {
        let later = std::mem::replace(self, before);
        self.record.reserve_ids(later.record);
        (self.facts.kept, self.facts.is_helped) = (later.facts.kept, later.facts.is_helped);
        self.facts.time_left = later.facts.time_left;
    }

    /// Removes the move to `node` and all that follows it, unless the player has played it.
    pub(super) fn delete(&mut self, node: NodeId) -> Result<(), Refusal> {
        let (before, _) = self.record.origin(node).ok_or_else(Refusal::no_move)?;
        let is_on = |end: &LineEnd| self.record.path(end.node).contains(&node);
        let (is_now, is_finish) =
            (is_on(&self.facts.now), self.facts.finish.is_some_and(|(end, _)| is_on(&end)));
        if (is_now || is_finish) && !self.facts.is_copy {
            return Err("This move is part of your game, where undo takes it back.".into());
        }
        if is_finish && let Some((end, _)) = &mut self.facts.finish {
            *end = LineEnd { node: before, conclusion: None };
        }
        if is_now {
            self.go_to(before);
        }
        self.record.remove(node);
        Ok(())
    }
}
