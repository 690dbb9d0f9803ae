//! One game in progress: its record, who plays it, and what they may do.

mod moves;
mod wording;

use anyhow::Context;
use plyboard::{Forfeit, History, Level, Outcome, Side, Weights};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::opponent::Opponent;
use super::record::{NodeId, Record};
use super::settings::{Rematch, Seating, Settings};
use crate::puzzle::Puzzle;
use crate::rules::Playable;
use crate::rules::ballots::ballots;
use crate::text::timestamp;

/// The tags that name the first and the second mover, in every game.
pub const PLAYER_TAGS: [&str; 2] = ["Black", "White"];

/// A move, after the position that it is played in.
pub type Played<G> = (G, <G as plyboard::Game>::Move);

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Session<G: Playable> {
    pub record: Record<G>,
    settings: Settings,
    pub opponent: Opponent<G>,
    /// Why the bot forfeited, if it did in this run.
    pub forfeit: Option<Forfeit>,
    pub puzzle: Option<Puzzle<G>>,
    /// Whether the game was opened from a file, so that its moves and players are not ours to change.
    is_copy: bool,
    /// Whether the player has had a hint, the coach, an undo or a head start.
    pub is_helped: bool,
    /// Whether the first three moves were drawn by lot.
    pub is_ballot: bool,
}

impl<G: Playable> Session<G> {
    /// A game about to begin at `start`, tagged with today's date and its players.
    pub fn new(start: G, settings: Settings) -> Self {
        let mut record = Record::new(start);
        record.add_tag("Event", start.title());
        record.add_tag("Date", timestamp(std::time::SystemTime::now())[..10].replace('-', "."));
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
            record.add_tag(tag, settings.player_name(side));
        }
        Session::of_record(record, settings)
    }

    /// The game of `record`, to go on from its cursor.
    pub fn of_record(record: Record<G>, settings: Settings) -> Self {
        Session {
            record,
            settings,
            puzzle: None,
            is_copy: false,
            is_helped: false,
            is_ballot: false,
            opponent: Opponent::Level,
            forfeit: None,
        }
    }

    /// A `puzzle`, against the best defence.
    pub fn of_puzzle(puzzle: Puzzle<G>, seed: u64) -> Self {
        let (start, seating) = (puzzle.position, Seating::Versus(puzzle.position.turn()));
        Session {
            puzzle: Some(puzzle),
            ..Session::new(start, Settings { level: Level::EXPERT, seating, seed })
        }
    }

    /// Plays one of the three-move openings, drawn by the seed, in a game that has not begun.
    pub fn draw_ballot(&mut self) -> anyhow::Result<()> {
        let all = ballots(self.position())
            .context("ballots are for 8x8 checkers from its usual start")?;
        let drawn = all.choose(&mut Xoshiro256PlusPlus::seed_from_u64(self.settings.seed));
        self.open_with(drawn.map_or(&[], History::moves))
    }

    /// Plays the moves of a ballot.
    fn open_with(&mut self, moves: &[G::Move]) -> anyhow::Result<()> {
        self.is_ballot = true;
        Ok(moves.iter().try_for_each(|&mv| self.record.play(mv))?)
    }

    /// The next game like this one, or the next puzzle. A ballot is played again with the sides swapped.
    pub fn rematch(&self, how: Rematch) -> anyhow::Result<Self> {
        if let Some(puzzle) = &self.puzzle {
            return Ok(Session::of_puzzle(puzzle.next()?, self.settings.reseeded().seed));
        }
        let how = if self.is_ballot && how == Rematch::Same { Rematch::Swapped } else { how };
        let mut next =
            Session::new(*self.record.position(NodeId::START), self.settings.for_rematch(how)?);
        if how != Rematch::Harder {
            next.set_opponent(self.opponent.clone());
        }
        if self.is_ballot {
            let game = self.record.history_to(self.record.line_end(NodeId::START));
            next.open_with(&game.moves()[..game.moves().len().min(3)])?;
        }
        Ok(next)
    }

    /// Whether the game was opened from a file.
    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    /// Marks the game as opened from a file, so that nothing of it is lost by playing on.
    pub fn mark_as_copy(&mut self) {
        self.is_copy = true;
        self.record.keep_moves();
    }

    /// Who plays, and how well.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings, and with them the players' names where those were ours.
    pub fn set_settings(&mut self, settings: Settings) {
        for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS).filter(|_| !self.is_copy) {
            self.record.replace_tag(
                tag,
                &self.settings.player_name(side),
                settings.player_name(side),
            );
        }
        self.settings = settings;
    }

    /// Changes the opponent, and with it the name of a level that a bot replaces.
    pub fn set_opponent(&mut self, opponent: Opponent<G>) {
        for tag in PLAYER_TAGS.into_iter().filter(|_| opponent.is_bot() && !self.is_copy) {
            self.record.replace_tag(
                tag,
                &format!("plyboard {}", self.settings.level),
                "Bot".into(),
            );
        }
        self.opponent = opponent;
    }

    /// The weights that the computer scores positions by.
    pub fn weights(&self) -> Weights<G> {
        if let Opponent::Weighted(weights) = &self.opponent {
            weights.clone()
        } else {
            Weights::default()
        }
    }

    /// Fails if the game cannot go on without a bot that is not running.
    pub fn check_opponent(&self) -> anyhow::Result<()> {
        let is_missing = matches!(self.opponent, Opponent::Bot(None)) && self.outcome().is_none();
        anyhow::ensure!(
            !is_missing,
            "this game is against a bot, and no file holds its command: resume it with --bot COMMAND, or --level for the computer"
        );
        Ok(())
    }

    /// Whether the result belongs in the player's record against the levels.
    pub fn is_rated(&self) -> bool {
        self.settings.you().is_some()
            && self.puzzle.is_none()
            && !self.is_copy
            && matches!(self.opponent, Opponent::Level)
    }

    /// The game so far.
    pub fn history(&self) -> &History<G> {
        self.record.history()
    }

    /// The current position.
    pub fn position(&self) -> &G {
        self.history().position()
    }

    /// Whether the game goes on and waits for a person.
    pub fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.settings.is_human(self.position().turn())
    }

    /// Whether the game goes on and waits for the computer.
    pub fn awaits_computer(&self) -> bool {
        self.outcome().is_none() && !self.settings.is_human(self.position().turn())
    }

    /// The outcome, by the rules or by the players' word.
    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome(self.record.cursor())
    }

    /// Whether this is a puzzle that the player has won.
    pub fn is_solved(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.is_solved_by(self.history()))
    }
}
