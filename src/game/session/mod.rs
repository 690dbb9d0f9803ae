//! One game: its record of moves and notes, and apart from that the facts of what was played.
//!
//! A study may rearrange the record as it likes. It cannot change the line on which the game first
//! ended, its result, or who played it with what help.
//!
//! This file makes a session and answers questions about it. The files beside it change it.

mod clocks;
mod editing;
mod friend;
mod playing;
pub mod replacing;
mod seating;

use plyboard::{Game, History, Outcome, Side};

use super::facts::{Facts, Kept, LineEnd};
use super::identity::GameId;
use super::record::{NodeId, Record};
use super::settings::{Opponent, Seating, Settings};
use crate::rules::Playable;
use crate::rules::any::any_game;
use crate::rules::ballots::Ballots;
use crate::text::local_today;

/// A move, after the position that it is played in.
pub type Played<G> = (G, <G as Game>::Move);

/// A session of any game on offer.
pub type AnySession = any_game!(Session);

/// A game, with all that is known about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Session<G: Playable> {
    record: Record<G>,
    facts: Facts<G>,
    /// The game from the start to where play stands.
    history: History<G>,
    /// How many plies of the history stay in the record when they are taken back.
    plies_kept_on_undo: usize,
    /// Whether the game got its result since it was opened, and play has stayed there.
    has_just_finished: bool,
}

impl<G: Playable> Session<G> {
    /// A new game that goes on from `opening`, tagged with today's date and its players.
    pub fn new(opening: &History<G>, settings: Settings) -> Self {
        let mut record = Record::new(opening.positions()[0]);
        let end = record.extend(NodeId::START, opening.moves());
        let mut facts = Facts::new(settings, end);
        facts.id = Some(GameId::random());
        facts.opening = opening.moves().len();
        // Moves that were given in advance are a head start.
        facts.is_helped = facts.opening > 0;
        record.set_tag("Event", record.start().game_name());
        record.set_tag("Date", local_today());
        for (side, tag) in Side::BOTH.into_iter().zip(record.start().pdn_colours()) {
            record.set_tag(tag, facts.player_name(side));
        }
        // The opening may have ended the game already.
        facts.finish = opening.outcome().map(|result| (facts.now, result));
        Session::of(record, facts)
    }

    /// The game that has this `record` and these `facts`.
    pub fn of(record: Record<G>, facts: Facts<G>) -> Self {
        let history = record.history_to(facts.now.node);
        let is_being_played = facts.origin.main_line_follows_play() && facts.finish.is_none();
        let plies_kept_on_undo = if is_being_played { 0 } else { history.moves().len() };
        Session { record, facts, history, plies_kept_on_undo, has_just_finished: false }
    }

    /// A new game under the rules of `position`, from the ballot that the seed of `settings` draws.
    pub fn from_ballot(position: &G, settings: Settings) -> anyhow::Result<Self> {
        let ballot = Ballots::of(position)?.draw(settings.seed)?;
        Ok(Session::after_ballot(&ballot, settings))
    }

    /// A new game with `opening` as its ballot. An opening that the lot never draws counts as help.
    pub fn after_ballot(opening: &History<G>, settings: Settings) -> Self {
        let is_fair = Ballots::of(opening.position()).is_ok_and(|ballots| ballots.has(opening));
        let mut session = Session::new(opening, settings);
        session.facts.is_ballot = true;
        session.facts.is_helped = !is_fair;
        session
    }

    /// A new game with the same start and opening as this one.
    pub fn again(&self, settings: Settings) -> Self {
        match self.ballot() {
            Some(ballot) => Session::after_ballot(&ballot, settings),
            None => Session::new(&self.opening(), settings),
        }
    }

    /// An empty game from `start`, in which to enter a game that was played elsewhere.
    pub fn blank(start: G, settings: Settings) -> Self {
        let mut facts = Facts::new(Settings { clock: None, ..settings }, NodeId::START);
        facts.is_standard = true;
        Session::of(Record::new(start), facts)
    }

    /// The game's moves, and what is written about them.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// What was played in the game, and by whom.
    pub fn facts(&self) -> &Facts<G> {
        &self.facts
    }

    /// Who plays the game, and how well.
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

