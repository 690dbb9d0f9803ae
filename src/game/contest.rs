//! What a game is played for: its own sake, or a series of puzzles.

use plyboard::History;

use super::command::{Answer, Refusal};
use super::session::Session;
use super::settings::{Opponent, Seating, Settings};
use super::words::{Scope, Word};
use crate::rules::Playable;

/// How the player is doing in a contest.
pub struct Standing {
    /// In a few words, for a title.
    pub brief: String,
    pub sentences: Vec<String>,
}

/// What a game is played for. The methods as they stand are those of an [`Ordinary`] game.
pub trait Contest<G: Playable> {
    /// The words that it has besides those of all play.
    fn scope(&self) -> Scope {
        Scope::Game
    }

    /// How the game is played, such as `medium`.
    fn manner(&self, session: &Session<G>) -> String {
        let (facts, settings) = (session.facts(), session.settings());
        let level = match (settings.is_auto, facts.is_paired) {
            (true, true) => format!("{} (auto)", settings.level),
            _ => settings.pairing().to_string(),
        };
        let how = match facts.settings.seating {
            Seating::TwoPlayer => "two players".into(),
            Seating::Watch => format!("watching {level}"),
            Seating::Versus(_) if facts.opponent == Opponent::Bot => "a bot".into(),
            Seating::Versus(_) => level,
        };
        let is_weighted = matches!(facts.opponent, Opponent::Weighted(_));
        let weighted = if is_weighted { " with your weights" } else { "" };
        let clock = settings.clock.map_or(String::new(), |clock| format!(", {clock}"));
        let is_retry = !facts.is_copy && session.result().is_some() && session.outcome().is_none();
        let again = if is_retry { ", another try" } else { "" };
        format!(
            "{how}{weighted}{}{clock}{again}",
            if session.ballot().is_some() { ", ballot" } else { "" }
        )
    }

    /// What to know before the first move.
    fn briefing(&self, session: &Session<G>) -> Option<String> {
        Some(match session.ballot()?.moves() {
            [] if session.facts().is_helped => {
                format!("The ballot is {}.", session.record().start())
            }
            [] => "This ballot is a draw with best play, but both sides can go wrong.".into(),
            moves => format!("The ballot is {}.", session.position().write_moves(moves)),
        })
    }

    /// How the player is doing, if it keeps a score.
    fn standing(&self) -> Option<Standing> {
        None
    }

    /// Refuses a person's legal move at the end of `game`, if it is not good enough.
    fn vet(&mut self, _game: &History<G>, _mv: G::Move) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether `game` has done what was asked.
    fn is_solved(&self, _game: &History<G>) -> bool {
        false
    }

    /// Its own answer to `word`, if it has one.
    fn answer(&mut self, _word: Word, _session: &Session<G>) -> Option<Answer<G>> {
        None
    }

    /// Takes note of how the game stands after a change. Returns a warning if that failed.
    fn observe(&mut self, _session: &Session<G>) -> Option<String> {
        None
    }

    /// The game to follow this one, with those `settings` if they are the player's to choose.
    fn next(&mut self, session: &Session<G>, settings: Settings) -> Result<Session<G>, Refusal> {
        let mut next = session.again(settings);
        if settings.level == session.settings().level {
            next.seat(settings, session.facts().opponent.clone());
        }
        Ok(next)
    }
}

/// A game that is played for its own sake.
pub struct Ordinary;

impl<G: Playable> Contest<G> for Ordinary {}