    /// The result of the game as it was first played out. Another try does not change it.
    pub fn result(&self) -> Option<Outcome> {
        self.facts.finish.map(|(_, result)| result)
    }

    /// Whether the game's result is news. It is not at the end of another try, nor in a game that was
    /// already finished when it was opened.
    pub fn has_just_finished(&self) -> bool {
        self.has_just_finished && self.facts.finishing_line() == Some(self.facts.now)
    }

    /// Whether a person has left play open: before any result, or in another try with a new move.
    pub fn is_unfinished(&self) -> bool {
        let is_on_finished_line = self
            .facts
            .finishing_line()
            .is_some_and(|end| self.record.leads_to(self.facts.now.node, end.node));
        self.facts.kept == Kept::AsPlayed && self.outcome().is_none() && !is_on_finished_line
    }

    /// Whether play has gone on from the position in which the game ended.
    pub fn is_past_finish(&self) -> bool {
        let now = self.facts.now.node;
        let Some(end) = self.facts.finishing_line() else { return false };
        end.node != now && self.record.leads_to(end.node, now)
    }

    /// The end of a line at `node`, with how the players ended the game there if they did.
    pub fn end_at(&self, node: NodeId) -> LineEnd {
        let known_ends = [Some(self.facts.now), self.facts.finishing_line()];
        let mut ends_here = known_ends.into_iter().flatten().filter(|end| end.node == node);
        LineEnd { node, conclusion: ends_here.find_map(|end| end.conclusion) }
    }

    /// The game as it was before play began.
    pub fn opening(&self) -> History<G> {
        let played = self.facts.finishing_line().unwrap_or(self.facts.now);
        let path = self.record.path(played.node);
        let end = path.get(self.facts.opening).copied();
        self.record.history_to(end.unwrap_or(NodeId::START))
    }

    /// The game's opening, if that is a ballot.
    pub fn ballot(&self) -> Option<History<G>> {
        if !self.facts.is_ballot {
            return None;
        }
        let opening = self.opening();
        let is_whole = opening.moves().len() == self.facts.opening;
        if is_whole { Some(opening) } else { None }
    }

    /// How many of the plies up to where play stands belong to the ballot.
    pub fn ballot_plies(&self) -> usize {
        match self.ballot() {
            Some(ballot) if self.history.moves().starts_with(ballot.moves()) => self.facts.opening,
            _ => 0,
        }
    }

    /// How many turns `side` has finished since the opening.
    pub fn turns_taken(&self, side: Side) -> usize {
        let positions = self.history.positions().get(self.facts.opening..).unwrap_or_default();
        let ends_turn = |pair: &&[G]| pair[0].turn() == side && pair[1].turn() != side;
        positions.windows(2).filter(ends_turn).count()
    }

    /// Whether the player's own game was ended by word before any person had moved in it.
    pub fn was_ended_unplayed(&self) -> bool {
        let Some(end) = self.facts.finishing_line() else { return false };
        if end.conclusion.is_none() || !self.facts.origin.is_players_own() {
            return false;
        }
        let game = self.record.history_to(end.node);
        let mut moved_from = game.positions()[..game.moves().len()].iter().skip(self.facts.opening);
        !moved_from.any(|position| self.settings().is_human(position.turn()))
    }

    /// Whether the game's result belongs in the player's record against the computer's levels.
    pub fn is_rated(&self) -> bool {
        self.settings().you().is_some()
            && self.facts.origin.is_players_own()
            && self.facts.opponent == Opponent::Level
    }

    /// Whether the game is rated, unfinished and so far unaided, so that help would cost its rating.
    pub fn is_at_stake(&self) -> bool {
        self.is_rated() && self.result().is_none() && !self.facts.is_helped
    }

    /// Whether the game goes on and waits for a person to move.
    pub fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.settings().is_human(self.position().turn())
    }

    /// Whether two people have come to a draw that over the board has to be claimed, so that they
    /// may play on past it.
    pub fn may_pass_draw(&self) -> bool {
        self.settings().seating == Seating::TwoPlayer
            && self.facts.now.conclusion.is_none()
            && self.position().outcome().is_none()
            && self.history.draw_rule().is_some()
    }

    /// The side that resigns or offers a draw: the one person, or of two people the one to move.
    pub fn acting_side(&self) -> Side {
        self.settings().you().unwrap_or(self.position().turn())
    }
}
